# Lays out the portable plugin in <build>/portable: a folder that can be copied anywhere.
include(HebbianNotices)
include(HebbianProxies)
include(HebbianPython)
include(HebbianSamples)
set(HEBBIAN_PORTABLE_PATH "${PROJECT_BINARY_DIR}/portable" CACHE PATH
  "Where the portable plugin is laid out")

add_custom_target(HebbianPortable ALL)
hebbian_copy_package(HebbianPortable "${HEBBIAN_PORTABLE_PATH}")
configure_file(plugin/portable/HebbianLearning.py "${HEBBIAN_PORTABLE_PATH}/HebbianLearning.py" @ONLY)

hebbian_configure_proxies(proxies)
file(GLOB macros CONFIGURE_DEPENDS plugin/macros/*.py)
foreach (macro IN LISTS macros)
  cmake_path(GET macro FILENAME name)
  configure_file("${macro}" "${HEBBIAN_PORTABLE_PATH}/macros/${name}" COPYONLY)
endforeach ()

# Components that are installed only when asked for by name. The wheel holds `python` and `notices`.
# The download holds `python` and `portable`, and scripts/package adds its own libraries' notices.
hebbian_install_notices(hebbian_learning/licenses COMPONENT notices EXCLUDE_FROM_ALL)

set(python_part COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY plugin/hebbian_learning DESTINATION . ${python_part}
  PATTERN __pycache__ EXCLUDE)
install(FILES ${proxies} DESTINATION hebbian_learning/xml ${python_part})
install(FILES "${HEBBIAN_VERSION_FILE}" DESTINATION hebbian_learning ${python_part})
install(PROGRAMS $<TARGET_FILE:HebbianEngine> DESTINATION hebbian_learning ${python_part})

set(portable_part COMPONENT portable EXCLUDE_FROM_ALL)
install(FILES "${HEBBIAN_PORTABLE_PATH}/HebbianLearning.py" README.md CHANGELOG.md CITATION.cff
  DESTINATION . ${portable_part})
install(FILES ${macros} DESTINATION macros ${portable_part})
install(DIRECTORY docs DESTINATION . ${portable_part} PATTERN __pycache__ EXCLUDE)
hebbian_install_samples(data ${portable_part})
