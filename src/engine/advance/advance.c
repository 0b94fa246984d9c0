#include "engine/advance/advance.h"

#include "engine/advance/chooser.h"
#include "engine/step/step.h"
#include "engine/store/collect.h"

#include <math.h>

/* A tree of a higher level is worth a choice even for a few generations. */
enum { SMALL_TREE_LEVEL = 12 };
/* Between two writings for an observer, an algorithm steps for this many times as long as one. */
enum { WRITING_SHARE = 32 };
/* Without an observer, turns still end now and then, so that a review can be held. */
static const double unwatched_seconds = 2;

struct hl_cursor {
    hl_chooser chooser;
    const hl_algorithm *setting;
    hl_held latest; /* the cells at the goal, if they have been read; else empty */
    mpz_t due;
    double foreseen; /* generations beyond the move under way */
};

/* One move of a cursor. */
typedef struct journey {
    hl_cursor *cursor;
    hl_chooser *chooser;
    hl_context *context;
    mpz_srcptr distance;
    const hl_waypoints *waypoints;
    double fraction_start, fraction_share; /* the caller's */
    mpz_t done, owed_when_shown;
    double last_shown;
    bool is_interrupted, is_overdue;
} journey;

/* ---- Keeping a cursor between calls ---- */

static void free_cursor(hl_cursor *cursor) {
    hl_store *const store = &cursor->chooser.engine->store;
    hl_chooser_clear(&cursor->chooser);
    hl_release(store, &cursor->latest);
    mpz_clear(cursor->due);
    hl_free(store->context, cursor);
}

static hl_cursor *take_kept_cursor(hl_engine *engine) {
    hl_cursor *const cursor = engine->kept_cursor;
    engine->kept_cursor = NULL;
    engine->store.shed = NULL;
    return cursor;
}

static void drop_kept_cursor(hl_store *store) {
    /* The store is an engine's first member. */
    free_cursor(take_kept_cursor((hl_engine *)store));
}

hl_cursor *hl_cursor_open(hl_engine *engine, const hl_tree *tree, const mpz_t generation) {
    hl_store *const store = &engine->store;
    hl_cursor *cursor = take_kept_cursor(engine);
    if (cursor && tree->root != EMPTY && cursor->latest.tree.root == tree->root &&
        cursor->setting == engine->settings->algorithm &&
        cursor->chooser.leader->is_goal_odd == mpz_odd_p(generation))
        return cursor;
    if (cursor)
        free_cursor(cursor);
    if (!WITH_RECOVERY(store,
                       (cursor = hl_allocate_raw(store->context, 1, sizeof *cursor)) != NULL))
        return NULL;
    hl_chooser_init(&cursor->chooser, engine, *tree, mpz_odd_p(generation));
    cursor->setting = engine->settings->algorithm;
    hl_hold(store, &cursor->latest, *tree);
    mpz_init(cursor->due);
    cursor->foreseen = 0;
    return cursor;
}

void hl_cursor_close(hl_cursor *cursor) {
    if (!cursor)
        return;
    hl_engine *const engine = cursor->chooser.engine;
    /* An observer may have left another. */
    hl_store_shed(&engine->store);
    if (hl_failed(engine->store.context)) {
        free_cursor(cursor);
        return;
    }
    engine->kept_cursor = cursor;
    engine->store.shed = drop_kept_cursor;
}

/* ---- Waypoints ---- */

static double wanted_seconds(const journey *work) {
    return work->waypoints->observer.see
               ? work->waypoints->seconds
               : MAXIMUM(unwatched_seconds, work->chooser->spent.seconds / 2);
}

static double seconds_unseen(const journey *work) {
    return hl_read_meters(work->context).seconds - work->last_shown;
}

