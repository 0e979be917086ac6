#!/usr/bin/env bash
# Makes dist/ and lib/ from the WebAssembly in www/generated. After a change to www alone, this is all it takes.
set -euo pipefail
cd "$(dirname "$0")/.."

npx vite build --logLevel warn --config vite.portable.config.ts
npx vite build --logLevel warn
npx vite build --logLevel warn --ssr
node lib/cli.js build www/lessons/*.md --to site --out dist

npx tsc -p tsconfig.package.json
for kind in cpu course; do
  mkdir -p lib/types/generated/$kind
  # Only the workers dispose of anything, and a user's project may not know the symbol.
  grep -v Symbol.dispose www/generated/$kind/foldlab.d.ts >lib/types/generated/$kind/foldlab.d.ts
done
# Node's way of resolving types wants the extension that a bundler's leaves out.
find lib/types -name '*.d.ts' -exec sed -E -i.bare 's/(from |import\()"(\.[^"]*)"/\1"\2.js"/g' {} +
find lib/types -name '*.bare' -delete
