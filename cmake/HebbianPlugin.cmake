# Builds the ParaView plugin, and installs it where a ParaView with the same prefix looks.
if (CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  set_property(CACHE CMAKE_INSTALL_PREFIX PROPERTY VALUE "${ParaView_PREFIX_PATH}")
endif ()

set(HEBBIAN_PLUGIN_PATH "${PROJECT_BINARY_DIR}/lib/hebbian-learning")
paraview_plugin_scan(
  PLUGIN_FILES "${PROJECT_SOURCE_DIR}/plugin/native/paraview.plugin"
  PROVIDES_PLUGINS plugins
  ENABLE_BY_DEFAULT ON
  HIDE_PLUGINS_FROM_CACHE ON)
paraview_plugin_build(
  PLUGINS ${plugins}
  INSTALL_HEADERS OFF
  ADD_INSTALL_RPATHS ON
  LIBRARY_DESTINATION lib
  LIBRARY_SUBDIRECTORY hebbian-learning)
install(DIRECTORY plugin/hebbian_learning DESTINATION lib/hebbian-learning/HebbianLearning
  PATTERN __pycache__ EXCLUDE)
hebbian_configure_proxies(proxies)
install(FILES ${proxies} DESTINATION lib/hebbian-learning/HebbianLearning/hebbian_learning/xml)
install(FILES "${HEBBIAN_VERSION_FILE}"
  DESTINATION lib/hebbian-learning/HebbianLearning/hebbian_learning)
install(TARGETS HebbianEngine DESTINATION lib/hebbian-learning/HebbianLearning/hebbian_learning)

# Without settings or environment variables, ParaView looks for plugins and macros only beside
# its own programs.
set(plugin_link "${PROJECT_BINARY_DIR}/CMakeFiles/HebbianLearning.link")
file(CREATE_LINK ../../lib/hebbian-learning/HebbianLearning "${plugin_link}" SYMBOLIC)
install(FILES "${plugin_link}" DESTINATION bin/plugins RENAME HebbianLearning)
install(DIRECTORY plugin/macros/ DESTINATION bin/Macros FILES_MATCHING PATTERN "*.py"
  PATTERN __pycache__ EXCLUDE)

# The file dialog lists this folder's parent as Examples.
set(paraview_series "${ParaView_VERSION_MAJOR}.${ParaView_VERSION_MINOR}")
include(HebbianNotices)
include(HebbianSamples)
hebbian_install_samples("share/paraview-${paraview_series}/examples/HebbianLearning")
install(FILES README.md CHANGELOG.md CITATION.cff plugin/hebbian_learning/THIRD-PARTY.md
  DESTINATION share/doc/hebbian-learning)
hebbian_install_notices(share/doc/hebbian-learning/licenses)
install(DIRECTORY docs DESTINATION share/doc/hebbian-learning PATTERN __pycache__ EXCLUDE)

include(HebbianPackage)
