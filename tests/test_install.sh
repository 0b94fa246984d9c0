#!/bin/sh
# Installs into an empty folder, and builds a user's program against that through pkg-config.
set -eu
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
MAKEFLAGS='' ${MAKE:-make} -s install DESTDIR="$root"

cat > "$root/user.c" <<'END'
#include <hashlife.h>
int main(int count, char **words) {
    hashlife_universe *universe = hashlife_universe_new();
    hashlife_pattern *pattern = NULL;
    const char *population = NULL;
    if (count != 2 || hashlife_load(universe, words[1], NULL, &pattern) ||
        hashlife_advance_to(pattern, "3e9", &pattern) || hashlife_population(pattern, &population))
        return 1;
    puts(population);
    hashlife_universe_free(universe);
}
END
shared=$(find "$root" -name libhashlife.so)
folder=$(dirname "$shared")
flags=$(PKG_CONFIG_PATH="$folder/pkgconfig" pkg-config --define-prefix --cflags --libs hashlife)
# shellcheck disable=SC2086
$CC $CFLAGS -o "$root/user" "$root/user.c" $flags
test "$(LD_LIBRARY_PATH=$folder "$root/user" "$(find "$root" -name gosper-gun.rle)")" = 500000036
test -f "$folder/libhashlife.a"

# The library shows its public functions alone, and neither prints nor exits.
if nm -D --defined-only "$shared" | grep ' T ' | grep -v ' hashlife_'; then exit 1; fi
if nm -D --undefined-only "$shared" | grep -Ew 'exit|abort|stdout|stderr|printf|puts'; then exit 1; fi
