if (NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif ()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if (HEBBIAN_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif ()

# The settings for a target made of this project's own sources, rather than generated ones.
function (hebbian_compile_settings target)
  # Parsing Eigen, Boost and VTK costs more than most of the files that include them.
  set_target_properties("${target}" PROPERTIES
    UNITY_BUILD "${HEBBIAN_UNITY_BUILD}"
    UNITY_BUILD_BATCH_SIZE 16)
  if (CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds a*b + c*d and c*d + a*b differently, which would push
    # symmetric starts off their diagonal.
    target_compile_options("${target}" PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra)
  endif ()
  target_compile_options("${target}" PRIVATE "$<$<CXX_COMPILER_ID:MSVC>:/utf-8;/bigobj>")
  # Eigen's matrices of bounded size give GCC false alarms.
  target_compile_options("${target}" PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endfunction ()
