/* Merging blocks that lead to blocks in the same places, at every depth; and the period of their
 * counts. */
#include "proof/witness/witnesses.h"

/* Splits a layer's classes by those that its blocks lead to. They are numbered within the layer, in
 * order of appearance. Gives their count. */
static uint32_t refine(hl_context *context, const hl_cycle *cycle, size_t layer,
                       uint32_t *classes) {
    const uint32_t first = cycle->starts.items[layer];
    const uint32_t end = cycle->starts.items[layer + 1];
    hl_lists signatures = {0};
    uint32_t *const fresh = hl_allocate(context, end - first, sizeof *fresh);
    bool ok = fresh && hl_add_work(context, (end - first) / 4);
    for (uint32_t block = first; ok && block < end; block++) {
        uint32_t signature[14] = {[13] = classes[block]};
        for (uint32_t digit = 0; digit < 2; digit++)
            FOR_EACH_MET (spot, cycle, block, digit)
                signature[9 * digit + spot->y * (3 - digit) + spot->x] = 1 + classes[spot->number];
        ok = hl_lists_add(context, &signatures, signature, 14, &fresh[block - first]);
    }
    for (uint32_t block = first; ok && block < end; block++)
        classes[block] = fresh[block - first];
    const uint32_t count = (uint32_t)signatures.ends.count;
    hl_free(context, fresh);
    hl_lists_free(context, &signatures);
    return count;
}

/* The first blocks stay alone. Once no layer gains a class, no number changes. */
bool hl_spell_outline(hl_context *context, const hl_cycle *cycle, hl_cycle *outline,
                      hl_text *text) {
    const size_t zoom = hl_zoom(cycle);
    const uint32_t *const starts = cycle->starts.items;
    uint32_t *const classes = hl_allocate(context, starts[zoom] + zoom, sizeof *classes);
    if (!classes)
        return false;
    uint32_t *const counts = classes + starts[zoom];
    for (size_t layer = 0; layer < zoom; layer++)
        for (uint32_t block = starts[layer]; block < starts[layer + 1]; block++)
            classes[block] = MINIMUM(block - starts[layer], 4U + cycle->is_alive.items[block]);
    for (size_t layer = 0, idle = 0; idle < zoom && !hl_failed(context);
         layer = (layer + 1) % zoom) {
        const uint32_t count = refine(context, cycle, layer, classes);
        idle = count > counts[layer] ? 0 : idle + 1;
        counts[layer] = count;
    }
    for (uint32_t layer = 0, first = 1; layer < zoom; first += counts[layer++])
        for (uint32_t block = starts[layer]; block < starts[layer + 1]; block++)
            hl_spell_line(context, text, "like %u", classes[block] += first);
    const bool ok = !hl_failed(context) && hl_merge_blocks(context, cycle, classes, outline);
    hl_free(context, classes);
    return ok;
}

bool hl_spell_series(hl_context *context, const hl_cycle *cycle, uint32_t order, hl_text *text) {
    hl_series series = {.order = order, .layers = hl_zoom(cycle)};
    bool found = false;
    for (size_t length = 2; !found && length * cycle->base <= MOST_STEPS_LISTED &&
                            hl_add_steps(context, cycle, length * cycle->base, &series.list);
         length *= 2) {
        for (size_t period = 1; !found && (order + 1) * period < length; period++) {
            const size_t start = hl_regular_from(&series, period);
            found = MAXIMUM(start, 1) + (order + 1) * period <= length;
            if (found)
                hl_spell_line(context, text, "regular from %zu period %zu", start, period);
        }
    }
    hl_inventories_free(context, &series.list);
    return found;
}
