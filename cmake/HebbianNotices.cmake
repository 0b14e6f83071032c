include_guard(GLOBAL)

# Installs the notices that THIRD-PARTY.md lists, from the packages that the engine was built with.
# Further arguments go to install().
function (hebbian_install_notices destination)
  find_package(Eigen3 REQUIRED NO_MODULE QUIET)
  find_package(Boost REQUIRED NO_MODULE QUIET)
  get_target_property(eigen_headers Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(boost_headers Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
  string(REGEX MATCH "^[0-9]+" gcc_series "${CMAKE_CXX_COMPILER_VERSION}")
  string(REGEX MATCH "^[0-9]+\\.[0-9]+" boost_series "${Boost_VERSION}")

  # Where Debian's packages keep each, and where the project's own sources do.
  find_file(HEBBIAN_NOTICE_EIGEN NAMES share/doc/libeigen3-dev/copyright COPYING.MPL2
    HINTS "${eigen_headers}/../.." "${eigen_headers}" NO_DEFAULT_PATH)
  find_file(HEBBIAN_NOTICE_BOOST
    NAMES "share/doc/libboost${boost_series}-dev/copyright" LICENSE_1_0.txt
    HINTS "${boost_headers}/.." "${boost_headers}" NO_DEFAULT_PATH)
  set(projects eigen boost)
  if (CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH programs)
    find_file(HEBBIAN_NOTICE_GCC NAMES "share/doc/gcc-${gcc_series}-base/copyright"
      HINTS "${programs}/.." NO_DEFAULT_PATH)
    list(APPEND projects gcc)
  endif ()

  foreach (project IN LISTS projects)
    string(TOUPPER "HEBBIAN_NOTICE_${project}" notice)
    if (${notice})
      file(REAL_PATH "${${notice}}" path)
      install(FILES "${path}" DESTINATION "${destination}" RENAME "${project}.txt" ${ARGN})
    else ()
      # A notice is owed only to those who are handed a copy, so this must not stop an install.
      install(CODE "message(WARNING \"The notice of ${project} was not found. \"
        \"Before you hand this build on, set ${notice} to its file.\")" ${ARGN})
    endif ()
  endforeach ()
endfunction ()
