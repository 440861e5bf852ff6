#!/bin/sh
# Drives the real DSH, Claude Code and Codex against a scripted model. See docs/agents.md.
#
#   integrations/e2e/run.sh [AGENTS_FOLDER [loop|steps]]
#
# The agents are installed from npm into the folder, unless they are there already. They run with a
# scratch home, an empty environment and no network but loopback. Needs Linux, git and Node 22.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
mkdir -p "${1:-$root/target/agents}"
agents=$(cd "${1:-$root/target/agents}" && pwd)

if [ "$(node -p 'parseInt(process.versions.node)')" -lt 22 ]; then
  echo "DSH needs Node 22 or later" >&2
  exit 2
fi
if [ ! -x "$agents/node_modules/.bin/dsh" ]; then
  cp "$here/agents.package.json" "$agents/package.json"
  (cd "$agents" && npx --yes pnpm@10 install --config.node-linker=hoisted)
fi
"$root/skillopt" --version

path=$agents/node_modules/.bin:$(dirname "$(command -v node)"):$(dirname "$(command -v java)"):/usr/bin:/bin
[ "$(id -u)" = 0 ] || as_root=--map-root-user
for part in ${2:-loop steps}; do
  work=$(mktemp -d)
  if PATH=$PATH:/usr/sbin:/sbin unshare --net ${as_root-} sh -c 'ip link set lo up && exec "$@"' - \
    env -i PATH="$path" HOME="$work" node --test-reporter=spec "$here/$part.mjs"; then
    rm -rf "$work"
  else
    echo "The scratch home is kept in $work" >&2
    exit 1
  fi
done
