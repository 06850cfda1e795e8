# Sourced by the other scripts, which use the variables that seem unused here.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  g++ cmake ninja-build ccache python3 fonts-inter fonts-dejavu-core fonts-dejavu-extra libgl-dev
  qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev
  qt6-qpa-plugins libeigen3-dev libmuparser-dev nlohmann-json3-dev libcli11-dev libgtest-dev libboost-dev
  libhwy-dev libfast-float-dev libqrencode-dev
)
test_packages=(locales zbar-tools)
lint_packages=(clang-format clang-tidy flake8 mypy shellcheck)
sanitizer_packages=(clang libclang-rt-dev llvm)
benchmark_packages=(libbenchmark-dev libbox2d-dev libsimbody-dev libsundials-dev)

# With these, ccache shares its results between checkouts and works with precompiled headers.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

# Installs those of the given Debian or Ubuntu packages that are missing. Other systems are left as they are.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update || echo "Going on with the package lists that there are." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# configure PRESET [CMAKE OPTION]...
configure() {
  install_packages "${build_packages[@]}"
  cmake -S "$root" --preset "$@" --log-level=WARNING >/dev/null && return
  cat >&2 <<'END'
Freebody needs a C++20 compiler, CMake 3.22, Ninja, ccache, Python 3.10, Qt 6.4 with Charts and SVG, Eigen, muparser,
nlohmann-json 3.11, CLI11, Highway, fast_float, libqrencode, the Boost headers and GoogleTest.
Install what is missing and try again.
END
  return 1
}

# Ninja's own choice, two more than there are processors, can exhaust a small machine's memory.
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
