ACLOCAL_AMFLAGS = -I build-aux/m4

AM_CPPFLAGS = -include config.h -I$(srcdir)/include -I$(srcdir)/src $(LIBRARY_CFLAGS) \
	$(LIBARCHIVE_CFLAGS)
AM_CFLAGS = -std=c11 -fvisibility=hidden $(WARNINGS)

include_HEADERS = include/hashlife.h
pkgconfig_DATA = hashlife.pc
EXTRA_DIST = README.md COPYING bootstrap doc

# The library. The tests link its insides, which the installed library hides.
noinst_LTLIBRARIES = libinsides.la
libinsides_la_LIBADD = $(LIBRARY_LIBS)
libinsides_la_SOURCES = \
	src/base/budget.h src/base/call.h src/base/check.h src/base/context.h src/base/failure.c \
	src/base/lists.c src/base/lists.h src/base/load.h src/base/lock.c src/base/lock.h \
	src/base/machine.c src/base/machine.h src/base/macros.h src/base/map.h src/base/memory.c \
	src/base/memory.h src/base/number.c src/base/number.h src/base/operand.c src/base/operand.h \
	src/base/output_file.c src/base/output_file.h src/base/path.c src/base/path.h src/base/poll.c \
	src/base/progress.h src/base/random.h src/base/region.c src/base/region.h src/base/source.c \
	src/base/source.h src/base/team.c src/base/team.h src/base/text.c src/base/text.h \
	src/base/wrapping.c src/base/wrapping.h src/rule/built_in.c src/rule/built_in.h \
	src/rule/matching.c src/rule/matching.h \
	src/rule/birth_survival.c src/rule/diagram.c src/rule/diagram.h src/rule/file.c \
	src/rule/file.h src/rule/grid.c src/rule/names.c src/rule/parse.c src/rule/parts.c \
	src/rule/parts.h src/rule/rule.h src/rule/shapes.c src/rule/shapes.h src/rule/symmetry.c \
	src/verify/board.c src/verify/board.h src/verify/bounds.c src/verify/certificate.h \
	src/verify/check.c src/verify/claim.c src/verify/claim.h src/verify/class.c \
	src/verify/components.c src/verify/cone.c src/verify/cone.h src/verify/cycle.c \
	src/verify/descent.c src/verify/descent.h src/verify/digits.c src/verify/digits.h \
	src/verify/flat.c src/verify/law.c src/verify/law.h src/verify/lines.c src/verify/lines.h \
	src/verify/patch.c src/verify/patch.h src/verify/powers.c src/verify/proof.c src/verify/read.c \
	src/verify/read_method.c src/verify/recurrence.c src/verify/recurrence.h \
	src/verify/separation.c src/verify/shapes.c src/verify/shapes.h src/verify/squares.c \
	src/verify/squares.h src/verify/substitution.c src/verify/sum.c src/verify/track.c \
	src/verify/track.h src/verify/trough.c \
	src/rulefile/gather.c src/rulefile/gather.h src/rulefile/looks.c src/rulefile/looks.h \
	src/rulefile/text.c src/rulefile/text.h src/rulefile/expand.c src/rulefile/expand.h \
	src/rulefile/folders.c src/rulefile/folders.h src/rulefile/neighbourhood.c \
	src/rulefile/neighbourhood.h src/rulefile/definition.c src/rulefile/definition.h src/rulefile/section.c \
	src/rulefile/section.h src/rulefile/shelf.c src/rulefile/shelf.h src/rulefile/table.c \
	src/rulefile/tree.c \
	src/kernel/advance.h src/kernel/block.h src/kernel/cells.c src/kernel/cells.h \
	src/kernel/choices.c src/kernel/choices.h \
	src/kernel/circuit.c src/kernel/circuit.h src/kernel/compile.c src/kernel/compile.h \
	src/kernel/flat.c src/kernel/flat.h src/kernel/gang.h src/kernel/interpret.h \
	src/kernel/kernel.h src/kernel/leaf.h src/kernel/life.h src/kernel/lower.c src/kernel/lower.h \
	src/kernel/native.c src/kernel/native.h src/kernel/patches.c src/kernel/patches.h \
	src/kernel/plain.c src/kernel/program.c src/kernel/program.h src/kernel/quarters.h \
	src/kernel/rows.h src/kernel/select.c src/kernel/sort.h src/kernel/strips.h \
	src/kernel/vector.h \
	src/pool/pool.c src/pool/pool.h src/pool/table.h \
	src/space/cells.h src/space/collect.c src/space/collect.h src/space/kernel.c \
	src/space/kernel.h src/space/measure.c src/space/measure.h src/space/picture.c \
	src/space/picture.h src/space/repeat.c src/space/repeat.h src/space/rule.c src/space/rule.h \
	src/space/scan.c src/space/sketch.c src/space/space.c src/space/space.h src/space/step.c \
	src/space/step.h \
	src/store/audit.c src/store/audit.h src/store/collect.c src/store/collect.h src/store/engine.c \
	src/store/engine.h src/store/held.h src/store/litter.c src/store/litter.h src/store/lookup.c \
	src/store/mark.c src/store/mark.h src/store/node.h src/store/pools.c src/store/rank.c \
	src/store/rank.h src/store/sample.c src/store/sample.h src/store/store.h \
	src/geometry/array.c src/geometry/array.h src/geometry/canvas.c src/geometry/canvas.h \
	src/geometry/cells.c src/geometry/cells.h src/geometry/combine.c src/geometry/copy.c \
	src/geometry/fine.c src/geometry/fine.h \
	src/geometry/locate.c src/geometry/locate.h src/geometry/measure.c src/geometry/measure.h \
	src/geometry/outline.c src/geometry/outline.h src/geometry/scan.c src/geometry/scan.h \
	src/geometry/transform.c src/geometry/tree.c src/geometry/tree.h \
	src/step/jump.h src/step/parallel.c src/step/parallel.h src/step/step.c src/step/step.h \
	src/step/stepper.c src/step/stepper.h src/step/unfold.c src/step/unfold.h \
	src/grid/cover.c src/grid/cover.h src/grid/fit.c src/grid/fit.h src/grid/walled.c \
	src/grid/walled.h src/grid/wrapped.c src/grid/wrapped.h \
	src/streamlife/bands.c src/streamlife/bands.h src/streamlife/lanes.c src/streamlife/lanes.h \
	src/streamlife/marks.h src/streamlife/pairs.c src/streamlife/pairs.h src/streamlife/streams.c \
	src/streamlife/streams.h \
	src/advance/advance.c src/advance/advance.h src/advance/gait.c src/advance/gait.h \
	src/advance/grain.c src/advance/grain.h \
	src/advance/legs.c src/advance/legs.h src/advance/method.c src/advance/method.h \
	src/advance/policy.c src/advance/policy.h src/advance/route.c src/advance/route.h \
	src/advance/solid.c src/advance/solid.h src/advance/strides.c src/advance/strides.h \
	src/advance/tiles.c src/advance/tiles.h src/advance/waypoints.h \
	src/format/apgcode.c src/format/archive.c src/format/archive.h src/format/description.h \
	src/format/detect.c src/format/digits.c src/format/format.h src/format/inline.c \
	src/format/life_read.c src/format/life_write.c src/format/macrocell_read.c \
	src/format/macrocell_write.c src/format/matrix_read.c src/format/mcell_read.c \
	src/format/own_rule.c src/format/own_rule.h src/format/plaintext_read.c \
	src/format/plaintext_write.c src/format/read.c src/format/reader.c src/format/reader.h \
	src/format/reader_rule.c src/format/rle.h src/format/rle3_read.c src/format/rle3_write.c \
	src/format/rle_header.c src/format/rle_read.c src/format/rle_write.c src/format/sink.c \
	src/format/sink.h src/format/soup.c src/format/soup.h src/format/soup_read.c \
	src/format/write.c src/format/writer.c src/format/writer.h src/format/zip.c src/format/zip.h \
	src/analysis/clip.c src/analysis/clip.h src/analysis/curve.c src/analysis/curve.h \
	src/analysis/history.c src/analysis/history.h src/analysis/mosaic.c src/analysis/mosaic.h \
	src/analysis/raster.c src/analysis/raster.h src/analysis/scene.c src/analysis/scene.h \
	src/analysis/schedule.c src/analysis/schedule.h src/analysis/solid_curve.c \
	src/analysis/summary.c src/analysis/summary.h \
	src/periodic/fingerprint.c src/periodic/fingerprint.h src/periodic/period.c \
	src/periodic/period.h src/periodic/reduce.c src/periodic/repeat.c src/periodic/repeat.h \
	src/growth/clusters.c src/growth/clusters.h src/growth/draft.c src/growth/draft.h \
	src/growth/findings.c src/growth/findings.h src/growth/flat.c src/growth/flat.h \
	src/growth/gaps.c src/growth/gaps.h src/growth/growth.c src/growth/growth.h src/growth/guess.c \
	src/growth/guess.h src/growth/indexing.c src/growth/indexing.h src/growth/labels.c \
	src/growth/labels.h src/growth/merge.c src/growth/parts.c src/growth/parts.h \
	src/growth/rhythm.c src/growth/rhythm.h src/growth/sampler.c src/growth/sampler.h \
	src/growth/seed.c src/growth/seed.h src/growth/separate.c src/growth/separate.h \
	src/growth/substitution.c src/growth/substitution.h src/growth/tile_rule.c \
	src/growth/tile_rule.h src/growth/trend.c src/growth/trend.h src/growth/troughs.c \
	src/growth/troughs.h \
	src/theorem/form.c src/theorem/form.h src/theorem/theorem.c src/theorem/theorem.h \
	src/theorem/weights.c src/theorem/weights.h \
	src/identify/apgcode.c src/identify/apgcode.h src/identify/bulk.c src/identify/census.c \
	src/identify/census.h src/identify/emitters.c src/identify/ending.c src/identify/hubs.c \
	src/identify/hubs.h src/identify/identify.c src/identify/identity.c src/identify/identity.h \
	src/identify/names.c src/identify/objects.c src/identify/phases.c src/identify/phases.h \
	src/identify/probe.c src/identify/probe.h src/identify/replicator.c \
	src/question/fence.c src/question/fence.h src/question/forecast.c src/question/forecast.h \
	src/question/goal.h src/question/quiet.c src/question/quiet.h src/question/range.c \
	src/question/range.h src/question/until.c src/question/until.h \
	src/survey/ash.c src/survey/ash.h src/survey/survey.c src/survey/survey.h src/survey/totals.c \
	src/survey/totals.h \
	src/inverse/clauses.c src/inverse/clauses.h src/inverse/dimacs.c src/inverse/evidence.c \
	src/inverse/evidence.h src/inverse/fit.c src/inverse/formula.c src/inverse/formula.h \
	src/inverse/predecessor.c src/inverse/predecessor.h \
	src/game/computer.c src/game/computer.h src/game/notation.c src/game/notation.h \
	src/game/position.c src/game/position.h \
	src/api/advance.c src/api/arrays.c src/api/build.c src/api/checkpoint.c src/api/compare.c \
	src/api/enter.c src/api/files.c src/api/game.c src/api/growth.c src/api/handles.h \
	src/api/identify.c src/api/identify_solid.c src/api/identify_solid.h src/api/inspect.c \
	src/api/inverse.c src/api/long_run.c src/api/operand.c src/api/pattern.c src/api/questions.c \
	src/api/rectangles.c src/api/rules.c src/api/solids.c src/api/surveys.c \
	src/api/universe.c src/api/verdict.c \
	src/api/verdict.h src/api/views.c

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
if PROGRAM
bin_PROGRAMS = hashlife
endif
hashlife_CFLAGS = $(AM_CFLAGS) $(JANSSON_CFLAGS) $(JEMALLOC_CFLAGS) $(CAIRO_CFLAGS) $(LIBPNG_CFLAGS) \
	$(LIBMICROHTTPD_CFLAGS)
