#!/usr/bin/env bash
# Makes dist/ and lib/ from the WebAssembly in www/generated. After a change to www alone, this is all it takes.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh
# Under any other value, Vite takes the libraries' development builds.
export NODE_ENV=production

install_npm_packages .
node scripts/pack-mnist.js

vite build --logLevel warn --config vite.portable.config.ts
vite build --logLevel warn
vite build --logLevel warn --config vite.package.config.ts --ssr
node lib/cli.js build www/lessons/*.md --to site --out dist

# The rest is for the package, which needs every build.
has_every_build || exit 0
vite build --logLevel warn --config vite.package.config.ts
tsc -p tsconfig.package.json
for kind in "${KINDS[@]}"; do
  mkdir -p "lib/types/generated/$kind"
  # Only the workers dispose of anything, and a user's project may not know the symbol.
  grep -v Symbol.dispose "www/generated/$kind/foldlab.d.ts" >"lib/types/generated/$kind/foldlab.d.ts"
done
# Node's way of resolving types wants the extension that a bundler's leaves out.
find lib/types -name '*.d.ts' -exec sed -E -i.bare 's/(from |import\()"(\.[^"]*)"/\1"\2.js"/g' {} +
find lib/types -name '*.bare' -delete
