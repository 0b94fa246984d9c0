/* Labels with the same tiles in all their images have the same futures, so one serves for all. */
#include "proof/search/labels.h"

/* Splits the classes by those in their images. They are numbered in order of appearance. */
static bool refine(hl_context *context, const hl_labelling *found, hl_words *classes,
                   size_t *count) {
    const hl_labels *const labels = &found->labels;
    hl_lists signatures = {0};
    hl_words signature = {0};
    hl_words fresh = {0};
    bool ok = ARRAY_RESERVE(context, &fresh, classes->count);
    for (uint32_t label = 0; ok && label < classes->count; label++) {
        signature.count = 0;
        ok = ARRAY_PUSH(context, &signature, classes->items[label]);
        for (const hl_spot *place = hl_image_begin(labels, label);
             ok && place < hl_image_end(labels, label); place++)
            ok = !classes->items[place->number] ||
                 (ARRAY_PUSH(context, &signature, classes->items[place->number]) &&
                  ARRAY_PUSH(context, &signature, place->y * labels->factor + place->x));
        ok = ok && hl_add_work(context, signature.count / 64 + 1) &&
             hl_lists_add(context, &signatures, signature.items, signature.count,
                          &fresh.items[fresh.count++]);
    }
    *count = signatures.ends.count;
    ARRAY_FREE(context, classes);
    *classes = fresh;
    ARRAY_FREE(context, &signature);
    hl_lists_free(context, &signatures);
    return ok;
}

static bool add_label(hl_context *context, const hl_labelling *found, const uint32_t *classes,
                      uint32_t label, hl_labelling *merged) {
    hl_labels *const labels = &merged->labels;
    for (const hl_spot *place = hl_image_begin(&found->labels, label);
         place < hl_image_end(&found->labels, label); place++)
        if (classes[place->number] &&
            !ARRAY_PUSH(context, &labels->places,
                        ((hl_spot){classes[place->number], place->x, place->y})))
            return false;
    return ARRAY_PUSH(context, &merged->tiles, found->tiles.items[label]) &&
           (!label || ARRAY_PUSH(context, &labels->ends, (uint32_t)labels->places.count));
}

static bool add_blocks(hl_context *context, const hl_labels *found, const uint32_t *classes,
                       hl_labels *merged) {
    uint32_t number = 0;
    bool ok = true;
    for (uint32_t corner = 0; ok && corner < 4; corner++) {
        uint32_t block[4] = {0};
        block[corner] = 1;
        ok = hl_lists_add(context, &merged->blocks, block, 4, &number) &&
             ARRAY_PUSH(context, &merged->results, 0);
    }
    for (uint32_t old = 0; ok && old < found->results.count; old++) {
        uint32_t block[4];
        for (size_t corner = 0; corner < 4; corner++)
            block[corner] = classes[hl_list_at(&found->blocks, old)[corner]];
        if (!(block[0] | block[1] | block[2] | block[3]))
            continue;
        ok = hl_lists_add(context, &merged->blocks, block, 4, &number) &&
             (number < merged->results.count || ARRAY_PUSH(context, &merged->results, 0));
        if (ok)
            merged->results.items[number] = classes[found->results.items[old]];
    }
    return ok;
}

bool hl_merge_labels(hl_context *context, const hl_labelling *found, hl_labelling *merged) {
    hl_words classes = {0};
    bool ok = ARRAY_RESERVE(context, &merged->labels.places, 1);
    for (size_t label = 0; ok && label < found->tiles.count; label++)
        ok = ARRAY_PUSH(context, &classes, found->tiles.items[label]);
    for (size_t before = 0, count = 1; ok && count > before;) {
        before = count;
        ok = refine(context, found, &classes, &count);
    }
    for (uint32_t label = 0; ok && label < classes.count; label++)
        ok = classes.items[label] < merged->tiles.count ||
             add_label(context, found, classes.items, label, merged);
    ok = ok && add_blocks(context, &found->labels, classes.items, &merged->labels);
    ARRAY_FREE(context, &classes);
    return ok;
}