hashlife_LDFLAGS = -static
hashlife_LDADD = libhashlife.la $(JANSSON_LIBS) $(JEMALLOC_LIBS) $(LIBPNG_LIBS) $(GIFLIB_LIBS) \
	$(CADICAL_LIBS) -lm
hashlife_SOURCES = \
	src/cli/board.c src/cli/board.h src/cli/chart.c src/cli/chart.h src/cli/collisions.c \
	src/cli/collisions.h src/cli/curve_plot.c src/cli/dips.c src/cli/dips.h src/cli/explain.c \
	src/cli/explain.h src/cli/framing.c src/cli/framing.h src/cli/growth_plot.c \
	src/cli/growth_plot.h src/cli/identity.c src/cli/identity.h src/cli/long_run.c \
	src/cli/long_run.h src/cli/long_table.c src/cli/monitor.c src/cli/monitor.h \
	src/cli/option_table.c src/cli/options.c src/cli/options.h src/cli/output.c src/cli/output.h \
	src/cli/print.c src/cli/print.h src/cli/reel.c src/cli/reel.h src/cli/report.c \
	src/cli/report.h src/cli/report_sum.c src/cli/report_sum.h src/cli/result.c src/cli/result.h \
	src/cli/in_place.c src/cli/in_place.h \
	src/cli/rows.c src/cli/rows.h src/cli/session.c src/cli/session.h src/cli/shots.c \
	src/cli/shots.h src/cli/signals.c src/cli/signals.h src/cli/statistics.c src/cli/statistics.h \
	src/cli/status.h src/cli/subjects.c src/cli/subjects.h src/cli/until.c src/cli/until.h \
	src/cli/verdict.c src/cli/verdict.h src/cli/wide_table.c \
	src/cli/commands/combine.c src/cli/commands/commands.h src/cli/commands/completion.c \
	src/cli/commands/curve.c src/cli/commands/growth.c src/cli/commands/help.c \
	src/cli/commands/identify.c src/cli/commands/learn.c src/cli/commands/list.c \
	src/cli/commands/main.c src/cli/commands/manual.c src/cli/commands/paint.c \
	src/cli/commands/play.c src/cli/commands/predecessor.c src/cli/commands/render.c \
	src/cli/commands/run.c src/cli/commands/survey.c src/cli/commands/table.c \
	src/cli/commands/verify.c src/cli/commands/view.c \
	src/draw/axis.c src/draw/axis.h src/draw/cairo_loader.c src/draw/cairo_loader.h \
	src/draw/caption.c src/draw/outlet.h src/draw/photo.c src/draw/photo.h src/draw/picture.c \
	src/draw/picture.h src/draw/picture_file.c src/draw/picture_svg.c src/draw/plot.c \
	src/draw/plot.h src/draw/plot_image.c src/draw/plot_text.c src/draw/resample.c \
	src/draw/series.c src/draw/series.h \
	src/solver/sat.c src/solver/sat.h \
	src/view/answers.c src/view/changes.c src/view/exchange.c src/view/exchange.h src/view/frame.c \
	src/view/gallery.c src/view/requests.h src/view/routes.c src/view/routes.h src/view/server.c \
	src/view/server.h src/view/studio.c src/view/studio.h

