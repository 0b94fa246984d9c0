#!/bin/sh
# Installs into an empty folder, and runs the program and the example from there.
set -eu
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
examples=$(cd "${srcdir:-..}/doc/examples" && pwd)
MAKEFLAGS='' ${MAKE:-make} -s install DESTDIR="$root"
cd "$root"
"$(find "$root" -path '*/bin/hashlife')" growth gosper-gun | grep 'as t/6'
test -s "$(find "$root" -name hashlife.1)"
test -s "$(find "$root" -path '*/completions/hashlife')"

shared=$(find "$root" -name libhashlife.so)
LD_LIBRARY_PATH=$(dirname "$shared")
export LD_LIBRARY_PATH
test -f "$LD_LIBRARY_PATH/libhashlife.a"
flags=$(PKG_CONFIG_PATH="$LD_LIBRARY_PATH/pkgconfig" pkg-config --define-prefix --cflags --libs hashlife)
# shellcheck disable=SC2086
$CC $CFLAGS -o population "$examples/population.c" $flags
test "$(./population gosper-gun 3e30)" = 500000000000000000000000000036

# The library shows its public functions alone, and neither prints nor exits.
if nm -D --defined-only "$shared" | grep ' T ' | grep -v ' hashlife_'; then exit 1; fi
if nm -D --undefined-only "$shared" | grep -Ew 'exit|abort|stdout|stderr|printf|puts'; then exit 1; fi
