find_package(GTest REQUIRED)

function (hebbian_add_gtest suite shards)
  file(GLOB sources CONFIGURE_DEPENDS "${suite}/*.cxx")
  add_executable(${suite}_tests ${sources})
  hebbian_compile_settings(${suite}_tests)
  target_link_libraries(${suite}_tests PRIVATE HebbianCore GTest::gtest_main GTest::gmock ${ARGN})
  target_compile_definitions(${suite}_tests PRIVATE HEBBIAN_DATA_DIR="${PROJECT_SOURCE_DIR}/data")
  foreach (shard RANGE 1 ${shards})
    math(EXPR index "${shard} - 1")
    add_test(NAME ${suite}.${shard} COMMAND ${suite}_tests --gtest_brief=1)
    set_property(TEST ${suite}.${shard} PROPERTY ENVIRONMENT
      GTEST_TOTAL_SHARDS=${shards} GTEST_SHARD_INDEX=${index} MALLOC_PERTURB_=165)
  endforeach ()
endfunction ()

hebbian_add_gtest(core 4)

# The manual's example of a rule, which core/ManualRuleTest.cxx runs.
set(manual "${PROJECT_SOURCE_DIR}/docs/adding-a-rule.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" text)
string(REGEX MATCH "```cpp\r?\n([^`]*)```" text "${text}")
# A reader who follows that page has a MakeCubic in the engine too.
string(REPLACE MakeCubic MakeManualRule text "${CMAKE_MATCH_1}")
file(CONFIGURE OUTPUT Cubic.cxx CONTENT "@text@" @ONLY)
target_sources(core_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/Cubic.cxx")

if (HEBBIAN_PORTABLE_ONLY)
  return()
endif ()
hebbian_add_gtest(vtk 1 HebbianLearning::Filters ${VTK_LIBRARIES})
if (NOT HEBBIAN_USE_PARAVIEW)
  add_subdirectory(install)
  return()
endif ()

find_program(PVPYTHON pvpython HINTS "${ParaView_PREFIX_PATH}/bin" REQUIRED)
find_program(XVFB_RUN xvfb-run REQUIRED)
cmake_path(GET PVPYTHON PARENT_PATH paraview_programs)

# Runs each pytest file of the suites inside pvpython, on a display of its own. Without -noreset,
# Xvfb restarts when pvpython closes its first connection, and may refuse the next.
function (hebbian_add_paraview_tests prefix plugin_path)
  foreach (suite IN LISTS ARGN)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${suite}/test_*.py")
    foreach (file IN LISTS files)
      string(REGEX REPLACE ".*/test_(.*)\\.py" "${prefix}${suite}.\\1" name "${file}")
      add_test(NAME "${name}"
        COMMAND "${XVFB_RUN}" --auto-servernum "--server-args=-screen 0 1920x1200x24 -noreset"
          "${PVPYTHON}" --dr "${PROJECT_SOURCE_DIR}/tests/paraview/run.py" "${file}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
      set_property(TEST "${name}" PROPERTY ENVIRONMENT_MODIFICATION
        "PATH=path_list_prepend:${paraview_programs}"
        "PV_PLUGIN_PATH=set:${plugin_path}"
        "PV_MACRO_PATH=set:${PROJECT_SOURCE_DIR}/plugin/macros"
        "HEBBIAN_NATIVE=set:${HEBBIAN_PLUGIN_PATH}"
        "HEBBIAN_PORTABLE=set:${HEBBIAN_PORTABLE_PATH}"
        "HEBBIAN_BUILD_DIR=set:${PROJECT_BINARY_DIR}")
    endforeach ()
  endforeach ()
endfunction ()

# The package as pip installs it, in a plain Python that is kept from ParaView.
find_program(PLAIN_PYTHON python3 HINTS "${paraview_programs}" REQUIRED)
file(GLOB files CONFIGURE_DEPENDS python/test_*.py)
foreach (file IN LISTS files)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "python.\\1" name "${file}")
  add_test(NAME "${name}" COMMAND "${PLAIN_PYTHON}" -B -m pytest -p no:cacheprovider "${file}")
  set_property(TEST "${name}" PROPERTY ENVIRONMENT_MODIFICATION
    "PYTHONPATH=path_list_prepend:${HEBBIAN_PORTABLE_PATH}")
endforeach ()

set(suites paraview gui)
if (PARAVIEW_USE_MPI)
  list(APPEND suites parallel)
endif ()
hebbian_add_paraview_tests("" "${HEBBIAN_PLUGIN_PATH}" ${suites} bridges install)
if (NOT HEBBIAN_BUILD_HELP)
  set_tests_properties(install.help PROPERTIES DISABLED ON)
endif ()
if (ParaView_VERSION VERSION_GREATER_EQUAL 5.13)
  hebbian_add_paraview_tests(portable. "${HEBBIAN_PORTABLE_PATH}" ${suites} plugins)
endif ()
