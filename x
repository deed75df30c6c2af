#!/usr/bin/env bash
# The project's tasks. Each installs what it needs and does not find.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'END'
./x serve [OPTIONS]   build the playground and serve it; the options are those of `rust2bils serve`
./x test              run every test, the browser ones included
./x lint              run the formatters, linters and type checker
./x dist              write the static site to dist/
./x package           write one archive of the program and the site to target/
./x bench             measure speed and size
./x fuzz TARGET [S]   fuzz a target of tests/fuzz for S seconds (default 60)
END
}

tools="${RUST2BILS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/rust2bils-tools}"
export PATH="$tools/bin:$tools/conda/bin:$PATH"
wasm=wasm32-unknown-unknown

has() { command -v "$1" >/dev/null; }
fail() { echo "error: $*" >&2 && exit 1; }

# Installs a program with the system's package manager: its name, then its Debian package if that differs.
need_program() {
  if has "$1"; then return; fi
  echo "Installing $1" >&2
  if has apt-get; then
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -qqy "${2:-$1}"
  elif has brew; then
    brew install "$1"
  else
    fail "install $1, and run this again"
  fi
}

need_rust() {
  if [ -d "$(rustc --print target-libdir --target $wasm 2>/dev/null)" ]; then return; fi
  if has micromamba; then
    micromamba create -qy -p "$tools/conda" -c conda-forge \
      rust=1.96.0 rust-std-$wasm=1.96.0 trunk=0.21.14 binaryen=121
    hash -r
  elif has rustup; then
    rustup target add $wasm
  else
    fail "install Rust from https://rustup.rs, and run this again"
  fi
}

need_node() {
  has npm || fail "install Node.js 20 or later, and run this again"
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

# These tools are quick enough unoptimised, and build in half the time.
cargo_install() { cargo install --root "$tools" --debug --config profile.dev.debug=false "$@"; }

need_trunk() {
  has trunk || cargo_install trunk --version 0.21.14 --locked
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    cargo_install wasm-bindgen-cli --version "$version" --bin wasm-bindgen
}

need_browsers() {
  has google-chrome || need_program chromium
  has firefox || need_program firefox-esr
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v google-chrome)}
  FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox)}
  export CHROMIUM FIREFOX
}

dist() {
  need_rust
  need_node
  need_trunk
  trunk build --release --skip-version-check
}

release() { cargo build --release --package rust2bils; }

task=${1:-help}
shift || true
case $task in
  serve)
    need_program z3
    dist
    cargo run --release --package rust2bils -- serve --dist dist "$@"
    ;;
  test)
    need_program z3
    need_browsers
    dist
    cargo test --workspace
    npx playwright test --config tests/browser
    ;;
  lint)
    need_rust
    need_node
    cargo fmt --all --check
    cargo clippy --workspace --all-targets -- --deny warnings
    cargo clippy --package app --package worker --target $wasm -- --deny warnings
    npx biome ci --error-on-warnings
    npx tsc
    ;;
  dist) dist ;;
  package)
    dist
    release
    name="rust2bils-$(rustc --print host-tuple)"
    rm -rf "target/$name" && mkdir "target/$name"
    cp -R target/release/rust2bils dist LICENSE README.md docs "target/$name"
    tar -czf "target/$name.tar.gz" -C target "$name"
    echo "target/$name.tar.gz"
    ;;
  bench)
    need_program z3
    need_browsers
    dist
    release
    cargo bench --package rust2bils
    npx playwright test --config tests/browser/bench
    ;;
  fuzz)
    has cargo-fuzz || cargo_install cargo-fuzz --locked
    target=${1:?name a target}
    mkdir -p "tests/fuzz/corpus/$target"
    # Under `cfg(fuzzing)` proc-macro2 keeps no spans.
    cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none --no-cfg-fuzzing "$target" "tests/fuzz/corpus/$target" \
      tests/fuzz/seeds static/examples -- -max_total_time="${2:-60}" -timeout=10
    ;;
  help | --help | -h) usage ;;
  *) usage >&2 && exit 2 ;;
esac
