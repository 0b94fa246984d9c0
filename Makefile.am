ACLOCAL_AMFLAGS = -I build-aux/m4

AM_CPPFLAGS = -include config.h -I$(srcdir)/include -I$(srcdir)/src $(LIBRARY_CFLAGS)
AM_CFLAGS = -std=c11 -fvisibility=hidden $(WARNINGS)

include_HEADERS = include/hashlife.h
pkgconfig_DATA = hashlife.pc
EXTRA_DIST = README.md bootstrap doc

# The library. The tests link its insides, which the installed library hides.
noinst_LTLIBRARIES = libinsides.la
libinsides_la_LIBADD = $(LIBRARY_LIBS)
libinsides_la_SOURCES = \
	src/base/context.c src/base/context.h src/base/machine.c src/base/machine.h \
	src/base/map.h src/base/memory.c src/base/memory.h src/base/number.c src/base/number.h \
	src/base/output_file.c src/base/output_file.h src/base/region.c src/base/region.h \
	src/rule/rule.c src/rule/rule.h \
	src/kernel/advance.h src/kernel/block.h src/kernel/kernel.h src/kernel/leaf.h \
	src/kernel/life.h src/kernel/plain.c src/kernel/select.c src/kernel/vector.h \
	src/engine/canvas.c src/engine/canvas.h src/engine/collect.c src/engine/collect.h \
	src/engine/engine.c src/engine/engine.h src/engine/lookup.c src/engine/measure.c \
	src/engine/measure.h src/engine/node.h src/engine/outline.c src/engine/outline.h \
	src/engine/scan.c src/engine/scan.h src/engine/step.c src/engine/step.h \
	src/engine/store.c src/engine/store.h src/engine/table.h src/engine/tree.c \
	src/engine/tree.h \
	src/format/format.h src/format/macrocell_read.c src/format/macrocell_write.c \
	src/format/read.c src/format/reader.c src/format/reader.h src/format/rle.h \
	src/format/rle_header.c src/format/rle_read.c src/format/rle_write.c src/format/sink.c \
	src/format/sink.h src/format/source.c src/format/source.h src/format/write.c \
	src/format/writer.h \
	src/api/files.c src/api/handles.h src/api/inspect.c src/api/pattern.c src/api/universe.c

# Only these files are compiled for more than the architecture's baseline.
if HAVE_AVX2
noinst_LTLIBRARIES += libavx2.la
libavx2_la_SOURCES = src/kernel/avx2.c
libavx2_la_CFLAGS = $(AM_CFLAGS) -mavx2
libinsides_la_LIBADD += libavx2.la
endif
if HAVE_AVX512
noinst_LTLIBRARIES += libavx512.la
libavx512_la_SOURCES = src/kernel/avx512.c
libavx512_la_CFLAGS = $(AM_CFLAGS) -mavx512f
libinsides_la_LIBADD += libavx512.la
endif

lib_LTLIBRARIES = libhashlife.la
libhashlife_la_SOURCES =
libhashlife_la_LIBADD = libinsides.la
libhashlife_la_LDFLAGS = -version-info 0:0:0 -no-undefined

# The program. It takes the library in statically, so it starts at once and runs where it was built.
bin_PROGRAMS = hashlife
hashlife_CFLAGS = $(AM_CFLAGS) $(JANSSON_CFLAGS) $(JEMALLOC_CFLAGS)
hashlife_LDFLAGS = -static
hashlife_LDADD = libhashlife.la $(JANSSON_LIBS) $(JEMALLOC_LIBS)
hashlife_SOURCES = \
	src/cli/commands.h src/cli/help.c src/cli/main.c src/cli/monitor.c src/cli/monitor.h \
	src/cli/options.c src/cli/options.h src/cli/print.c src/cli/print.h src/cli/run.c \
	src/cli/session.c src/cli/session.h src/cli/tables.c

patternsdir = $(pkgdatadir)/patterns
dist_patterns_DATA = \
	patterns/acorn.rle patterns/beacon.rle patterns/beehive.rle patterns/blinker.rle \
	patterns/block.rle patterns/boat.rle patterns/breeder.rle patterns/copperhead.rle \
	patterns/diehard.rle patterns/eater.rle patterns/glider.rle patterns/gosper-gun.rle \
	patterns/hwss.rle patterns/loaf.rle patterns/lwss.rle patterns/mwss.rle \
	patterns/pentadecathlon.rle patterns/puffer-train.rle patterns/pulsar.rle \
	patterns/queen-bee-shuttle.rle patterns/r-pentomino.rle patterns/sawtooth.rle \
	patterns/snark.rle patterns/space-rake.rle patterns/spacefiller.rle \
	patterns/switch-engine.rle patterns/toad.rle

include tests/tests.am
