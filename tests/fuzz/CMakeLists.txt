# A project of its own, because libFuzzer needs Clang and the parsers need no VTK.
cmake_minimum_required(VERSION 3.20)
project(HebbianFuzzers LANGUAGES CXX)

set(CMAKE_BUILD_TYPE None)
set(HEBBIAN_SANITIZE ON)
set(HEBBIAN_UNITY_BUILD ON)
include(../../cmake/HebbianCompiler.cmake)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link)
add_subdirectory(../../filters/core core)

foreach (parser IN ITEMS PatternText ModelText Equation)
  add_executable(${parser}Fuzzer ${parser}Fuzzer.cxx)
  target_link_libraries(${parser}Fuzzer PRIVATE HebbianCore)
  target_link_options(${parser}Fuzzer PRIVATE -fsanitize=fuzzer)
endforeach ()
