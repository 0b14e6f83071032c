# A header of accessors is all that a source or filter has here, so its New() is generated.
file(GLOB headers CONFIGURE_DEPENDS "vtkHebbian*.h")
file(GLOB sources CONFIGURE_DEPENDS "*.cxx" "detail/*.cxx")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(factories "#include <vtkObjectFactory.h>\n")
foreach (header IN LISTS headers)
  cmake_path(GET header STEM class)
  file(STRINGS "${header}" factory REGEX "static ${class}\\* New")
  if (factory)
    string(APPEND factories "#include \"${class}.h\"\nvtkStandardNewMacro(${class});\n")
  endif ()
endforeach ()
file(CONFIGURE OUTPUT Factories.cxx CONTENT "${factories}")

vtk_module_add_module(HebbianLearning::Filters
  HEADERS ${headers}
  SOURCES ${sources} "${CMAKE_CURRENT_BINARY_DIR}/Factories.cxx" ../capi/hebbian.cxx)
vtk_module_link(HebbianLearning::Filters PRIVATE "$<BUILD_INTERFACE:HebbianCore>")

get_target_property(library HebbianLearning::Filters ALIASED_TARGET)
set_target_properties("${library}" PROPERTIES CXX_VISIBILITY_PRESET hidden)
hebbian_compile_settings("${library}")
