/* Equality, and a hash that agrees with it. */
#include "api/handles.h"
#include "engine/store/collect.h"
#include "engine/universe/fingerprint.h"
#include "engine3d/repeat.h"

hashlife_status hashlife_equal(hashlife_pattern *first, hashlife_pattern *second, bool *is_equal) {
    hl_context *const context = hl_enter_pattern(first);
    const hl_snapshot *const one = &first->snapshot;
    const hl_snapshot *const other = &second->snapshot;
    bool same = false;
    hl_tree tree;
    if (!hl_check_universe(context, first, second))
        return context->call.status;
    if (hl_is_solid(one) && one->solid.space == other->solid.space)
        hl_same_solid(&one->solid, &other->solid, &same);
    else if (hl_share_rule(first, second) && hl_is_inverted(one) == hl_is_inverted(other))
        same = WITH_RECOVERY(&one->engine->store, hl_tree_beside(first, second, &tree)) &&
               tree.root == one->tree.root;
    if (!hl_failed(context))
        *is_equal = same;
    return context->call.status;
}

hashlife_status hashlife_hash(hashlife_pattern *pattern, uint64_t *hash) {
    const hl_context *const context = hl_enter_pattern(pattern);
    const hl_snapshot *const own = &pattern->snapshot;
    const hl_summary *const summary = &pattern->summary;
    uint64_t cells = 0;
    if (!hl_is_solid(own)) {
        hl_fingerprint_cells(own->engine, &own->tree, &cells);
    } else if (hl_summarize_solid(&own->solid, &pattern->summary) && own->solid.root) {
        cells = hl_fold_text(cells, summary->population);
        for (size_t index = 0; index < LENGTH_OF(summary->bounds_texts); index++)
            cells = hl_fold_text(cells, summary->bounds_texts[index]);
    }
    if (!hl_failed(context))
        *hash = hl_fold_text(cells, hashlife_rule(pattern));
    return context->call.status;
}
