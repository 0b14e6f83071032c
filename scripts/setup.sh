# shellcheck shell=bash
# The set-up that the scripts in this folder share. Progress goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build="$root/build"

# Debian's tools come first: its ParaView works only with its own Python.
export PATH="/usr/bin:$PATH"
export PV_PLUGIN_PATH="$build/lib/hebbian-learning${PV_PLUGIN_PATH:+:$PV_PLUGIN_PATH}"
export PV_MACRO_PATH="$root/plugin/macros${PV_MACRO_PATH:+:$PV_MACRO_PATH}"

engine_packages=(g++ cmake ninja-build libeigen3-dev libboost-dev)
plugin_packages=(
  "${engine_packages[@]}"
  paraview paraview-dev python3-paraview
  # What ParaView's CMake files look for, though paraview-dev does not depend on it.
  libopenmpi-dev python3-dev libutfcpp-dev libdouble-conversion-dev
  libexpat1-dev liblz4-dev liblzma-dev zlib1g-dev libfreetype-dev
  # Drawing, with or without a display.
  python3-numpy python3-matplotlib python3-pil xvfb xauth libgl1-mesa-dri
)
# ParaView has no icons without Qt's SVG plugin, and can make help pages only with Qt 5.
if grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
  plugin_packages+=(libqt5svg5 qttools5-dev qtxmlpatterns5-dev-tools)
elif grep -qsx VERSION_CODENAME=trixie /etc/os-release; then
  plugin_packages+=(qt6-svg-plugins)
fi

# Installs those of the named Debian packages that are missing, and never removes one.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed. docs/install.md lists what is needed."
    return
  fi
  local package missing=() sudo=()
  for package in "$@"; do
    if [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -cx installed) == 0 ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0

  echo "Installing these Debian packages: ${missing[*]}"
  ((EUID == 0)) || sudo=(sudo)
  # One unreachable third-party source must not stop the installation.
  "${sudo[@]}" apt-get update -qq || true
  if ! "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -o Dpkg::Use-Pty=0 \
    --no-install-recommends --no-remove "${missing[@]}"; then
    echo "The packages could not be installed. See Troubleshooting in docs/install.md."
    return 1
  fi
} >&2

# build_project DIRECTORY TARGET [CMAKE OPTION]...
build_project() {
  local directory=$1 target=$2
  shift 2
  # ParaView 5.13's own CMake files raise pages of warnings meant for its developers.
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$directory" --log-level=WARNING -Wno-dev \
    -DCMAKE_PROJECT_INCLUDE="$root/cmake/DebianSdk.cmake" "$@"
  cmake --build "$directory" --target "$target" --parallel "$(nproc)"
} >&2

# run_tests DIRECTORY [CTEST OPTION]...
run_tests() {
  ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 900 \
    "${@:2}"
}

# conda_environment PREFIX [PACKAGE | OPTION]... makes it from conda-forge, unless it is there.
conda_environment() {
  [[ -d $1 ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba, to get ${*:2} from conda-forge. Install it, and put it on the PATH."
    return 1
  fi
  # Half an environment would pass for a whole one next time.
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@" ||
    { rm -rf "$1" && return 1; }
} >&2
