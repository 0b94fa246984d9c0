#include "identify/film.h"

#include "engine/advance.h"
#include "engine/held.h"

bool hl_shoot(hl_film *film, hl_tree tree, uint64_t frames, bool *fits) {
    hl_store *const store = &film->engine->store;
    hl_held walker;
    mpz_t time;
    mpz_t one;
    hl_hold(store, &walker, tree);
    mpz_init(time);
    mpz_init_set_ui(one, 1);
    film->cells.count = film->ends.count = 0;
    *fits = frames <= MOST_FILMED_CELLS;
    bool ok = true;
    for (uint64_t frame = 0; ok && *fits && frame < frames; frame++) {
        ok = hl_list_cells(store, &walker.tree, MOST_FILMED_CELLS, &film->cells, fits) &&
             ARRAY_PUSH(store->context, &film->ends, film->cells.count) &&
             hl_add_work(store->context, hl_frame_size(film, frame) / 8 + 1) &&
             (frame + 1 == frames || hl_advance(film->engine, &walker.tree, time, one));
        /* Give up early on what is bound to be too long. */
        *fits =
            *fits && film->cells.count / (frame + 1) <= 2 * (uint64_t)MOST_FILMED_CELLS / frames;
        mpz_add_ui(time, time, 1);
    }
    mpz_clears(time, one, NULL);
    hl_release(store, &walker);
    return ok;
}

void hl_film_clear(hl_film *film) {
    ARRAY_FREE(film->engine->store.context, &film->cells);
    ARRAY_FREE(film->engine->store.context, &film->ends);
}
