find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Boost 1.74 REQUIRED NO_MODULE)
find_package(muparser REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cxx")
add_library(HebbianCore STATIC ${sources})
set_target_properties(HebbianCore PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden)
target_include_directories(HebbianCore PUBLIC "${PROJECT_SOURCE_DIR}/filters")
target_link_libraries(HebbianCore
  PUBLIC Eigen3::Eigen
  PRIVATE Boost::headers muparser::muparser)

if (CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # A fused multiply-add rounds a*b + c*d and c*d + a*b differently, which would push
  # symmetric starts off their diagonal.
  target_compile_options(HebbianCore PUBLIC -ffp-contract=off -fno-math-errno -Wall -Wextra)
endif ()
