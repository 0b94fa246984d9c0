#include "engine/repeats/repeat.h"

#include "engine/store/collect.h"
#include "engine/store/held.h"

enum { COMPARISONS_PER_WORK = 64 };

static uint64_t time_since(const hl_squares *views, hl_square view, uint64_t time, bool is_even) {
    for (size_t earlier = 0; earlier < views->count; earlier++)
        if (views->items[earlier] == view && !(is_even && (time - earlier) % 2))
            return time - earlier;
    return 0;
}

bool hl_seek_repeat(hl_store *store, hl_walker walker, uint64_t *period) {
    hl_held_list held;
    hl_squares *const views = &held.squares;
    hl_hold_list(store, &held);
    *period = 0;
    bool ok = WITH_RECOVERY(store, ARRAY_RESERVE(store->context, views, (size_t)walker.baby_steps));
    for (uint64_t time = 0; ok;) {
        hl_square view = UNSOLVED;
        ok = hl_add_work(store->context, views->count / COMPARISONS_PER_WORK) &&
             walker.look(walker.data, &view);
        if (!ok || view == UNSOLVED)
            break;
        *period = time_since(views, view, time, walker.needs_even_period);
        if (*period || time / walker.baby_steps > walker.giant_steps)
            break;
        const bool is_baby = time < walker.baby_steps;
        if (is_baby)
            views->items[views->count++] = view;
        const uint64_t length = is_baby ? 1 : walker.baby_steps;
        time += length;
        ok = walker.advance(walker.data, length);
    }
    hl_release_list(store, &held);
    return ok;
}
