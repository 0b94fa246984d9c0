/* Other views of a cycle of layers. */
#include "proof/check/descent.h"
#include <string.h>

bool hl_owned_matrix(hl_context *context, const hl_layer *layer, uint32_t half, hl_matrix *matrix) {
    for (size_t block = 0; block < layer->blocks.count; block++) {
        for (uint32_t corner = 0; corner < 4; corner++) {
            const uint32_t part = layer->blocks.items[block].at[hl_plain_owned(half, corner)];
            if (part && !hl_matrix_count(context, matrix, part))
                return false;
        }
        if (!hl_matrix_end_row(context, matrix))
            return false;
    }
    return true;
}

/* The layer below starts at block `below`. */
static bool add_block(hl_context *context, hl_digits *digits, const hl_parts *parts,
                      uint32_t below) {
    for (uint32_t digit = 0; digit < 2; digit++) {
        const uint32_t side = 3 - digit;
        hl_spot met[9];
        size_t count = 0;
        for (uint32_t index = 0; index < side * side; index++) {
            const uint32_t block = parts->at[9 * digit + index];
            if (block)
                met[count++] = (hl_spot){below + block, index % side, index / side};
        }
        if (!hl_digits_add(context, digits, digit, met, count))
            return false;
    }
    return hl_add_work(context, 1);
}

bool hl_digits_of_cycle(hl_context *context, const hl_cycle *cycle, hl_digits *digits) {
    bool ok = hl_digits_open(context, digits, 2);
    for (size_t level = 0; ok && level < cycle->count; level++) {
        const hl_layer *const layer = &cycle->items[level];
        const uint32_t first = (uint32_t)digits->is_alive.count;
        const uint32_t below = level + 1 < cycle->count ? first + (uint32_t)layer->blocks.count : 0;
        ok = ARRAY_PUSH(context, &digits->starts, first + 1);
        for (size_t block = 0; ok && block < layer->blocks.count; block++)
            ok = ARRAY_PUSH(context, &digits->is_alive, block > 0) &&
                 add_block(context, digits, &layer->blocks.items[block], below);
    }
    return ok;
}

/* Splits the classes of a layer's blocks by those of their parts. The first blocks are alone in
 * theirs, and keep their numbers. Fills in the layer of the classes. */
static bool refine(hl_context *context, const hl_layer *layer, uint32_t *classes,
                   const uint32_t *below, hl_layer *merged) {
    hl_lists signatures = {0};
    bool ok = hl_add_work(context, layer->blocks.count / 4);
    merged->blocks.count = 0;
    uint32_t *const fresh = hl_allocate(context, layer->blocks.count, sizeof *fresh);
    for (size_t block = 0; ok && fresh && block < layer->blocks.count; block++) {
        uint32_t signature[14] = {[13] = classes[block]};
        hl_parts parts;
        for (size_t part = 0; part < 13; part++)
            parts.at[part] = signature[part] = below[layer->blocks.items[block].at[part]];
        ok = hl_lists_add(context, &signatures, signature, 14, &fresh[block]) &&
             (fresh[block] < merged->blocks.count || ARRAY_PUSH(context, &merged->blocks, parts));
    }
    if (fresh)
        memcpy(classes, fresh, layer->blocks.count * sizeof *fresh);
    hl_free(context, fresh);
    hl_lists_free(context, &signatures);
    return !hl_failed(context);
}

/* Classes are numbered in order of appearance. So once no layer gains one, no number changes. */
bool hl_outline_cycle(hl_context *context, const hl_cycle *cycle, hl_cycle *outline) {
    const size_t levels = cycle->count;
    uint32_t **const classes = hl_allocate(context, levels, sizeof *classes);
    bool ok = classes != NULL;
    for (size_t level = 0; ok && level < levels; level++) {
        const size_t count = cycle->items[level].blocks.count;
        classes[level] = hl_allocate(context, count, sizeof(uint32_t));
        ok = classes[level] && ARRAY_PUSH(context, outline, (hl_layer){0});
        for (uint32_t block = 0; ok && block < count; block++)
            classes[level][block] = MINIMUM(block, (uint32_t)FIRST_BLOCKS);
    }
    for (size_t level = 0, idle = 0; ok && idle < levels; level = (level + levels - 1) % levels) {
        hl_layer *const merged = &outline->items[level];
        const size_t before = merged->blocks.count;
        ok = refine(context, &cycle->items[level], classes[level], classes[(level + 1) % levels],
                    merged);
        idle = merged->blocks.count > before ? 0 : idle + 1;
        outline->items[(level + levels - 1) % levels].count_below = merged->blocks.count;
    }
    for (size_t level = 0; classes && level < levels; level++)
        hl_free(context, classes[level]);
    hl_free(context, classes);
    return ok;
}
