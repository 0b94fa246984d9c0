/* Brent's search for a cycle, a generation at a time. */
#include "engine3d/repeat.h"

#include "engine3d/cells.h"
#include "engine3d/measure.h"
#include "engine3d/step.h"

/* Not to be moved. */
typedef struct state {
    hl_solid solid;
    hl_measures measures;
    hl_solid shape; /* the same cells from the origin on; empty until needed */
} state;

static void open_state(state *own, hl_space *space) {
    hl_solid_open(&own->solid, space);
    hl_solid_open(&own->shape, space);
    hl_measures_init(&own->measures);
}

static void close_state(state *own) {
    hl_measures_clear(&own->measures);
    hl_solid_close(&own->shape);
    hl_solid_close(&own->solid);
}

static bool set_far(state *own, const hl_solid *from, const mpz_t distance) {
    hl_solid_copy(&own->solid, from);
    own->shape.root = 0;
    return hl_solid_advance(&own->solid, distance) && hl_measure_solid(&own->solid, &own->measures);
}

static bool set(state *own, const hl_solid *from, uint64_t distance) {
    mpz_t far;
    mpz_init(far);
    hl_number_set(far, (int64_t)distance);
    const bool ok = set_far(own, from, far);
    mpz_clear(far);
    return ok;
}

static bool sketch_run(int64_t x, int64_t y, int64_t z, int64_t length, void *sketch) {
    return hl_sketch_run(sketch, (uint32_t)x, (uint32_t)y, (uint32_t)z, (uint32_t)length);
}

static bool find_shape(state *own) {
    hl_sketch sketch = {.context = own->solid.space->context};
    const bool ok =
        own->shape.root || (hl_scan_solid(&own->solid, own->measures.low, sketch_run, &sketch) &&
                            hl_sketch_finish(&sketch, &own->shape));
    hl_sketch_free(&sketch);
    return ok;
}

static bool compare(state *first, state *second, bool *are_alike) {
    *are_alike = mpz_cmp(first->measures.population, second->measures.population) == 0;
    for (size_t axis = 0; axis < 3; axis++)
        *are_alike &= mpz_cmp(first->measures.size[axis], second->measures.size[axis]) == 0;
    if (!*are_alike)
        return true;
    const bool ok = find_shape(first) && find_shape(second);
    *are_alike = ok && first->shape.root == second->shape.root;
    return ok;
}

bool hl_solid_returns(const hl_solid *start, const mpz_t period, bool *holds) {
    state first;
    state second;
    open_state(&first, start->space);
    open_state(&second, start->space);
    const bool ok =
        set(&first, start, 0) && set_far(&second, start, period) && compare(&first, &second, holds);
    close_state(&second);
    close_state(&first);
    return ok;
}

bool hl_same_solid(const hl_solid *one, const hl_solid *other, bool *is_same) {
    state first;
    state second;
    open_state(&first, one->space);
    open_state(&second, one->space);
    const bool ok = set(&first, one, 0) && set(&second, other, 0);
    *is_same = ok;
    for (size_t axis = 0; axis < 3; axis++)
        *is_same &= mpz_cmp(first.measures.low[axis], second.measures.low[axis]) == 0;
    const bool is_known =
        ok && (!*is_same || (one->root == other->root && one->level == other->level) ||
               compare(&first, &second, is_same));
    close_state(&second);
    close_state(&first);
    return is_known;
}

/* Once it repeats it always does, so the first time is found by bisection. */
static bool find_beginning(const hl_solid *start, uint64_t period, state *first, state *second,
                           hl_solid_fate *fate) {
    uint64_t low = 0;
    for (uint64_t high = fate->followed - period; low < high;) {
        const uint64_t middle = low + (high - low) / 2;
        bool are_alike = false;
        if (!set(first, start, middle) || !set(second, &first->solid, period) ||
            !compare(first, second, &are_alike))
            return false;
        *(are_alike ? &high : &low) = middle + !are_alike;
    }
    if (!set(first, start, low) || !set(second, &first->solid, period))
        return false;
    fate->period = period;
    fate->settles = low;
    mpz_set(fate->population, first->measures.population);
    for (size_t axis = 0; axis < 3; axis++)
        mpz_sub(fate->shift[axis], second->measures.low[axis], first->measures.low[axis]);
    return true;
}

bool hl_follow_solid(const hl_solid *start, hl_solid_fate *fate) {
    state anchor;
    state walker;
    open_state(&anchor, start->space);
    open_state(&walker, start->space);
    uint64_t since = 0;
    bool are_alike = false;
    bool ok = set(&anchor, start, 0) && set(&walker, start, 0);
    while (ok && !are_alike) {
        if (2 * since > fate->followed) {
            hl_set_activity(start->space->context, "seeking a period up to %ju", (uintmax_t)since);
            ok = set(&anchor, &walker.solid, 0);
            since = 0;
        }
        ok = ok && set(&walker, &walker.solid, 1) && compare(&anchor, &walker, &are_alike);
        fate->followed += ok;
        fate->alive_at = ok && walker.solid.root ? fate->followed : fate->alive_at;
        since++;
    }
    ok = ok && find_beginning(start, since, &anchor, &walker, fate);
    close_state(&walker);
    close_state(&anchor);
    return ok;
}
