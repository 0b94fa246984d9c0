#include "analysis/objects/phases.h"

#include "engine/advance/advance.h"
#include "engine/store/held.h"

bool hl_record_phases(hl_phases *phases, hl_tree tree, uint64_t count, bool *fits) {
    hl_store *const store = &phases->engine->store;
    hl_held walker;
    mpz_t time;
    mpz_t one;
    hl_hold(store, &walker, tree);
    mpz_init(time);
    mpz_init_set_ui(one, 1);
    phases->cells.count = phases->ends.count = 0;
    *fits = count <= MOST_PHASE_CELLS;
    bool ok = true;
    for (uint64_t phase = 0; ok && *fits && phase < count; phase++) {
        ok = hl_list_cells(store, &walker.tree, MOST_PHASE_CELLS, &phases->cells, fits) &&
             ARRAY_PUSH(store->context, &phases->ends, phases->cells.count) &&
             hl_add_work(store->context, hl_phase_size(phases, phase) / 8 + 1) &&
             (phase + 1 == count || hl_advance(phases->engine, &walker.tree, time, one));
        /* Give up early on what is bound to be too long. */
        *fits =
            *fits && phases->cells.count / (phase + 1) <= 2 * (uint64_t)MOST_PHASE_CELLS / count;
        mpz_add_ui(time, time, 1);
    }
    mpz_clears(time, one, NULL);
    hl_release(store, &walker);
    return ok;
}

void hl_phases_clear(hl_phases *phases) {
    ARRAY_FREE(phases->engine->store.context, &phases->cells);
    ARRAY_FREE(phases->engine->store.context, &phases->ends);
}
