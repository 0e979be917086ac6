#!/usr/bin/env bash
# Puts the four WebAssembly builds in www/generated. Cargo keeps one build of the crate at a time, so each is kept
# in the cache, by its sources. This script is one of them.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

sources=(scripts/wasm.sh Cargo.toml Cargo.lock .cargo/config.toml)
while IFS= read -r file; do sources+=("$file"); done < <(find src -type f | LC_ALL=C sort)

# Less inlining and unrolling take a tenth off the download. opt-level=s would take little more, and trains 13 times as slowly.
SMALLER=(-C "llvm-args=-inline-threshold=10 -inlinehint-threshold=75 -unroll-peel-max-count=0 -unroll-runtime=false")

for kind in cpu course gpu; do
  kept=$CACHE/wasm/$kind
  if ! is_current "$kept.built" "${sources[@]}"; then
    install_wasm_tools
    claim_target_folder
    step "Building the $kind WebAssembly"
    rm -rf "$kept" "$kept.built"
    cargo rustc --lib --locked --release --target "$WASM" --features "$kind" -- "${SMALLER[@]}"
    wasm-bindgen --target web --omit-default-module-path --remove-name-section --out-dir "$kept" \
      "$CARGO_TARGET_DIR/$WASM/release/foldlab.wasm"
    # On the GPU build, wasm-opt takes minutes and saves nothing once gzipped.
    [ "$kind" = gpu ] || wasm-opt -Os --one-caller-inline-max-function-size=20 "$kept/foldlab_bg.wasm" -o "$kept/foldlab_bg.wasm"
    mark_current "$kept.built" "${sources[@]}"
  fi
  mkdir -p www/generated
  cp -R "$kept" www/generated/
done

kept=$CACHE/wasm/decoder
sources=(scripts/wasm.sh Cargo.toml Cargo.lock .cargo/config.toml src/limits.rs decoder/Cargo.toml decoder/src/*.rs)
if ! is_current "$kept.built" "${sources[@]}"; then
  install_wasm_tools
  claim_target_folder
  step "Building the decoder's WebAssembly"
  rm -rf "$kept" "$kept.built"
  cargo build --locked --profile small --target "$WASM" --package foldlab-decoder
  wasm-bindgen --target web --omit-default-module-path --remove-name-section --out-name foldlab --out-dir "$kept" \
    "$CARGO_TARGET_DIR/$WASM/small/foldlab_decoder.wasm"
  wasm-opt -Os "$kept/foldlab_bg.wasm" -o "$kept/foldlab_bg.wasm"
  mark_current "$kept.built" "${sources[@]}"
fi
cp -R "$kept" www/generated/