patternsdir = $(pkgdatadir)/patterns
dist_patterns_DATA = \
	patterns/acorn.rle patterns/beacon.rle patterns/beehive.rle patterns/blinker.rle \
	patterns/block.rle patterns/boat.rle patterns/breeder.rle patterns/copperhead.rle \
	patterns/diehard.rle patterns/eater.rle patterns/garden-of-eden.rle \
	patterns/glider.rle patterns/gosper-gun.rle \
	patterns/hwss.rle patterns/loaf.rle patterns/lwss.rle patterns/mwss.rle \
	patterns/pentadecathlon.rle patterns/puffer-train.rle patterns/pulsar.rle \
	patterns/queen-bee-shuttle.rle patterns/r-pentomino.rle patterns/sawtooth.rle \
	patterns/snark.rle patterns/space-rake.rle patterns/spacefiller.rle \
	patterns/switch-engine.rle patterns/toad.rle \
	patterns/bays-glider-4555.rle3 patterns/bays-glider-5766.rle3

# The library holds the bundled patterns, so they are found wherever it is built or installed.
BUILT_SOURCES = bundled_patterns.inc coq_development.inc viewer_page.inc
CLEANFILES = $(BUILT_SOURCES)
bundled_patterns.inc: $(dist_patterns_DATA) Makefile
	$(AM_V_GEN)for file in $(dist_patterns_DATA); do \
	    case $$file in *.rle3) is_solid=true;; *) is_solid=false;; esac; \
	    echo "{\"$$(basename $${file%.*})\", $$is_solid, (const uint8_t[]){"; \
	    od -An -v -tu1 $(srcdir)/$$file | sed 's/[0-9][0-9]*/&,/g'; \
	    echo '0}},'; \
	done > $@.part && mv $@.part $@

