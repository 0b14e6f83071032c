# Writes the server-manager files of xml/ into the build tree, with each @Name@ replaced by
# xml/parts/Name.xml. ParaView's base proxies would not do: a proxy can have only one, and the
# help pages leave out what it inherits.
function (hebbian_configure_proxies result)
  file(GLOB parts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/xml/parts/*.xml")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
  foreach (part IN LISTS parts)
    cmake_path(GET part STEM name)
    file(READ "${part}" "${name}")
  endforeach ()

  file(GLOB templates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/xml/*.xml")
  set(proxies)
  foreach (template IN LISTS templates)
    cmake_path(GET template FILENAME name)
    configure_file("${template}" "${PROJECT_BINARY_DIR}/xml/${name}" @ONLY)
    list(APPEND proxies "${PROJECT_BINARY_DIR}/xml/${name}")
  endforeach ()
  set("${result}" "${proxies}" PARENT_SCOPE)
endfunction ()
