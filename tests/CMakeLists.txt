find_package(GTest REQUIRED)

foreach (suite IN ITEMS core vtk)
  file(GLOB sources CONFIGURE_DEPENDS "${suite}/*.cxx")
  add_executable(${suite}_tests ${sources})
  hebbian_compile_settings(${suite}_tests)
  target_link_libraries(${suite}_tests PRIVATE HebbianCore GTest::gtest_main GTest::gmock)
  target_compile_definitions(${suite}_tests PRIVATE HEBBIAN_DATA_DIR="${PROJECT_SOURCE_DIR}/data")
  add_test(NAME ${suite} COMMAND ${suite}_tests --gtest_brief=1)
endforeach ()
target_link_libraries(vtk_tests PRIVATE HebbianLearning::Filters ${VTK_LIBRARIES})

if (HEBBIAN_USE_PARAVIEW)
  find_program(PVPYTHON pvpython HINTS "${ParaView_PREFIX_PATH}/bin" REQUIRED)
  find_program(XVFB_RUN xvfb-run REQUIRED)
  cmake_path(GET PVPYTHON PARENT_PATH paraview_programs)

  # Runs one pytest file inside pvpython, on a display of its own. Without -noreset, Xvfb restarts
  # when pvpython closes its first connection, and may refuse the next.
  function (hebbian_add_paraview_test name file)
    add_test(NAME "${name}"
      COMMAND "${XVFB_RUN}" --auto-servernum "--server-args=-screen 0 1920x1200x24 -noreset"
        "${PVPYTHON}" --dr "${PROJECT_SOURCE_DIR}/tests/paraview/run.py" "${file}"
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_property(TEST "${name}" PROPERTY ENVIRONMENT_MODIFICATION
      "PATH=path_list_prepend:${paraview_programs}"
      "PV_PLUGIN_PATH=set:${HEBBIAN_PLUGIN_PATH}"
      "PV_MACRO_PATH=set:${PROJECT_SOURCE_DIR}/plugin/macros"
      "HEBBIAN_BUILD_DIR=set:${PROJECT_BINARY_DIR}")
  endfunction ()

  foreach (suite IN ITEMS paraview parallel gui install)
    file(GLOB files CONFIGURE_DEPENDS "${suite}/test_*.py")
    foreach (file IN LISTS files)
      string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" topic "${file}")
      hebbian_add_paraview_test("${suite}.${topic}" "${file}")
    endforeach ()
  endforeach ()
  if (NOT HEBBIAN_BUILD_HELP)
    set_tests_properties(install.help PROPERTIES DISABLED ON)
  endif ()
else ()
  add_subdirectory(install)
endif ()