# It also holds the Coq development, in this order, to write it out as one file. Only the first
# keeps its imports, since a later one could hide a definition.
coq_development = src/coq/Life.v src/coq/Tables.v src/coq/Grids.v src/coq/Counting.v \
	src/coq/Stages.v src/coq/Growth.v src/coq/Fill.v
EXTRA_DIST += $(coq_development)
coq_development.inc: $(coq_development) Makefile
	$(AM_V_GEN)imports=; for file in $(coq_development); do \
	    echo '(const uint8_t[]){'; \
	    sed -E "$$imports" $(srcdir)/$$file | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'; \
	    echo '0},'; imports='/^(From|Require|Import|Open) /d'; \
	done > $@.part && mv $@.part $@

# The program holds the viewer's page.
viewer_page = \
	src/view/page/answers.js src/view/page/board.js src/view/page/camera.js src/view/page/chart.js \
	src/view/page/curve.js src/view/page/frame.js src/view/page/gestures.js \
	src/view/page/index.html src/view/page/keys.js src/view/page/main.js src/view/page/model.js \
	src/view/page/numbers.js src/view/page/opening.js src/view/page/page.js \
	src/view/page/palette.js src/view/page/pen.js src/view/page/runner.js src/view/page/server.js \
	src/view/page/style.css
EXTRA_DIST += $(viewer_page)
viewer_page.inc: $(viewer_page) Makefile
	$(AM_V_GEN)for file in $(viewer_page); do \
	    echo "{\"$$(basename $$file)\", (const uint8_t[]){"; \
	    od -An -v -tu1 $(srcdir)/$$file | sed 's/[0-9][0-9]*/&,/g'; \
	    echo '0}},'; \
	done > $@.part && mv $@.part $@

if CAN_RUN
man1_MANS = hashlife.1
completiondir = $(datadir)/bash-completion/completions
completion_DATA = completion/hashlife
CLEANFILES += $(man1_MANS) $(completion_DATA)
hashlife.1: hashlife$(EXEEXT)
	$(AM_V_GEN)./hashlife manual > $@.part && mv $@.part $@
completion/hashlife: hashlife$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && ./hashlife completion > $@.part && mv $@.part $@
endif

installcheck-local:
	cd / && '$(DESTDIR)$(bindir)/hashlife' growth gosper-gun | grep 'as t/6'

include src/python/python.am
include tests/tests.am
