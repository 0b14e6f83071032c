cmake_minimum_required(VERSION 3.18)
# ParaView's package looks for MPI's C library, so C is enabled too.
project(HebbianLearning VERSION 1.0.0 LANGUAGES C CXX)

include(CTest)
include(GNUInstallDirs)

if (NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif ()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(BUILD_SHARED_LIBS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

find_package(ParaView REQUIRED COMPONENTS RemotingServerManager)
if (PARAVIEW_USE_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
endif ()

add_subdirectory(filters/core)

paraview_plugin_scan(
  PLUGIN_FILES "${PROJECT_SOURCE_DIR}/plugin/paraview.plugin"
  PROVIDES_PLUGINS plugins
  ENABLE_BY_DEFAULT ON)
paraview_plugin_build(
  PLUGINS ${plugins}
  LIBRARY_DESTINATION lib
  LIBRARY_SUBDIRECTORY plugins)

if (BUILD_TESTING)
  add_subdirectory(tests)
endif ()
