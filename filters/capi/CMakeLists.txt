# The engine as a plain shared library, for the Python bridge.
add_library(HebbianEngine MODULE hebbian.cxx)
set_target_properties(HebbianEngine PROPERTIES
  PREFIX lib
  OUTPUT_NAME hebbian
  CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(HebbianEngine PRIVATE HEBBIAN_SHARED)
target_link_libraries(HebbianEngine PRIVATE HebbianCore)
hebbian_compile_settings(HebbianEngine)
if (APPLE)
  set_target_properties(HebbianEngine PROPERTIES SUFFIX .dylib)
elseif (UNIX AND NOT HEBBIAN_SANITIZE)
  # A ParaView may bring a C++ library that is older than ours, so ours is built in and hidden.
  target_link_options(HebbianEngine PRIVATE -static-libstdc++ -static-libgcc
    "LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:--no-undefined)
endif ()
