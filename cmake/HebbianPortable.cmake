# Lays out the portable plugin in <build>/portable: a folder that can be copied anywhere.
include(HebbianProxies)
include(HebbianPython)
set(HEBBIAN_PORTABLE_PATH "${PROJECT_BINARY_DIR}/portable" CACHE PATH
  "Where the portable plugin is laid out")

add_custom_target(HebbianPortable ALL)
hebbian_copy_package(HebbianPortable "${HEBBIAN_PORTABLE_PATH}")
configure_file(plugin/portable/HebbianLearning.py "${HEBBIAN_PORTABLE_PATH}/HebbianLearning.py" @ONLY)

function (hebbian_copy_files folder)
  foreach (file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    configure_file("${file}" "${HEBBIAN_PORTABLE_PATH}/${folder}/${name}" COPYONLY)
  endforeach ()
endfunction ()
hebbian_configure_proxies(proxies)
hebbian_copy_files(hebbian_learning/xml ${proxies})
file(GLOB macros CONFIGURE_DEPENDS plugin/macros/*.py)
hebbian_copy_files(macros ${macros})