/* Shows a state if it is new and the observer has waited. */
static bool show(void *data, hl_tree tree, const mpz_t owed) {
    journey *const work = data;
    const hl_observer observer = work->waypoints->observer;
    if (!observer.see || mpz_cmp(owed, work->owed_when_shown) >= 0 || mpz_sgn(owed) == 0 ||
        seconds_unseen(work) < work->waypoints->seconds / 4)
        return true;
    /* The observer may call the library, which resets the progress. */
    hl_progress *const progress = &work->context->progress;
    const hl_progress before = *progress;
    progress->may_go_on = NULL;
    mpz_set(work->owed_when_shown, owed);
    mpz_sub(work->done, work->distance, owed);
    const bool ok = observer.see(observer.data, tree, work->done);
    progress->may_go_on = before.may_go_on;
    progress->may_go_on_data = before.may_go_on_data;
    progress->fraction_start = before.fraction_start;
    progress->fraction_share = before.fraction_share;
    work->last_shown = hl_read_meters(work->context).seconds;
    return ok;
}

static bool show_contender(journey *work, hl_contender *own) {
    if (!work->waypoints->observer.see ||
        (own->ahead && seconds_unseen(work) < MAXIMUM(work->waypoints->seconds,
                                                      WRITING_SHARE * own->conversion_seconds)))
        return true;
    return hl_contender_write(own) && show(work, own->runner.cells.tree, own->owed);
}

/* Writing may be dear and so rare, but a stop must not lose the steps since the last. */
static void show_after_a_stop(journey *work) {
    hl_context *const context = work->context;
    hl_contender *const leader = work->chooser->leader;
    const hl_call stopped = context->call;
    const hashlife_progress_callback on_progress = context->progress.on_progress;
    if (!stopped.is_cancelled || !work->waypoints->observer.see || !leader->ahead)
        return;
    hl_clear_failure(context);
    context->call.is_cancelled = false;
    context->progress.on_progress = NULL;
    work->last_shown = -INFINITY;
    if (hl_contender_write(leader))
        show(work, leader->runner.cells.tree, leader->owed);
    context->progress.on_progress = on_progress;
    context->call = stopped;
}

/* ---- Turns ---- */

static bool may_go_on(void *data) {
    journey *const work = data;
    const hl_turns *const turns = &hl_chosen(work->chooser)->turns;
    const hl_cost spent = hl_cost_since(work->context, turns->start);
    work->is_overdue = hl_chosen(work->chooser) == work->chooser->leader &&
                       hl_turn_is_overdue(turns, spent, wanted_seconds(work));
    work->is_interrupted = work->is_overdue || hl_chooser_would_interrupt(work->chooser, spent);
    return !work->is_interrupted;
}

static void report_on_turn(journey *work, const hl_contender *own) {
    hl_progress *const progress = &work->context->progress;
    hl_number_set(work->done, (int64_t)own->ahead);
    mpz_add(work->done, work->done, work->distance);
    mpz_sub(work->done, work->done, own->owed);
    /* One that catches up from before the start, or steps, shows no progress within the turn. */
    const bool is_behind = mpz_sgn(work->done) < 0;
    progress->fraction_start =
        work->fraction_start +
        (is_behind ? 0 : work->fraction_share * hl_number_ratio(work->done, work->distance));
    progress->fraction_share =
        is_behind || !own->algorithm->jump
            ? 0
            : work->fraction_share * hl_number_ratio(own->turns.length, work->distance);
}

static bool take_turn(journey *work, hl_contender *own) {
    hl_context *const context = work->context;
    hl_progress *const progress = &context->progress;
    hl_turns *const turns = &own->turns;
    hl_turn_begin(turns, context, work->cursor->due, own->runner.unit);
    report_on_turn(work, own);
    work->is_interrupted = work->is_overdue = false;
    progress->may_go_on = own->algorithm->jump ? may_go_on : NULL;
    progress->may_go_on_data = work;
    const bool has_arrived = hl_contender_take_turn(own, (hl_observer){show, work});
    const hl_cost spent = hl_cost_since(context, turns->start);
    progress->may_go_on = NULL;
    progress->least_fraction = hl_whole_fraction(progress);
    if (work->is_interrupted && !context->call.is_cancelled)
        hl_clear_failure(context);
    if (has_arrived)
        hl_turn_finish(turns, spent, wanted_seconds(work));
    else if (work->is_overdue)
        hl_turn_shorten(turns, spent, progress->fraction);
    const bool is_stuck = has_arrived && own->algorithm->step && mpz_sgn(turns->length) == 0;
    if (has_arrived && !show_contender(work, own) && context->call.status != HASHLIFE_ERROR_MEMORY)
        return false;
    return hl_chooser_note_turn(work->chooser, spent, is_stuck) && hl_poll(context);
}

