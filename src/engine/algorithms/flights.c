/* Reactions and flights (engine/reactions/machine.h), for machines made of glider streams. */
#include "engine/algorithms/algorithm.h"
#include "engine/geometry/places.h"
#include "engine/geometry/tree.h"
#include "engine/reactions/convert.h"
#include "engine/step/step.h"
#include "engine/store/collect.h"
#include "engine/store/sample.h"

enum {
    /* A leaf takes at least about this much in a machine. */
    BYTES_PER_LEAF = 128,
    /* Room is made only between runs, so one must not fill what is left, even if all is new. */
    BYTES_PER_REACTION = 1 << 14,
    REACTIONS_AT_ONCE = 1 << 14,
    STEPS_AT_ONCE = 1 << 16,
    /* Coordinates then fit in 64 bits. */
    MOST_STEP_BITS = 48,
    /* Work is counted in nodes solved. */
    REACTIONS_PER_WORK = 4,
    WORK_PER_TRACE = 16,
    /* The memo is forgotten once less than this fraction of the memory limit is left. */
    SPARE_MEMORY_SHARE = 4,
    FIRST_SITE_BYTES = 12 << 20,
    MOST_SITE_BYTES = 96 << 20,
    /* Each tree that is written is soon garbage, and the memo of Hashlife is of no use meanwhile.
     */
    LEAST_GARBAGE_NODES = 1 << 20,
    WORK_PER_LEAF = 10,
    SAMPLES = 24,
    LEAST_FLYING = 6,
    SAMPLE_LEVEL = LEAF_LEVEL + 3
};

typedef struct running {
    hl_machine *machine;
    uint64_t site_bytes;                                 /* at which they are forgotten */
    uint64_t stepped_when_empty, stepped_when_half_full; /* the second counts from the first */
    uint32_t nodes_kept;                                 /* by the latest collection */
} running;

static hl_machine *machine_of(const hl_runner *runner) {
    return ((running *)runner->state)->machine;
}

/* What a node's result shows of the work on it. */
typedef struct survey {
    const hl_store *store;
    hl_gliders gliders;
    hl_components found;
    hl_square before; /* the node */
    uint32_t gliders_seen, others_seen;
} survey;

static uint32_t leaf_row(const hl_store *store, hl_square square, uint32_t level, uint32_t x,
                         uint32_t y) {
    for (; level > LEAF_LEVEL; level--)
        square =
            hl_children(store, square).part[(x >> (level - 1) & 1) + 2 * (y >> (level - 1) & 1)];
    return hl_leaf_words(store, square)[y % LEAF_SIDE];
}

/* Counts the components of a leaf of the result that were not there before. */
static bool survey_leaf(void *data, const hl_square around[9], int64_t x, int64_t y) {
    enum { CENTRE = 1 << (SAMPLE_LEVEL - 1), EDGE = CENTRE / 2 - READ_MARGIN };
    survey *const work = data;
    uint64_t rows[PLOT_SIDE];
    const hl_bitmap window = hl_window_around(work->store, around, rows);
    if (!hl_take_components(work->store->context, &window, (hl_area){0, 0, LEAF_SIDE, LEAF_SIDE},
                            &work->found))
        return false;
    for (size_t index = 0; index < work->found.list.count; index++) {
        const hl_component *const own = &work->found.list.items[index];
        const hl_area area = hl_area_moved(own->area, (int32_t)x, (int32_t)y);
        if (!hl_area_equal(area, hl_area_shared(area, (hl_area){-EDGE, -EDGE, EDGE, EDGE})))
            continue;
        bool is_new = false;
        for (uint32_t next = own->first; next < own->end; next++) {
            const uint32_t column = (uint32_t)(CENTRE + x + work->found.cells.items[next].x);
            const uint32_t row = (uint32_t)(CENTRE + y + work->found.cells.items[next].y);
            is_new |= !(leaf_row(work->store, work->before, SAMPLE_LEVEL, column, row) >>
                            column % LEAF_SIDE &
                        1);
        }
        const bool is_glider =
            hl_glider_kind_of(&work->gliders, hl_component_bits(&work->found, own)) != NO_GLIDER;
        work->gliders_seen += is_glider;
        work->others_seen += is_new && !is_glider;
    }
    return true;
}

