#!/usr/bin/env bash
# fuzz/run.sh [TARGET...]    runs each fuzzer in turn, for $MINUTES (10), and fails if one finds a fault
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

seconds=$((60 * ${MINUTES:-10}))

# fuzz TARGET LONGEST_INPUT
fuzz() {
  local work=$CACHE/fuzz/$1 patterns
  command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz --locked --debug --root "$CACHE/tools"
  # The versions that the crate itself is built with.
  cp Cargo.lock fuzz/
  cargo fuzz build --sanitizer none --debug-assertions --codegen-units 16 --target-dir "$CACHE/fuzz/target" "$1"
  rm -rf "$work/found"
  mkdir -p "$work/corpus" "$work/found"
  patterns=$(sed -n "s/^$1: //p" fuzz/seeds.txt)
  # shellcheck disable=SC2086 # The patterns are to be expanded.
  cp $patterns "$work/corpus"
  # The stack is WebAssembly's, 1 MB. Forking lets the search go on past a fault.
  (
    ulimit -s 1024
    nice -n 5 "$CACHE"/fuzz/target/*/release/"$1" "$work/corpus" -artifact_prefix="$work/found/" \
      -dict="fuzz/words/$1.dict" -max_len="$2" -max_total_time="$seconds" -timeout=20 -rss_limit_mb=2048 \
      -entropic_scale_per_exec_time=1 -fork=1 -ignore_crashes=1
  ) || true
  [ -z "$(find "$work/found" -type f ! -name 'slow-*')" ] || fail "The inputs at fault are in $work/found."
}

[ $# -gt 0 ] || set -- settings lessons codes tables links
for target in "$@"; do
  step "Fuzzing $target"
  case $target in
    settings | codes | tables) fuzz "$target" 2048 ;;
    lessons) fuzz lessons 4096 ;;
    links) FUZZ_SECONDS=$seconds nice -n 5 npx vitest run tests/node/link-fuzzing.test.ts ;;
    *) fail "usage: fuzz/run.sh [settings | lessons | codes | tables | links]..." ;;
  esac
done
