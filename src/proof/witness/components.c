/* Tarjan's algorithm for strongly connected components, with a stack in place of recursion. */
#include "proof/witness/quarters.h"

typedef struct visit {
    uint32_t kind, digit, lowest;
    const hl_share *next;
} visit;

typedef struct explorer {
    hl_context *context;
    const hl_quarters *quarters;
    uint32_t *order;      /* by kind: when it was reached, from 1 */
    uint32_t *components; /* by kind: from 1, once it is known */
    uint32_t reached, finished;
    ARRAY(visit) path;
    hl_words open;
} explorer;

static bool enter(explorer *work, uint32_t kind) {
    work->order[kind] = ++work->reached;
    const visit fresh = {kind, 0, work->reached, hl_row_begin(work->quarters->matrices, kind)};
    return ARRAY_PUSH(work->context, &work->path, fresh) &&
           ARRAY_PUSH(work->context, &work->open, kind) && hl_add_work(work->context, 1);
}

static void leave(explorer *work) {
    const visit done = work->path.items[--work->path.count];
    work->finished += done.lowest == work->order[done.kind];
    while (done.lowest == work->order[done.kind] && !work->components[done.kind])
        work->components[work->open.items[--work->open.count]] = work->finished;
    if (work->path.count) {
        visit *const caller = &work->path.items[work->path.count - 1];
        caller->lowest = MINIMUM(caller->lowest, done.lowest);
    }
}

static bool explore(explorer *work, uint32_t root) {
    const hl_matrix *const matrices = work->quarters->matrices;
    bool ok = enter(work, root);
    while (ok && work->path.count) {
        visit *const last = &work->path.items[work->path.count - 1];
        if (last->next < hl_row_end(&matrices[last->digit], last->kind)) {
            const uint32_t kind = last->next++->kind;
            if (!work->order[kind])
                ok = enter(work, kind);
            else if (!work->components[kind])
                last->lowest = MINIMUM(last->lowest, work->order[kind]);
        } else if (++last->digit < work->quarters->base) {
            last->next = hl_row_begin(&matrices[last->digit], last->kind);
        } else {
            leave(work);
        }
    }
    return ok;
}

uint32_t *hl_find_components(hl_context *context, const hl_quarters *quarters) {
    const size_t kinds = quarters->kinds;
    explorer work = {.context = context,
                     .quarters = quarters,
                     .order = hl_allocate(context, kinds, sizeof(uint32_t)),
                     .components = hl_allocate(context, kinds, sizeof(uint32_t))};
    bool ok = work.order && work.components;
    for (uint32_t kind = 0; ok && kind < kinds; kind++)
        ok = work.order[kind] || explore(&work, kind);
    ARRAY_FREE(context, &work.path);
    ARRAY_FREE(context, &work.open);
    hl_free(context, work.order);
    if (ok)
        return work.components;
    hl_free(context, work.components);
    return NULL;
}