/* It pays where most of Hashlife's work is on squares in which only gliders move. */
static hl_promise sample(hl_runner *runner, hl_recent recent) {
    const hl_engine *const engine = runner->engine;
    const hl_rule *const rule = &engine->rule;
    const hl_store *const store = &engine->store;
    survey work = {.store = store};
    hl_next_states states;
    if (rule->family != FAMILY_TWO_STATES || rule->grid.surface != SURFACE_UNBOUNDED ||
        hl_rule_strobes(rule))
        return CANNOT_RUN;
    hl_list_next_states(rule, engine->program.is_life, &states);
    if (!hl_find_gliders(&states, &work.gliders))
        return UNPROMISING;
    uint64_t random = 1;
    uint32_t flying = 0;
    uint32_t reacting = 0;
    for (uint32_t count = 0; count < 2 * SAMPLES && flying + reacting < SAMPLES; count++) {
        /* Another leader leaves few nodes, so then the pattern must speak for the work. */
        const hl_tree own =
            2 * recent.cost.nodes_solved > recent.cost.work
                ? (hl_tree){hl_sample_node(store, SAMPLE_LEVEL, recent.cost.nodes_solved, &random),
                            SAMPLE_LEVEL}
                : hl_sample_tree(store, runner->cells.tree, SAMPLE_LEVEL, &random);
        hl_tree after = {EMPTY, SAMPLE_LEVEL - 1};
        work.before = own.root;
        work.gliders_seen = work.others_seen = 0;
        if (own.root == EMPTY || own.level != SAMPLE_LEVEL ||
            !hl_solve(runner->engine, own.root, SAMPLE_LEVEL, &after.root) ||
            !hl_visit_squares(store, after, LEAF_LEVEL, survey_leaf, &work))
            break;
        flying += work.gliders_seen && !work.others_seen;
        reacting += work.others_seen > 0;
    }
    ARRAY_FREE(store->context, &work.found.cells);
    ARRAY_FREE(store->context, &work.found.list);
    double leaves = 0;
    if (flying < LEAST_FLYING || flying < 3 * reacting ||
        !hl_count_occupied(&runner->engine->store, runner->cells.tree, LEAF_LEVEL, &leaves))
        return UNPROMISING;
    runner->opening_work = WORK_PER_LEAF * leaves;
    return flying >= 6 * reacting ? LIKELY_BEST : WORTH_A_TRIAL;
}

static bool open_machine(hl_runner *runner) {
    hl_engine *const engine = runner->engine;
    hl_store *const store = &engine->store;
    hl_context *const context = store->context;
    const hl_tree *const tree = &runner->cells.tree;
    double leaves = 0;
    runner->unit = STEP_GENERATIONS;
    running *const own = runner->state = hl_allocate(context, 1, sizeof *own);
    if (!own)
        return false;
    own->site_bytes = FIRST_SITE_BYTES;
    return tree->level <= HIGHEST_PLACED_LEVEL &&
           WITH_RECOVERY(store, hl_count_occupied(store, *tree, LEAF_LEVEL, &leaves)) &&
           leaves * BYTES_PER_LEAF < (double)context->budget.memory_limit &&
           (own->machine = hl_machine_new(context, &engine->rule, engine->program.is_life)) !=
               NULL &&
           hl_machine_read(own->machine, store, *tree);
}

static void close_machine(hl_runner *runner) {
    if (runner->state)
        hl_machine_free(machine_of(runner));
    hl_free(runner->engine->store.context, runner->state);
}

static uint64_t work_of(const hl_machine *machine) {
    return (machine->stepped + (uint64_t)machine->flights.now / 4) / REACTIONS_PER_WORK +
           machine->flights.effort + WORK_PER_TRACE * machine->memo.traced;
}

