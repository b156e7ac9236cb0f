#!/bin/sh
# Copy the page's libraries from app/node_modules into the package. Run it after changing their versions in package.json.
set -eu
cd "$(dirname "$0")/../app/node_modules"
vendor=../honestone_app/explorer/vendor

# A browser cannot resolve a bare name without an import map, and the page's policy allows no inline script.
copy() { sed -e 's|from"preact"|from"./preact.js"|' -e '/^\/\/# sourceMappingURL/d' "$1" >"$vendor/$2"; }

copy preact/dist/preact.mjs preact.js
copy preact/hooks/dist/hooks.mjs hooks.js
copy htm/dist/htm.mjs htm.js
copy d3/dist/d3.min.js d3.js
for library in preact htm d3; do cp $library/LICENSE "$vendor/$library.LICENSE"; done
