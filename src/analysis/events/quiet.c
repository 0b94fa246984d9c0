#include "analysis/events/quiet.h"

void hl_quiet_forget(hl_quiet *memo) {
    hl_context *const context = memo->store->context;
    hl_lists_free(context, &memo->spans);
    ARRAY_FREE(context, &memo->is_finished);
    ARRAY_FREE(context, &memo->begun);
}

static bool crop_to_cone(const hl_quiet *memo, hl_tree *tree, uint32_t length_log) {
    hl_box cone;
    mpz_t reach;
    hl_box_init(&cone);
    mpz_init(reach);
    mpz_setbit(reach, length_log);
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_sub(BOX_LOW(&cone, axis), BOX_LOW(memo->window, axis), reach);
        mpz_add(BOX_HIGH(&cone, axis), BOX_HIGH(memo->window, axis), reach);
    }
    const bool ok = hl_tree_crop(memo->store, tree, &cone);
    mpz_clear(reach);
    hl_box_clear(&cone);
    return ok;
}

bool hl_quiet_enter(hl_quiet *memo, hl_tree tree, uint32_t length_log, bool *is_quiet) {
    hl_context *const context = memo->store->context;
    uint32_t span = 0;
    if (memo->collections != memo->store->collections)
        hl_quiet_forget(memo);
    memo->collections = memo->store->collections;
    if (!crop_to_cone(memo, &tree, length_log) ||
        !hl_lists_add(context, &memo->spans, (uint32_t[]){tree.root, length_log}, 2, &span) ||
        (span == memo->is_finished.count && !ARRAY_PUSH(context, &memo->is_finished, false)))
        return false;
    *is_quiet = memo->is_finished.items[span];
    return *is_quiet || ARRAY_PUSH(context, &memo->begun, span);
}

void hl_quiet_leave(hl_quiet *memo, uint32_t length_log) {
    hl_words *const begun = &memo->begun;
    while (begun->count &&
           hl_list_at(&memo->spans, begun->items[begun->count - 1])[1] <= length_log)
        memo->is_finished.items[begun->items[--begun->count]] = true;
}