/* Where a machine moves, sites are made at a steady rate and soon never met again. Where it stays,
 * new ones grow rare, and all are worth keeping. */
static bool has_too_many_sites(running *own) {
    const hl_machine *const machine = own->machine;
    const uint64_t bytes = hl_sites_bytes(&machine->sites);
    const uint64_t stepped = machine->stepped - own->stepped_when_empty;
    if (bytes < own->site_bytes / 2)
        own->stepped_when_half_full = stepped;
    if (bytes >= own->site_bytes && own->site_bytes < MOST_SITE_BYTES &&
        2 * stepped > 5 * own->stepped_when_half_full) {
        own->site_bytes *= 2;
        own->stepped_when_half_full = stepped;
    }
    return bytes >= own->site_bytes || machine->ground.revision > UINT32_MAX / 2;
}

static bool make_room(hl_runner *runner) {
    running *const own = runner->state;
    hl_machine *const machine = own->machine;
    hl_store *const store = &runner->engine->store;
    const hl_context *const context = store->context;
    const uint64_t spare = context->budget.memory_limit / SPARE_MEMORY_SHARE;
    if (hl_memory_left(context) < spare && store->nodes.count > own->nodes_kept) {
        hl_collect_everything(store);
        own->nodes_kept = store->nodes.count;
    }
    const uint64_t sites = hl_sites_bytes(&machine->sites);
    const uint64_t outcomes = hl_records_bytes(&machine->memo.records);
    const bool is_tight =
        (hl_memory_left(context) < spare && sites + outcomes > spare / 2) || store->collect_always;
    if (machine->planned || (!is_tight && !has_too_many_sites(own)))
        return true;
    own->stepped_when_empty = machine->stepped;
    return hl_machine_forget(machine, !is_tight          ? FORGET_SITES
                                      : sites > outcomes ? FREE_SITES
                                                         : FREE_ALL);
}

static bool step_machine(hl_runner *runner, uint64_t most, uint64_t *taken) {
    hl_machine *const machine = machine_of(runner);
    hl_context *const context = machine->context;
    const int64_t start = machine->flights.now;
    const uint64_t stepped = machine->stepped;
    const uint64_t work = work_of(machine);
    const bool ok = start >> MOST_STEP_BITS ||
                    (make_room(runner) &&
                     hl_machine_run(machine, MINIMUM(most, (uint64_t)STEPS_AT_ONCE),
                                    MINIMUM(hl_memory_left(context) / BYTES_PER_REACTION + 1,
                                            (uint64_t)REACTIONS_AT_ONCE)));
    *taken = (uint64_t)(machine->flights.now - start);
    context->progress.statistics.pairs_solved += machine->stepped - stepped + *taken;
    context->progress.work += work_of(machine) - work;
    return ok;
}

static bool write_at(hl_runner *runner, uint32_t generations, hl_tree *tree) {
    hl_store *const store = &runner->engine->store;
    running *const own = runner->state;
    if (store->nodes.count / 2 > own->nodes_kept + LEAST_GARBAGE_NODES / 2) {
        hl_collect(store, 0);
        own->nodes_kept = store->nodes.count;
    }
    return WITH_RECOVERY(store, hl_machine_write(own->machine, generations, store, tree));
}

static bool write_machine(hl_runner *runner) {
    return write_at(runner, 0, &runner->cells.tree);
}

static bool look_ahead(hl_runner *runner, uint32_t generations, hl_tree *tree,
                       int64_t *population) {
    hl_machine *const machine = machine_of(runner);
    return (!generations || hl_machine_plan(machine)) &&
           (tree ? write_at(runner, generations, tree)
                 : hl_machine_count(machine, generations, population));
}

const hl_algorithm hl_flights_algorithm = {.name = "streamlife",
                                           .warm_up_seconds = 0.02,
                                           .sample = sample,
                                           .open = open_machine,
                                           .close = close_machine,
                                           .step = step_machine,
                                           .look_ahead = look_ahead,
                                           .write = write_machine};
