# shellcheck shell=bash
# What `./run` needs, each taken from the machine if it is there and installed otherwise.
# Installed tools live in the user's cache folder, so that every checkout shares them.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/vantage
TRUNK_VERSION=0.21.14
# conda-forge has no wasm32 target for 1.95, the oldest Rust that the code supports.
CONDA_RUST=1.96.0

have() { command -v "$1" >/dev/null; }

fail() {
  echo "$1" >&2
  exit 1
}

# installed NAME COMMAND...: runs a command that fills $cache/NAME, unless it has finished before, and uses its bin/.
installed() {
  local folder=$cache/$1
  if [ ! -e "$folder/.complete" ]; then
    rm -rf "$folder"
    mkdir -p "$cache"
    "${@:2}" || return
    touch "$folder/.complete"
  fi
  export PATH=$folder/bin:$PATH
}

from_conda() { installed "$1" micromamba create --yes --quiet --prefix "$cache/$1" --channel conda-forge "${@:2}"; }

from_cargo() { installed "$1-$2" cargo install --locked --root "$cache/$1-$2" --version "$2" "${3:-$1}" --bin "$1"; }

has_wasm_target() { have rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }

need_rust() {
  if has_wasm_target; then
    return
  elif have micromamba; then
    from_conda toolchain "rust=$CONDA_RUST" "rust-std-wasm32-unknown-unknown=$CONDA_RUST" "trunk=$TRUNK_VERSION" binaryen
  elif have rustup; then
    rustup target add wasm32-unknown-unknown
  else
    fail "Vantage needs Rust. Install rustup (https://rustup.rs) or micromamba, and run this again."
  fi
}

need_web_tools() {
  need_rust
  have trunk || from_cargo trunk "$TRUNK_VERSION"
  # Trunk downloads wasm-bindgen and wasm-opt unless they are on PATH. A machine that installs through micromamba
  # may reach nothing but package registries, so there they are provided.
  if have micromamba; then
    local version
    version=$(sed -n 's/^wasm_bindgen = "\(.*\)"/\1/p' Trunk.toml)
    [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] || from_cargo wasm-bindgen "$version" wasm-bindgen-cli
    have wasm-opt || from_conda binaryen binaryen
  fi
}

need_node() {
  have npm || { have micromamba && from_conda node nodejs; } || fail "The browser tests need Node.js 20 or later."
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund --loglevel error
}

is_debian_root() { [ "$(id -u)" = 0 ] && [ -e /etc/debian_version ]; }

from_debian() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# The tests in Firefox and WebKit run where these are present.
need_other_browsers() {
  if ! { have firefox-esr && have WebKitWebDriver && have Xvfb; } && is_debian_root; then
    from_debian firefox-esr webkit2gtk-driver xvfb libgl1-mesa-dri libegl1 libgles2
  fi
}

# Sets CHROMIUM, or leaves it empty where Playwright's own download is used.
need_browser() {
  need_node
  CHROMIUM=${CHROMIUM:-$(command -v chromium chromium-browser google-chrome | head -n 1 || true)}
  if [ -z "$CHROMIUM" ] && is_debian_root; then
    from_debian chromium fonts-inter
    CHROMIUM=$(command -v chromium)
  fi
  [ -n "$CHROMIUM" ] || npx playwright install chromium
  export CHROMIUM
}

make_venv() { python3 -m venv "$1" && "$1/bin/pip" install --quiet --requirement "$2"; }

# need_python NAME: an environment with scripts/requirements-NAME.txt.
need_python() {
  have python3 || fail "This needs Python 3.10 or later."
  local requirements=scripts/requirements-$1.txt name
  name=python-$1-$(cksum <"$requirements" | cut -d' ' -f1)
  installed "$name" make_venv "$cache/$name" "$requirements"
}

# shellcheck disable=SC2046 # The flags are several words.
compile_pcl() {
  mkdir -p "$1/bin" && g++ -std=c++17 -O2 -DNDEBUG $(pkg-config --cflags pcl_common eigen3) tests/oracles/pcl.cpp \
    -o "$1/bin/vantage-pcl" -lpcl_features -lpcl_search -lpcl_kdtree -lpcl_common
}

# Puts tests/oracles/pcl.cpp on PATH as vantage-pcl.
need_pcl() {
  pkg-config --exists pcl_common || { is_debian_root && from_debian g++ pkg-config libpcl-dev; } ||
    fail "This needs g++, pkg-config and PCL (libpcl-dev on Debian)."
  local name
  name=pcl-$(cksum <tests/oracles/pcl.cpp | cut -d' ' -f1)
  installed "$name" compile_pcl "$cache/$name"
}
