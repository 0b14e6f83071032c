include(HebbianProxies)
hebbian_configure_proxies(proxies)
file(GLOB python_modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "hebbian_*.py")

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
  PYTHON_MODULES ${python_modules}
  SOURCES ColumnDomain.cxx Initializers.cxx
  EXTRA_INCLUDES ColumnDomain.h Initializers.h
  INITIALIZERS hebbian::RegisterColumnDomain
    hebbian::AddOutcomeDefaults hebbian::ResumeFiguresOnLoad hebbian::UnlinkOnDelete)
target_include_directories(HebbianLearning PRIVATE "${PROJECT_SOURCE_DIR}/filters")
target_link_libraries(HebbianLearning
  PRIVATE ParaView::RemotingServerManager VTK::jsoncpp VTK::PythonInterpreter)
