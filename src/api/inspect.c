/* Counting, bounding and listing a pattern's cells. */
#include "api/handles.h"
#include "engine/geometry/scan.h"

static bool summarize(hashlife_pattern *pattern, uint32_t wanted) {
    return hl_is_solid(&pattern->snapshot)
               ? hl_summarize_solid(&pattern->snapshot.solid, &pattern->summary)
               : hl_summarize(pattern->snapshot.engine, &pattern->snapshot.tree, wanted,
                              &pattern->summary);
}

/* The outline is most of the cost, and callers that want one of these mostly want both. */
enum { POPULATION_AND_BOUNDS = SUMMARY_POPULATION | SUMMARY_BOUNDS };

hashlife_status hashlife_population(hashlife_pattern *pattern, const char **population) {
    const hl_context *const context = hl_enter_pattern(pattern);
    if (summarize(pattern, POPULATION_AND_BOUNDS))
        *population = pattern->summary.population;
    return context->call.status;
}

hashlife_status hashlife_bounds(hashlife_pattern *pattern, const hashlife_rectangle **bounds) {
    const hl_context *const context = hl_enter_pattern(pattern);
    if (summarize(pattern, POPULATION_AND_BOUNDS))
        *bounds = hl_summary_bounds(&pattern->summary);
    return context->call.status;
}

hashlife_status hashlife_state_population(hashlife_pattern *pattern, uint32_t state,
                                          const char **population) {
    hl_context *const context = hl_enter_pattern(pattern);
    if (state == 0 || state >= hashlife_state_count(pattern))
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT, "rule %s has no live state %u",
                          hashlife_rule(pattern), state);
    else if (summarize(pattern, SUMMARY_STATES))
        *population =
            pattern->summary.states ? pattern->summary.states[state] : pattern->summary.population;
    return context->call.status;
}

hashlife_status hashlife_list_cells(hashlife_pattern *pattern, hashlife_run_callback callback,
                                    void *data) {
    hl_context *const context = hl_enter_pattern(pattern);
    if (!hl_require_dimensions(pattern, 2, "a list of rows"))
        return context->call.status;
    const hl_snapshot *const snapshot = &pattern->snapshot;
    if (snapshot->tree.level > MAXIMUM_SCAN_LEVEL)
        hl_record_failure(context, HASHLIFE_ERROR_RANGE,
                          "the cells lie too far from the origin to be listed");
    else if (!hl_scan(&snapshot->engine->store, snapshot->tree, callback, data))
        hl_record_failure(context, HASHLIFE_CANCELLED, "cancelled");
    return context->call.status;
}
