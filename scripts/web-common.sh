# Sourced by the scripts of the browser build, which use the variables that seem unused here.
# shellcheck shell=bash disable=SC2034
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

web_packages=(
  cmake ninja-build ccache python3 patch xz-utils librsvg2-bin fonts-inter fonts-dejavu-core fonts-dejavu-extra
  libboost-dev libcli11-dev libeigen3-dev libfast-float-dev nlohmann-json3-dev
)
web_cache=${FREEBODY_WEB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/freebody-web}
web_prefix=$web_cache/wasm
web_site=$root/build/web
web_toolchain_file=$web_prefix/lib/cmake/Qt6/qt.toolchain.cmake
# All that is linked together must agree on these.
wasm_flags="-fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128"
export EMSDK=$web_cache/emscripten

# web_build TARGET...
web_build() {
  "$root/scripts/web-toolchain"
  cmake -S "$root" -B "$root/build/wasm" -G Ninja --log-level=WARNING --toolchain "$web_toolchain_file" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS="$wasm_flags" -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_UNITY_BUILD=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
    -DBUILD_TESTING=OFF -DFREEBODY_SITE="$web_site" >/dev/null
  cmake --build "$root/build/wasm" -j "$jobs" --target "$@"
}

# npm_run SCRIPT [ARGUMENT]...: runs a script of web/package.json, with the Node.js that came with Emscripten.
npm_run() (
  cd "$root/web" || exit
  export PATH=$EMSDK/bin:$PATH
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
  npm run --silent "$1" -- "${@:2}"
)
