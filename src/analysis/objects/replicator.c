/* A replicator grows without limit, and at some time is nothing but copies of its start. */
#include "analysis/objects/identity.h"
#include "engine/repeats/period.h"
#include "engine/store/held.h"

#include <stdlib.h>

enum { LATEST_COPY = 1024, MOST_CELLS = 1 << 12, MOST_COPIES = 64 };

/* The first cell that is left must be the first of a copy. Spoils the states. */
static bool consists_of_copies(hl_cells *cells, const hl_cells *model) {
    for (size_t index = 0; index < cells->count; index++) {
        const hl_cell head = cells->items[index];
        for (size_t part = 0; head.state && part < model->count; part++) {
            const hl_cell wanted = {head.x + model->items[part].x - model->items->x,
                                    head.y + model->items[part].y - model->items->y, 0};
            hl_cell *const cell =
                bsearch(&wanted, cells->items, cells->count, sizeof wanted, hl_compare_cells);
            if (!cell || cell->state != model->items[part].state)
                return false;
            cell->state = 0;
        }
    }
    return true;
}

bool hl_recognize_replicator(hl_identity *found) {
    hl_store *const store = &found->engine->store;
    const uint32_t unit = hl_rule_strobes(&found->engine->rule) ? 2 : 1;
    hl_held walker;
    hl_cells model = {0};
    hl_cells cells = {0};
    mpz_t corner[2];
    mpz_t step;
    hl_hold(store, &walker, found->start->tree);
    mpz_inits(corner[0], corner[1], NULL);
    mpz_init_set_ui(step, unit);
    bool fits = false;
    bool ok = hl_normalize(found->engine, &walker.tree, corner) &&
              hl_list_cells(store, &walker.tree, MOST_CELLS, &model, &fits);
    for (uint32_t time = unit; ok && fits && model.count && !found->kind && time <= LATEST_COPY;
         time += unit) {
        cells.count = 0;
        mpz_set_ui(corner[0], time - unit);
        ok = hl_advance_from(found, &walker.tree, corner[0], step) &&
             hl_list_cells(store, &walker.tree, MOST_COPIES * model.count, &cells, &fits);
        if (ok && fits && cells.count > model.count && cells.count % model.count == 0 &&
            consists_of_copies(&cells, &model)) {
            found->kind = HASHLIFE_KIND_REPLICATOR;
            found->copies = (uint32_t)(cells.count / model.count);
            mpz_set_ui(found->motion.period, time);
        }
    }
    mpz_clears(corner[0], corner[1], step, NULL);
    ARRAY_FREE(store->context, &model);
    ARRAY_FREE(store->context, &cells);
    hl_release(store, &walker);
    return ok;
}
