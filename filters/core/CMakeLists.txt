find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Boost 1.74 REQUIRED NO_MODULE)
find_package(Threads REQUIRED)

include(CheckCXXSourceCompiles)
check_cxx_source_compiles([[
  #include <charconv>
  int main() { char text[32] = {}; double x = 0;
    std::from_chars(text, std::to_chars(text, text + 32, x).ptr, x); }
]] HEBBIAN_HAS_CHARCONV)
if (NOT HEBBIAN_HAS_CHARCONV)
  message(FATAL_ERROR "This C++ library has no std::from_chars for doubles. "
    "Use GCC 11, libc++ 20, Visual Studio 2019, or a later version of one of them.")
endif ()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cxx")
add_library(HebbianCore STATIC ${sources})
set_target_properties(HebbianCore PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(HebbianCore PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_link_libraries(HebbianCore PUBLIC Eigen3::Eigen Boost::headers Threads::Threads)
# Keeps out the few parts of Eigen that its notice does not cover.
target_compile_definitions(HebbianCore PUBLIC EIGEN_MPL2_ONLY)
hebbian_compile_settings(HebbianCore)

# A batch for each folder, so that an edit recompiles only its own.
set_target_properties(HebbianCore PROPERTIES UNITY_BUILD_MODE GROUP)
foreach (source IN LISTS sources)
  string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder "${source}")
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
endforeach ()
