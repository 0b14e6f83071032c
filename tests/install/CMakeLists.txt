# Installs the plain VTK module, then uses the installed copy from projects outside this one.
set(prefix "${CMAKE_CURRENT_BINARY_DIR}/installed module")
add_test(NAME install.module
  COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --prefix "${prefix}")
set_tests_properties(install.module PROPERTIES FIXTURES_SETUP installed)

get_directory_property(link_options LINK_OPTIONS)
list(JOIN link_options " " link_options)
add_test(NAME install.cxx
  COMMAND "${CMAKE_CTEST_COMMAND}"
    --build-and-test "${CMAKE_CURRENT_SOURCE_DIR}/cxx" "${CMAKE_CURRENT_BINARY_DIR}/cxx"
    --build-generator "${CMAKE_GENERATOR}"
    --build-options
      "-DCMAKE_PREFIX_PATH=${prefix}"
      "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
      "-DCMAKE_PROJECT_INCLUDE=${CMAKE_PROJECT_INCLUDE}"
      "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS} ${link_options}"
    --test-command oja_end)
set_tests_properties(install.cxx PROPERTIES FIXTURES_REQUIRED installed)

if (HEBBIAN_WRAP_PYTHON)
  foreach (client IN ITEMS vtk pyvista)
    add_test(NAME "install.${client}"
      COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/python/with_${client}.py")
    set_tests_properties("install.${client}" PROPERTIES
      FIXTURES_REQUIRED installed
      ENVIRONMENT_MODIFICATION
        "PYTHONPATH=path_list_prepend:${prefix}/${HEBBIAN_PYTHON_DESTINATION}")
  endforeach ()
  # The same client, with the Python bridge in place of the wrappers.
  add_test(NAME install.algorithms
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/python/with_pyvista.py"
      hebbian_learning.algorithms)
  set_tests_properties(install.algorithms PROPERTIES
    ENVIRONMENT_MODIFICATION "PYTHONPATH=path_list_prepend:${HEBBIAN_PORTABLE_PATH}")
endif ()
