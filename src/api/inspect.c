/* Counting, bounding and listing a pattern's cells. */
#include "api/handles.h"
#include "engine/collect.h"
#include "engine/measure.h"
#include "engine/scan.h"

/* Fills `text` unless an earlier attempt did. */
static bool keep_number(hl_context *context, char **text, const mpz_t number) {
    if (!*text)
        *text = hl_number_text(context, number);
    return *text != NULL;
}

static bool keep_bounds(hashlife_pattern *pattern, hl_store *store, const hl_outline *outline) {
    char **const texts = pattern->bounds_texts;
    hl_box box;
    hl_box_init(&box);
    bool ok = hl_measure_bounds(store, outline, &box);
    mpz_sub(box.right, box.right, box.left);
    mpz_add_ui(box.right, box.right, 1);
    mpz_sub(box.bottom, box.bottom, box.top);
    mpz_add_ui(box.bottom, box.bottom, 1);
    const mpz_srcptr numbers[] = {box.left, box.top, box.right, box.bottom};
    for (size_t index = 0; ok && index < LENGTH_OF(numbers); index++)
        ok = keep_number(store->context, &texts[index], numbers[index]);
    pattern->bounds = (hashlife_rectangle){texts[0], texts[1], texts[2], texts[3]};
    hl_box_clear(&box);
    return ok;
}

/* The outline is most of the cost, so everything is measured at once. The population comes last,
 * and shows that the rest is there. */
static bool measure_once(hashlife_pattern *pattern, hl_store *store) {
    const hl_tree tree = pattern->snapshot.tree;
    hl_outline outline;
    mpz_t count;
    mpz_init(count);
    const bool ok = hl_outline_tree(store, tree, &outline) &&
                    (tree.root == EMPTY || keep_bounds(pattern, store, &outline)) &&
                    hl_measure_sum(store, &outline, hl_count_cells, 0, count) &&
                    keep_number(store->context, &pattern->population, count);
    mpz_clear(count);
    hl_outline_free(store->context, &outline);
    return ok;
}

static bool measure(hashlife_pattern *pattern) {
    hl_store *const store = &pattern->snapshot.engine->store;
    return pattern->population || WITH_RECOVERY(store, measure_once(pattern, store));
}

hashlife_status hashlife_population(hashlife_pattern *pattern, const char **population) {
    const hl_context *const context = hl_enter_pattern(pattern);
    if (measure(pattern))
        *population = pattern->population;
    return context->status;
}

/* Counts all states on one outline. The highest comes last, and shows that the rest is there. */
static bool count_states(hashlife_pattern *pattern, hl_store *store) {
    const uint32_t states = hashlife_state_count(pattern);
    if (!pattern->state_populations)
        pattern->state_populations = hl_allocate(store->context, states, sizeof(char *));
    char **const texts = pattern->state_populations;
    if (!texts || texts[states - 1])
        return texts != NULL;
    hl_outline outline;
    mpz_t count;
    mpz_init(count);
    bool ok = hl_outline_tree(store, pattern->snapshot.tree, &outline);
    for (uint32_t state = 1; ok && state < states; state++)
        ok = hl_measure_sum(store, &outline, hl_count_cells, state, count) &&
             keep_number(store->context, &texts[state], count);
    mpz_clear(count);
    hl_outline_free(store->context, &outline);
    return ok;
}

hashlife_status hashlife_state_population(hashlife_pattern *pattern, uint32_t state,
                                          const char **population) {
    hl_context *const context = hl_enter_pattern(pattern);
    hl_store *const store = &pattern->snapshot.engine->store;
    if (state == 0 || state >= hashlife_state_count(pattern))
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT, "rule %s has no live state %u",
                          hashlife_rule(pattern), state);
    else if (WITH_RECOVERY(store, count_states(pattern, store)))
        *population = pattern->state_populations[state];
    return context->status;
}

hashlife_status hashlife_bounds(hashlife_pattern *pattern, const hashlife_rectangle **bounds) {
    const hl_context *const context = hl_enter_pattern(pattern);
    if (measure(pattern))
        *bounds = pattern->snapshot.tree.root == EMPTY ? NULL : &pattern->bounds;
    return context->status;
}

hashlife_status hashlife_list_cells(hashlife_pattern *pattern, hashlife_run_callback callback,
                                    void *data) {
    hl_context *const context = hl_enter_pattern(pattern);
    const hl_snapshot *const snapshot = &pattern->snapshot;
    if (snapshot->tree.level > MAXIMUM_SCAN_LEVEL)
        hl_record_failure(context, HASHLIFE_ERROR_RANGE,
                          "the cells lie too far from the origin to be listed");
    else if (!hl_scan(&snapshot->engine->store, snapshot->tree, callback, data))
        hl_record_failure(context, HASHLIFE_CANCELLED, "cancelled");
    return context->status;
}
