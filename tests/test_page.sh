#!/bin/sh
# Tests the viewer's page in Chromium.
set -eu
folder=${srcdir:-..}/tests/viewer
if [ ! -d "$folder/node_modules" ] || ! command -v "${CHROMIUM:-chromium}" >/dev/null; then
    echo "SKIP: this needs chromium, and 'npm ci --prefix tests/viewer'"
    exit 77
fi
exec node "$folder/page.test.js"
