#!/usr/bin/env bash
# npm runs this before it packs foldlab, and when another project installs it from git. Both need a build.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

# It also runs this after installing the checkout's own packages, which is no time for a build of many minutes.
if [[ ${npm_command:-} != pack && ${npm_command:-} != publish && ${npm_config_local_prefix:-} -ef . ]]; then
  [ ! -x node_modules/.bin/vite ] || mark_current node_modules/.installed package-lock.json
  exit
fi

# The flags of the user's own npm command, which npm hands down, are not meant for the build's.
unset npm_config_dry_run npm_config_global npm_config_location npm_config_prefix npm_config_json
# Standard output is npm's, and scripts read the tarball's name from it.
./build.sh >&2