static bool has_way_to_go(const journey *work, size_t round_bits) {
    hl_contender_due(hl_chosen(work->chooser), round_bits, work->cursor->due);
    return mpz_sgn(work->cursor->due) > 0;
}

static bool travel(hl_cursor *cursor, const mpz_t distance, size_t round_bits,
                   const hl_waypoints *waypoints) {
    hl_chooser *const chooser = &cursor->chooser;
    hl_context *const context = chooser->engine->store.context;
    hl_progress *const progress = &context->progress;
    if (mpz_sgn(distance) == 0)
        return true;
    journey work = {.cursor = cursor,
                    .chooser = chooser,
                    .context = context,
                    .distance = distance,
                    .waypoints = waypoints,
                    .fraction_start = progress->fraction_start,
                    .fraction_share = progress->fraction_share,
                    .last_shown = hl_read_meters(context).seconds};
    mpz_init(work.done);
    mpz_init_set(work.owed_when_shown, distance);
    cursor->latest.tree = EMPTY_TREE;
    hl_chooser_move_goal(chooser, distance, cursor->foreseen);
    bool ok = !hl_failed(context);
    while (ok && has_way_to_go(&work, round_bits))
        ok = hl_chooser_decide(chooser) &&
             (!has_way_to_go(&work, round_bits) || take_turn(&work, hl_chosen(chooser)));
    show_after_a_stop(&work);
    mpz_clears(work.done, work.owed_when_shown, NULL);
    progress->fraction_start = work.fraction_start;
    progress->fraction_share = work.fraction_share;
    progress->fraction = 1;
    progress->least_fraction = 0;
    return ok;
}

bool hl_cursor_move(hl_cursor *cursor, const mpz_t distance, const mpz_t foreseen) {
    cursor->foreseen = hl_roughly(foreseen);
    const bool ok = travel(cursor, distance, mpz_sizeinbase(distance, 2) - 1, &(hl_waypoints){0});
    cursor->foreseen = 0;
    return ok;
}

bool hl_cursor_read(hl_cursor *cursor, hl_tree *tree) {
    hl_chooser *const chooser = &cursor->chooser;
    hl_contender *const own = hl_chosen(chooser);
    const double before = own->reached.seconds;
    const bool ok = hl_contender_read(own, &cursor->latest.tree);
    chooser->spent.seconds += own->reached.seconds - before;
    *tree = cursor->latest.tree;
    return ok;
}

bool hl_cursor_count(hl_cursor *cursor, int64_t *population) {
    return hl_contender_count(hl_chosen(&cursor->chooser), population);
}

bool hl_advance_via(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance,
                    const hl_waypoints *waypoints) {
    hl_cursor *const cursor = hl_cursor_open(engine, tree, generation);
    const bool ok =
        cursor && travel(cursor, distance, 0, waypoints) && hl_cursor_read(cursor, tree);
    hl_cursor_close(cursor);
    return ok;
}

bool hl_advance(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance) {
    /* Searches take millions of steps that are too short for any choice. */
    if (engine->rule.grid.surface == SURFACE_UNBOUNDED && tree->level <= SMALL_TREE_LEVEL &&
        mpz_cmp_ui(distance, BLOCK_GENERATIONS) <= 0)
        return hl_step(
            engine, tree,
            (hl_jump){.generations = distance, .from_odd = mpz_odd_p(generation), .share = 1});
    return hl_advance_via(engine, tree, generation, distance, &(hl_waypoints){0});
}
