#!/usr/bin/env bash
# ./build.sh          builds the site in dist/ and the npm package
# ./build.sh serve    builds, then serves dist/ on 127.0.0.1 at $PORT (8080); takes --host and --port
# ./build.sh test     linters, type checker and every test
# ./build.sh bench    the benchmarks; see benches/README.md for their sections
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

build() {
  check_rust_and_node
  install_npm_packages .
  scripts/wasm.sh
  step "Bundling the site and the package"
  node scripts/pack-mnist.js
  scripts/bundle.sh
}

lint() {
  step "Linting"
  cargo fmt --all --check
  rustfmt --check --edition 2024 fuzz/targets/*.rs
  cargo clippy --locked --all-targets --features autodiff,course -- -D warnings
  cargo clippy --locked --target "$WASM" --features cpu,gpu,course -- -D warnings
  cargo clippy --locked --target "$WASM" --package foldlab-decoder -- -D warnings
  biome ci --error-on-warnings
  tsc
  ruff check
  ruff format --check
  shellcheck -x build.sh scripts/*.sh fuzz/run.sh .ci/run
  actionlint .github/workflows/*.yml
}

case ${1:-build} in
  build)
    build
    ;;
  serve)
    build
    exec node lib/cli.js serve dist "${@:2}"
    ;;
  test)
    # What cannot be installed is known before the long build.
    check_rust_and_node
    install_test_tools
    build
    claim_target_folder
    lint
    step "Testing"
    cargo test --locked --features autodiff,course
    vitest run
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
