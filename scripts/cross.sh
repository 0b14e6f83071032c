# shellcheck shell=bash
# Compiling for other systems with zig. Everything stays in build/package, so a rerun is quick.
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

cross="$build/package"
tools="$cross/tools"
# The packages' licences are only here, so this is not left to micromamba's own cache.
downloads="$cross/downloads"
export PATH="$tools/bin:$PATH" ZIG_GLOBAL_CACHE_DIR="$cross/zig-cache"
# zig has a cache of its own.
unset CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER

declare -A zig_targets=(
  [linux]=x86_64-linux-gnu.2.17
  [windows]=x86_64-windows-gnu
  [macos-arm64]=aarch64-macos.11.0
  [macos-x86_64]=x86_64-macos.11.0
)

install_cross_tools() {
  install_packages cmake ninja-build
  CONDA_PKGS_DIRS="$downloads" conda_environment "$tools" \
    zig=0.15 llvm-tools=20 eigen=3.4 libboost-devel=1.90
}

# cross_options SYSTEM sets the array `options` to what CMake needs.
cross_options() {
  if [[ ! -v zig_targets[$1] ]]; then
    echo "Unknown system '$1': choose from ${!zig_targets[*]}." >&2
    exit 2
  fi
  options=(--toolchain "$root/cmake/ZigToolchain.cmake"
    -DZIG_TARGET="${zig_targets[$1]}" -DCMAKE_PREFIX_PATH="$tools")
}

# cross_build SYSTEM TARGET [CMAKE OPTION]... builds in $cross/SYSTEM.
cross_build() {
  local options
  cross_options "$1"
  build_project "$cross/$1" "$2" "${options[@]}" -DHEBBIAN_PORTABLE_ONLY=ON "${@:3}"
}
