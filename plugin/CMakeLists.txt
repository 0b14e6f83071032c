file(GLOB proxies CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/xml/*.xml")
file(GLOB python_modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "hebbian_*.py")

paraview_add_plugin(HebbianLearning
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES HebbianLearning::Filters
  MODULE_FILES "${PROJECT_SOURCE_DIR}/filters/vtk/vtk.module"
  SERVER_MANAGER_XML ${proxies}
  PYTHON_MODULES ${python_modules}
  SOURCES Initializers.cxx
  EXTRA_INCLUDES Initializers.h
  INITIALIZERS hebbian::AddOutcomeDefaults hebbian::ResumeFiguresOnLoad)
target_include_directories(HebbianLearning PRIVATE "${PROJECT_SOURCE_DIR}/filters")
target_link_libraries(HebbianLearning
  PRIVATE ParaView::RemotingServerManager VTK::jsoncpp VTK::PythonInterpreter)
