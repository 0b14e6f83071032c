# vtkHebbian* are the public, wrapped classes; everything in detail/ is private to the module.
file(GLOB classes CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "vtkHebbian*.cxx")
list(TRANSFORM classes REPLACE "\\.cxx$" "")
file(GLOB details CONFIGURE_DEPENDS "detail/*.cxx")

vtk_module_add_module(HebbianLearning::Filters
  CLASSES ${classes}
  SOURCES ${details})
vtk_module_link(HebbianLearning::Filters PRIVATE "$<BUILD_INTERFACE:HebbianCore>")

get_target_property(library HebbianLearning::Filters ALIASED_TARGET)
hebbian_compile_settings("${library}")
