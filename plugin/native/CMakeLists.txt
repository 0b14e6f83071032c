include(HebbianProxies)
include(HebbianPython)
hebbian_configure_proxies(proxies)

# ParaView makes its help pages with xmlpatterns, which Qt 6 no longer has.
find_program(qt_xmlpatterns_executable NAMES xmlpatterns-qt5 xmlpatterns)
include(CMakeDependentOption)
cmake_dependent_option(HEBBIAN_BUILD_HELP "Build pages for ParaView's Help browser" ON
  "qt_xmlpatterns_executable;PARAVIEW_USE_QT;NOT PARAVIEW_QT_MAJOR_VERSION GREATER 5" OFF)

paraview_add_plugin(HebbianLearning
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES HebbianLearning::Filters
  MODULE_FILES "${PROJECT_SOURCE_DIR}/filters/vtk/vtk.module"
  SERVER_MANAGER_XML ${proxies}
  XML_DOCUMENTATION "${HEBBIAN_BUILD_HELP}"
  DOCUMENTATION_DEPENDENCIES ${proxies}
  SOURCES ColumnDomain.cxx PythonPackage.cxx
  EXTRA_INCLUDES ColumnDomain.h PythonPackage.h
  INITIALIZERS hebbian::RegisterColumnDomain hebbian::StartPythonPackage)
target_link_libraries(HebbianLearning
  PRIVATE ParaView::RemotingServerManager VTK::PythonInterpreter VTK::WrappingPythonCore)
if (HEBBIAN_BUILD_HELP)
  # ParaView's own rule does not notice that the XML has changed.
  add_custom_command(OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/paraview_help/HebbianLearning_doc.xslt"
    APPEND DEPENDS ${proxies})
endif ()

# Not PYTHON_MODULES, with which ParaView 6 loses all of a plugin's proxies.
hebbian_copy_package(HebbianLearning "${HEBBIAN_PLUGIN_PATH}/HebbianLearning")
