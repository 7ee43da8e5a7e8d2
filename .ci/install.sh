# shellcheck shell=bash
# Installs what a step of `.ci/run` needs, unless it is there already.

target=${CARGO_TARGET_DIR:-$PWD/target}
tools=${XDG_CACHE_HOME:-$HOME/.cache}/deduce-ci

apt_install() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq "$@" >/dev/null
}

# need_command COMMAND PACKAGE...
need_command() {
  command -v "$1" >/dev/null || apt_install "${@:2}"
}

need_rust_linters() {
  { cargo fmt --version && cargo clippy --version; } || rustup component add rustfmt clippy
}

need_python_linters() {
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3 python3-venv
  python3 -m venv "$tools/python"
  "$tools/python/bin/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0
}

need_python_packages() {
  need_python_linters
  "$tools/python/bin/pip" install --quiet --disable-pip-version-check gymnasium==1.4.0 matplotlib==3.11.2 maturin==1.17.0 numpy==2.4.6 pettingzoo==1.28.0 pytest==9.2.0 scikit-learn==1.9.1
}

need_node_packages() {
  need_command npm nodejs npm
  npm ci --no-audit --no-fund
}

# For programs that Debian lacks.
need_conda_program() {
  PATH=$PATH:$tools/$1/bin
  command -v "$1" >/dev/null && return
  if ! command -v micromamba >/dev/null; then
    echo "$1 is missing. Install it, or install micromamba to get it from conda-forge." >&2
    return 1
  fi
  micromamba create --quiet --yes --prefix "$tools/$1" --channel conda-forge "$1"
}

need_browsers() {
  need_command "${CHROMIUM:-chromium}" chromium fonts-dejavu-core
  need_command chromedriver chromium-driver
  need_command firefox-esr firefox-esr
  need_conda_program geckodriver
  need_command WebKitWebDriver webkit2gtk-driver
  need_command xvfb-run xvfb xauth
}

# Unoptimised, as building it takes far longer than running it.
need_cargo_fuzz() {
  need_command c++ g++
  PATH=$PATH:$tools/bin
  command -v cargo-fuzz >/dev/null || cargo install --quiet --locked --debug --root "$tools" cargo-fuzz
}

# with_target TARGET COMMAND... runs the command with a Rust that can build for TARGET: rustup's where
# it has or can get that target, and otherwise conda-forge's build of the oldest Rust that we support.
with_target() {
  local triple=$1 rust=$tools/rust
  shift
  if [ ! -d "$rust/lib/rustlib/$triple" ]; then
    if rustup target add "$triple" 2>/dev/null; then
      "$@"
      return
    fi
    if ! command -v micromamba >/dev/null; then
      echo "rustup cannot add $triple. Add that target, or install micromamba to get it from conda-forge." >&2
      return 1
    fi
    local verb=create
    [ ! -d "$rust" ] || verb=install
    micromamba "$verb" --quiet --yes --prefix "$rust" --channel conda-forge rust=1.94.0 "rust-std-$triple"
  fi
  PATH=$rust/bin:$PATH CARGO_TARGET_DIR=$target/cross "$@"
}

# cargo_for TARGET VERB ARGUMENT...
cargo_for() {
  with_target "$1" cargo "$2" --locked --target "$1" "${@:3}"
}
