ACLOCAL_AMFLAGS = -I build-aux/m4

AM_CPPFLAGS = -include config.h -I$(srcdir)/include -I$(srcdir)/src $(LIBRARY_CFLAGS) \
	$(LIBARCHIVE_CFLAGS)
AM_CFLAGS = -std=c11 -fvisibility=hidden $(WARNINGS)

include_HEADERS = include/hashlife.h
pkgconfig_DATA = hashlife.pc
EXTRA_DIST = README.md COPYING bootstrap doc
BUILT_SOURCES =
CLEANFILES = $(BUILT_SOURCES)

# The library. The tests link its insides, which the installed library hides.
noinst_LTLIBRARIES = libinsides.la
libinsides_la_LIBADD = $(LIBRARY_LIBS)
libinsides_la_SOURCES =

lib_LTLIBRARIES = libhashlife.la
libhashlife_la_SOURCES =
libhashlife_la_LIBADD = libinsides.la
libhashlife_la_LDFLAGS = -version-info 0:0:0 -no-undefined

include src/base/base.am
include src/rules/rules.am
include src/game/game.am
include src/engine3d/engine3d.am
include src/engine/engine.am
include src/formats/formats.am
include src/proof/proof.am
include src/analysis/analysis.am
include src/api/api.am
include src/program/program.am
include src/python/python.am
include tests/tests.am
