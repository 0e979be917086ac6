#!/usr/bin/env bash
# Makes dist/ and lib/ from the WebAssembly in www/generated. After a change to www alone, this is all it takes.
set -euo pipefail
cd "$(dirname "$0")/.."

npx vite build --logLevel warn --config vite.portable.config.ts
npx vite build --logLevel warn
npx vite build --logLevel warn --ssr
node lib/cli.js build www/lessons/*.md --to site --out dist
