# Builds and installs the filters as a plain VTK module, with a CMake package and Python wrappers.
set(package_destination "${CMAKE_INSTALL_LIBDIR}/cmake/HebbianLearning")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

vtk_module_scan(
  MODULE_FILES "${PROJECT_SOURCE_DIR}/filters/vtk/vtk.module"
  REQUEST_MODULES HebbianLearning::Filters
  PROVIDES_MODULES modules
  HIDE_MODULES_FROM_CACHE ON)
vtk_module_build(
  MODULES ${modules}
  INSTALL_EXPORT HebbianLearning
  HEADERS_DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/HebbianLearning"
  CMAKE_DESTINATION "${package_destination}"
  VERSION "${PROJECT_VERSION}"
  SOVERSION "${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")

include(CMakePackageConfigHelpers)
configure_file(cmake/HebbianLearningConfig.cmake.in
  "${package_destination}/HebbianLearningConfig.cmake" @ONLY)
write_basic_package_version_file("${package_destination}/HebbianLearningConfigVersion.cmake"
  COMPATIBILITY SameMajorVersion)
install(
  FILES
    "${PROJECT_BINARY_DIR}/${package_destination}/HebbianLearningConfig.cmake"
    "${PROJECT_BINARY_DIR}/${package_destination}/HebbianLearningConfigVersion.cmake"
  DESTINATION "${package_destination}")

if (HEBBIAN_WRAP_PYTHON)
  find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
  set(HEBBIAN_PYTHON_DESTINATION
    "lib/python${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR}/site-packages"
    CACHE STRING "Where the Python package goes, relative to the install prefix")
  file(RELATIVE_PATH to_library
    "/${HEBBIAN_PYTHON_DESTINATION}/hebbian_vtk" "/${CMAKE_INSTALL_LIBDIR}")
  list(APPEND CMAKE_INSTALL_RPATH "$ORIGIN/${to_library}")
  vtk_module_wrap_python(
    MODULES ${modules}
    PYTHON_PACKAGE hebbian_vtk
    MODULE_DESTINATION "${HEBBIAN_PYTHON_DESTINATION}"
    INSTALL_HEADERS OFF
    BUILD_STATIC OFF)
  set(package_file "${PROJECT_BINARY_DIR}/${HEBBIAN_PYTHON_DESTINATION}/hebbian_vtk/__init__.py")
  file(CONFIGURE OUTPUT "${package_file}" CONTENT "from .vtkHebbianFilters import *\n")
  install(FILES "${package_file}" DESTINATION "${HEBBIAN_PYTHON_DESTINATION}/hebbian_vtk")
endif ()
