/* The life cycle of patterns, and advancing them. */
#include "advance/advance.h"
#include "api/handles.h"
#include "store/held.h"

#include <utlist.h>

hashlife_pattern *hl_pattern_new(hashlife_universe *universe) {
    /* Enough for a reader's buffers and the texts of a pattern, which nothing else makes room for.
     */
    enum { HEADROOM = 256 * 1024 };
    hl_context *const context = &universe->engines.context;
    if (hl_memory_left(context) < HEADROOM)
        hl_engines_release(&universe->engines, NULL);
    hashlife_pattern *const pattern = hl_allocate(context, 1, sizeof *pattern);
    if (pattern) {
        pattern->universe = universe;
        hl_snapshot_init(&pattern->snapshot);
        DL_PREPEND(universe->patterns, pattern);
    }
    return pattern;
}

hashlife_status hl_pattern_deliver(hl_context *context, hashlife_pattern *pattern,
                                   hashlife_pattern **result) {
    if (pattern && !hl_failed(context))
        pattern->generation = hl_number_text(context, pattern->snapshot.generation);
    *result = hl_failed(context) ? NULL : pattern;
    if (!*result)
        hashlife_pattern_free(pattern);
    return context->call.status;
}

void hashlife_pattern_free(hashlife_pattern *pattern) {
    if (!pattern)
        return;
    hl_context *const context = &pattern->universe->engines.context;
    DL_DELETE(pattern->universe->patterns, pattern);
    hl_attach(context, &pattern->identity, (hl_attachment){0});
    hl_attach(context, &pattern->lesson, (hl_attachment){0});
    hl_summary_clear(context, &pattern->summary);
    hl_snapshot_clear(context, &pattern->snapshot);
    hl_free(context, pattern->generation);
    hl_free(context, pattern);
}

const char *hashlife_generation(const hashlife_pattern *pattern) {
    return pattern->generation;
}

const char *hashlife_rule(const hashlife_pattern *pattern) {
    return pattern->snapshot.engine->rule.name;
}

uint32_t hashlife_state_count(const hashlife_pattern *pattern) {
    return pattern->snapshot.engine->rule.states;
}

const char *hashlife_comments(const hashlife_pattern *pattern) {
    return hl_text_string(&pattern->snapshot.comments);
}

bool hl_check_universe(hl_context *context, const hashlife_pattern *first,
                       const hashlife_pattern *second) {
    return first->universe == second->universe ||
           hl_fail(context, HASHLIFE_ERROR_ARGUMENT, "the patterns belong to different universes");
}

bool hl_check_future(hl_context *context, const hashlife_pattern *pattern, const mpz_t generation,
                     const char *spelt) {
    return mpz_cmp(generation, pattern->snapshot.generation) >= 0 ||
           hl_fail(context, HASHLIFE_ERROR_RANGE,
                   "cannot go back to generation %.200s: the pattern is already at %s", spelt,
                   pattern->generation);
}

/* A pattern like `start` at a later generation, still with the cells of the start; NULL on failure.
 */
static hashlife_pattern *later_pattern(const hashlife_pattern *start, const mpz_t distance) {
    hl_context *const context = &start->universe->engines.context;
    const hl_snapshot *const from = &start->snapshot;
    hashlife_pattern *const later = hl_pattern_new(start->universe);
    if (!later)
        return NULL;
    hl_snapshot *const to = &later->snapshot;
    hl_snapshot_attach(to, from->engine);
    to->tree = from->tree;
    mpz_add(to->generation, from->generation, distance);
    if (hl_number_check_size(context, to->generation))
        hl_text_append(context, &to->comments, hl_text_string(&from->comments),
                       from->comments.count);
    return later;
}

typedef struct advancing {
    hashlife_pattern *start;
    hashlife_waypoint_callback callback;
    void *data;
    hl_waypoints waypoints;
} advancing;

static bool pass_waypoint(void *data, hl_tree tree, const mpz_t distance) {
    advancing *const work = data;
    hl_context *const context = &work->start->universe->engines.context;
    hl_store *const store = &work->start->snapshot.engine->store;
    hl_held held;
    hl_hold(store, &held, tree);
    hashlife_pattern *reached = later_pattern(work->start, distance);
    if (reached)
        reached->snapshot.tree = held.tree;
    hl_release(store, &held);
    if (hl_pattern_deliver(context, reached, &reached) != HASHLIFE_OK)
        return false;
    const bool goes_on = work->callback(reached, &work->waypoints.seconds, work->data);
    hl_clear_failure(context);
    return goes_on || hl_fail(context, HASHLIFE_CANCELLED, "cancelled");
}

static hashlife_status advance_pattern(advancing *work, const char *number, bool absolute,
                                       hashlife_pattern **result) {
    hashlife_pattern *const pattern = work->start;
    hl_context *const context = hl_enter_pattern(pattern);
    hashlife_pattern *advanced = NULL;
    mpz_t distance;
    mpz_init(distance);
    if (hl_number_parse(context, number, distance) && absolute &&
        hl_check_future(context, pattern, distance, number))
        mpz_sub(distance, distance, pattern->snapshot.generation);
    if (!hl_failed(context))
        advanced = later_pattern(pattern, distance);
    work->waypoints.observer = (hl_observer){work->callback ? pass_waypoint : NULL, work};
    if (advanced && !hl_failed(context))
        hl_advance_via(pattern->snapshot.engine, &advanced->snapshot.tree,
                       pattern->snapshot.generation, distance, &work->waypoints);
    mpz_clear(distance);
    return hl_pattern_deliver(context, advanced, result);
}

hashlife_status hashlife_advance_by(hashlife_pattern *pattern, const char *distance,
                                    hashlife_pattern **result) {
    return advance_pattern(&(advancing){.start = pattern}, distance, false, result);
}

hashlife_status hashlife_advance_to(hashlife_pattern *pattern, const char *generation,
                                    hashlife_pattern **result) {
    return advance_pattern(&(advancing){.start = pattern}, generation, true, result);
}

hashlife_status hashlife_advance_via(hashlife_pattern *pattern, const char *generation,
                                     double seconds, hashlife_waypoint_callback callback,
                                     void *data, hashlife_pattern **result) {
    advancing work = {pattern, callback, data, {.seconds = seconds}};
    return advance_pattern(&work, generation, true, result);
}
