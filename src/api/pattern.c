/* The life cycle of patterns, and advancing them. */
#include "api/handles.h"
#include "engine/advance.h"

#include <utlist.h>

hl_context *hl_enter_pattern(hashlife_pattern *pattern) {
    hl_engines_favour(&pattern->universe->engines, pattern->snapshot.engine);
    return hl_enter(pattern->universe);
}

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
    return context->status;
}

void hashlife_pattern_free(hashlife_pattern *pattern) {
    if (!pattern)
        return;
    hl_context *const context = &pattern->universe->engines.context;
    DL_DELETE(pattern->universe->patterns, pattern);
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

bool hl_check_future(hl_context *context, const hashlife_pattern *pattern, const mpz_t generation,
                     const char *spelt) {
    return mpz_cmp(generation, pattern->snapshot.generation) >= 0 ||
           hl_fail(context, HASHLIFE_ERROR_RANGE,
                   "cannot go back to generation %.200s: the pattern is already at %s", spelt,
                   pattern->generation);
}

static bool advance(hl_context *context, const hl_snapshot *start, const mpz_t distance,
                    hl_snapshot *end) {
    hl_snapshot_attach(end, start->engine);
    end->tree = start->tree;
    mpz_add(end->generation, start->generation, distance);
    context->fraction = 0;
    return hl_number_check_size(context, end->generation) &&
           hl_text_append(context, &end->comments, hl_text_string(&start->comments),
                          start->comments.count) &&
           hl_advance(start->engine, &end->tree, start->generation, distance);
}

static hashlife_status advance_pattern(hashlife_pattern *pattern, const char *number, bool absolute,
                                       hashlife_pattern **result) {
    hl_context *const context = hl_enter_pattern(pattern);
    hashlife_pattern *advanced = NULL;
    mpz_t distance;
    mpz_init(distance);
    if (hl_number_parse(context, number, distance) && absolute &&
        hl_check_future(context, pattern, distance, number))
        mpz_sub(distance, distance, pattern->snapshot.generation);
    if (!hl_failed(context))
        advanced = hl_pattern_new(pattern->universe);
    if (advanced)
        advance(context, &pattern->snapshot, distance, &advanced->snapshot);
    mpz_clear(distance);
    return hl_pattern_deliver(context, advanced, result);
}

hashlife_status hashlife_advance_by(hashlife_pattern *pattern, const char *distance,
                                    hashlife_pattern **result) {
    return advance_pattern(pattern, distance, false, result);
}

hashlife_status hashlife_advance_to(hashlife_pattern *pattern, const char *generation,
                                    hashlife_pattern **result) {
    return advance_pattern(pattern, generation, true, result);
}
