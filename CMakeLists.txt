cmake_minimum_required(VERSION 3.22)
# The version stands only in the citation file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS CITATION.cff)
file(STRINGS CITATION.cff version REGEX "^version: ")
string(REPLACE "version: " "" version "${version}")
# ParaView's package looks for MPI's C library, so C is enabled too.
project(HebbianLearning
  VERSION "${version}"
  DESCRIPTION "Paths, flow fields and basins of Hebbian learning rules"
  LANGUAGES C CXX)

option(HEBBIAN_PORTABLE_ONLY "Build only the portable plugin, which needs no ParaView or VTK" OFF)
option(HEBBIAN_USE_PARAVIEW "Build the ParaView plugin, rather than a plain VTK module" ON)
option(HEBBIAN_WRAP_PYTHON "Wrap the plain VTK module for Python" OFF)
option(HEBBIAN_UNITY_BUILD "Compile sources in batches: faster from scratch, slower per edit" ON)
option(HEBBIAN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BUILD_TESTING "Build the tests" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(HebbianCompiler)

set(BUILD_SHARED_LIBS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_subdirectory(filters/core)
add_subdirectory(filters/capi)
include(HebbianPortable)

if (NOT HEBBIAN_PORTABLE_ONLY)
  if (HEBBIAN_USE_PARAVIEW)
    find_package(ParaView 5.11 REQUIRED COMPONENTS RemotingServerManager VTKExtensionsIOCore)
    if (PARAVIEW_USE_MPI)
      find_package(MPI REQUIRED COMPONENTS C)
    endif ()
  endif ()

  # VTK finds a module's third-party libraries only when that module is asked for by name.
  set(module_file "${PROJECT_SOURCE_DIR}/filters/vtk/vtk.module")
  file(STRINGS "${module_file}" vtk_components REGEX "^ *VTK::")
  list(TRANSFORM vtk_components REPLACE " *VTK::" "")
  find_package(VTK 9.2 REQUIRED COMPONENTS ${vtk_components})

  if (HEBBIAN_USE_PARAVIEW)
    include(HebbianPlugin)
  else ()
    include(HebbianModule)
  endif ()
endif ()

if (BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif ()
