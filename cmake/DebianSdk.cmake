# For CMAKE_PROJECT_INCLUDE, when building against Debian's ParaView.
#
# Debian 13 renames ParaView's Python modules but not the CMake targets that point to them, and
# find_package stops at the first missing file. Nothing links to those targets, and a file of
# targets that all exist already is skipped, so they are declared here.
set(faulty_sdk "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/cmake/paraview-5.13")
file(GLOB_RECURSE target_files "${faulty_sdk}/*Python*-targets.cmake")
foreach (target_file IN LISTS target_files)
  file(STRINGS "${target_file}" declarations REGEX "^add_library")
  foreach (declaration IN LISTS declarations)
    cmake_language(EVAL CODE "${declaration}")
  endforeach ()
endforeach ()
