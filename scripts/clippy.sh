#!/usr/bin/env bash
# Cargo runs this in place of rustc. It compiles the crates whose names match $LINTED with Clippy.
# `cargo clippy` would first check every dependency, which for Burn takes minutes, though they are compiled already.
if [[ ${CARGO_PKG_NAME:-} =~ $LINTED ]]; then
  exec clippy-driver "$@" --deny warnings
fi
exec "$@"
