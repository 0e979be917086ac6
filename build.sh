#!/usr/bin/env bash
# ./build.sh          builds the site in dist/ and the npm package
# ./build.sh serve    builds, then serves dist/ on 127.0.0.1 at $PORT (8080)
# ./build.sh test     linters, type checker and every test
# ./build.sh bench    the benchmarks; see benches/README.md for their sections
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

# Cargo keeps one build of the crate at a time, and there are three. So each is kept here, by its sources.
wasm() {
  local kind=$1 kept=$CACHE/wasm/$1 sources=(build.sh Cargo.toml Cargo.lock .cargo/config.toml) file
  while IFS= read -r file; do sources+=("$file"); done < <(find src -type f | LC_ALL=C sort)
  if ! is_current "$kept.built" "${sources[@]}"; then
    step "Building the $kind WebAssembly"
    rm -rf "$kept" "$kept.built"
    cargo build --locked --release --target "$WASM" --features "$kind"
    wasm-bindgen --target web --omit-default-module-path --remove-name-section --out-dir "$kept" \
      "$CARGO_TARGET_DIR/$WASM/release/foldlab.wasm"
    # On the GPU build, wasm-opt takes minutes and saves nothing once gzipped.
    [ "$kind" = gpu ] || npx wasm-opt -Os "$kept/foldlab_bg.wasm" -o "$kept/foldlab_bg.wasm"
    mark_current "$kept.built" "${sources[@]}"
  fi
  mkdir -p www/generated
  cp -R "$kept" www/generated/
}

build() {
  install_build_tools
  wasm cpu
  wasm course
  wasm gpu
  step "Bundling the site and the package"
  node scripts/pack-mnist.js
  scripts/bundle.sh
}

lint() {
  step "Linting"
  cargo fmt --check
  cargo clippy --locked --all-targets --features autodiff,course -- -D warnings
  cargo clippy --locked --target "$WASM" --features cpu,gpu,course -- -D warnings
  npx biome ci --error-on-warnings
  npx tsc
  ruff check
  ruff format --check
  shellcheck -x build.sh scripts/*.sh .ci/run
}

case ${1:-build} in
  build)
    build
    ;;
  serve)
    build
    exec node lib/cli.js serve dist
    ;;
  test)
    build
    install_test_tools
    lint
    step "Testing"
    cargo test --locked --features autodiff,course
    npx vitest run
    ;;
  bench)
    build
    install_bench_tools
    node benches/run.js "${@:2}"
    ;;
  *)
    echo "usage: ./build.sh [serve | test | bench]" >&2
    exit 2
    ;;
esac
