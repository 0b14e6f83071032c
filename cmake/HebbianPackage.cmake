# The Debian package that cpack makes, for a build against Debian's ParaView.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME hebbian-learning)
set(CPACK_PACKAGE_CONTACT "The HebbianLearning developers")
set(CPACK_PACKAGE_DESCRIPTION
  "A ParaView plugin that shows how synaptic weights change under Hebbian learning.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# A plugin loads only into the release that it was compiled against.
math(EXPR next_patch "${ParaView_VERSION_PATCH} + 1")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  "paraview (>= ${paraview_series}.${ParaView_VERSION_PATCH})"
  "paraview (<< ${paraview_series}.${next_patch})"
  python3-paraview python3-numpy python3-matplotlib python3-pil)
include(CPack)
