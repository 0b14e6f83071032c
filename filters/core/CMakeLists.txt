find_package(Eigen3 REQUIRED NO_MODULE)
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
hebbian_compile_settings(HebbianCore)
