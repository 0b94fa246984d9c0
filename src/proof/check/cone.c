/* For a speed p/q, the *lead* of a block at corner P and generation T is q n·P - p T, in units of
 * its span. A part's lead is twice its block's, plus a little for its place. So the greatest lead
 * of each kind of block is found from the top down. If the speed is too low, some lead runs away.
 */
#include "proof/check/cone.h"

enum { LONGEST_DENOMINATOR = 1 << 13, GUESSING_LEVELS = 48 };

/* Leads beyond these are given up on, or raised, which is safe. */
#define GREATEST_LEAD (INT64_C(1) << 58)
#define LEAST_LEAD (-GREATEST_LEAD)
#define NO_LEAD INT64_MIN
#include <string.h>

/* Clockwise from the east, so that opposites are four apart. */
static const int8_t directions[DIRECTIONS][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                 {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static int64_t along(uint32_t direction, int64_t x, int64_t y) {
    return directions[direction][0] * x + directions[direction][1] * y;
}

void hl_cone_init(hl_cone *cone) {
    for (size_t direction = 0; direction < DIRECTIONS; direction++)
        mpq_inits(cone->speed[direction], cone->offset[direction], NULL);
}

void hl_cone_clear(hl_cone *cone) {
    for (size_t direction = 0; direction < DIRECTIONS; direction++)
        mpq_clears(cone->speed[direction], cone->offset[direction], NULL);
}

void hl_cone_of_track(hl_cone *cone, const hl_track *track) {
    for (size_t direction = 0; direction < DIRECTIONS; direction++) {
        mpq_ptr speed = cone->speed[direction];
        mpq_ptr offset = cone->offset[direction];
        mpq_set_ui(speed, 0, 1);
        mpq_set_ui(offset, 0, 1);
        for (size_t axis = 0; axis < 2; axis++) {
            if (directions[direction][axis] > 0) {
                mpq_add(speed, speed, track->velocity[axis]);
                mpq_add(offset, offset, track->high[axis]);
            } else if (directions[direction][axis] < 0) {
                mpq_sub(speed, speed, track->velocity[axis]);
                mpq_sub(offset, offset, track->low[axis]);
            }
        }
    }
}

void hl_cone_move(hl_cone *cone, const hl_cone *other, const int64_t place[2]) {
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
        mpq_ptr offset = cone->offset[direction];
        mpq_set(cone->speed[direction], other->speed[direction]);
        mpq_set_ui(offset, 0, 1);
        hl_number_set(mpq_numref(offset), along(direction, place[0], place[1]));
        mpq_add(offset, offset, other->offset[direction]);
    }
}

/* Cells with a common neighbour differ by at most 2 along each axis. */
bool hl_cones_stay_apart(const hl_cone *first, const hl_cone *second) {
    mpq_t sum;
    mpq_init(sum);
    bool apart = false;
    for (uint32_t direction = 0; direction < DIRECTIONS && !apart; direction++) {
        const uint32_t opposite = (direction + DIRECTIONS / 2) % DIRECTIONS;
        mpq_add(sum, first->offset[direction], second->offset[opposite]);
        if (mpq_cmp_si(sum, direction % 2 ? -4 : -2, 1) < 0) {
            mpq_add(sum, first->speed[direction], second->speed[opposite]);
            apart = mpq_sgn(sum) <= 0;
        }
    }
    mpq_clear(sum);
    return apart;
}

/* ---- From a substitution ---- */

typedef int64_t leads[DIRECTIONS];

typedef struct follower {
    hl_context *context;
    int64_t rise[DIRECTIONS], run[DIRECTIONS]; /* p and q */
    bool has_run_away;
} follower;

static leads *new_leads(hl_context *context, size_t count) {
    leads *const all = hl_allocate_raw(context, count, sizeof *all);
    for (size_t index = 0; all && index < count * DIRECTIONS; index++)
        all[index / DIRECTIONS][index % DIRECTIONS] = NO_LEAD;
    return all;
}

/* Raises the leads of the parts that a layer's blocks own in these halves. Tells whether any rose.
 */
static bool pass_down(follower *work, const hl_layer *layer, leads *above, leads *below,
                      uint32_t first_half, uint32_t last_half) {
    bool rose = false;
    for (size_t block = 1; above && block < layer->blocks.count; block++) {
        leads own;
        memcpy(own, above[block], sizeof own);
        for (uint32_t owned = 4 * first_half; own[0] != NO_LEAD && owned < 4 * last_half + 4;
             owned++) {
            const uint32_t half = owned / 4;
            const uint32_t part = layer->blocks.items[block].at[hl_plain_owned(half, owned % 4)];
            for (uint32_t way = 0; part && way < DIRECTIONS; way++) {
                const int64_t place = along(way, owned % 2 * 2 + half, (owned & 2) + half);
                const int64_t exact =
                    2 * own[way] + work->run[way] * place - half * work->rise[way];
                const int64_t lead = MINIMUM(MAXIMUM(exact, LEAST_LEAD), GREATEST_LEAD);
                work->has_run_away |= lead == GREATEST_LEAD;
                rose |= lead > below[part][way];
                below[part][way] = MAXIMUM(below[part][way], lead);
            }
        }
    }
    return rose;
}

/* The leads at step 0. The seed is in quadrant k - 1 of block k. */
static leads *first_leads(const follower *work, size_t count) {
    leads *const all = new_leads(work->context, count);
    for (uint32_t quadrant = 0; all && quadrant < 4; quadrant++)
        for (uint32_t way = 0; way < DIRECTIONS; way++)
            all[1 + quadrant][way] = -2 * work->run[way] * along(way, quadrant % 2, quadrant / 2);
    return all;
}

static void set_speed(follower *work, uint32_t way, double speed) {
    const double tolerance = 1e-9;
    for (work->run[way] = 1; work->run[way] <= LONGEST_DENOMINATOR; work->run[way]++) {
        const double exact = speed * (double)work->run[way];
        work->rise[way] = (int64_t)(exact + (exact < 0 ? -0.5 : 0.5));
        const double error = exact - (double)work->rise[way];
        if (MAXIMUM(error, -error) < tolerance * (double)work->run[way])
            return;
    }
    work->has_run_away = true;
}

/* From the extent at a far power of two. Any speed that then passes is sound. */
static bool guess_speeds(follower *work, const hl_cycle *cycle) {
    leads *above = first_leads(work, cycle->items->blocks.count);
    size_t count = 0;
    for (uint32_t level = 0; above && level <= GUESSING_LEVELS; level++) {
        const hl_layer *const layer = &cycle->items[level % cycle->count];
        leads *const below = new_leads(work->context, count = layer->count_below);
        if (below)
            pass_down(work, layer, above, below, level == 0, level == 0);
        hl_free(work->context, above);
        above = below;
    }
    for (uint32_t way = 0; above && way < DIRECTIONS; way++) {
        int64_t extent = LEAST_LEAD;
        for (size_t block = 1; block < count; block++)
            extent = MAXIMUM(extent, above[block][way]);
        work->has_run_away |= extent == LEAST_LEAD;
        set_speed(work, way, (double)extent / (double)(INT64_C(1) << GUESSING_LEVELS));
    }
    hl_free(work->context, above);
    return !hl_failed(work->context);
}

/* The greatest leads of the certificate's blocks, at any step. NULL on failure. */
static leads *go_round(follower *work, const hl_cycle *cycle) {
    const size_t levels = cycle->count;
    leads **const all = hl_allocate(work->context, levels, sizeof(leads *));
    if (!all)
        return NULL;
    for (size_t level = 0; level < levels; level++)
        all[level] = first_leads(work, cycle->items[level].blocks.count);
    for (size_t level = 0, idle = 0;
         idle < levels && !work->has_run_away && !hl_failed(work->context);
         level = (level + 1) % levels) {
        const hl_layer *const layer = &cycle->items[level];
        idle = pass_down(work, layer, all[level], all[(level + 1) % levels], 0, 1) ? 0 : idle + 1;
        hl_add_work(work->context, layer->blocks.count);
    }
    leads *const lowest = all[0];
    for (size_t level = 1; level < levels; level++)
        hl_free(work->context, all[level]);
    hl_free(work->context, all);
    return lowest;
}

/* Takes in the cells that a block of PATCH_LEVEL owns: its centre, at each generation. */
static void measure(const follower *work, const world *space, const square *block, const leads own,
                    leads greatest) {
    hl_patch_of_cells cells = hl_plain_patch(block);
    for (int done = 0; done < PATCH_SPAN; hl_patch_step(&space->rule, &cells, done++)) {
        for (int cell = 0; cell < PATCH_SIDE * PATCH_SIDE / 4; cell++) {
            const int x = PATCH_SIDE / 4 + cell % (PATCH_SIDE / 2);
            const int y = PATCH_SIDE / 4 + cell / (PATCH_SIDE / 2);
            for (uint32_t way = 0; cells.at[y][x] && way < DIRECTIONS; way++) {
                const int64_t lead = PATCH_SPAN * own[way] + work->run[way] * along(way, x, y) -
                                     work->rise[way] * done;
                greatest[way] = MAXIMUM(greatest[way], lead);
            }
        }
    }
}

bool hl_derive_cone(hl_descent *walk, const hl_cycle *cycle, hl_cone *cone, bool *is_found) {
    hl_context *const context = walk->space->context;
    follower work = {.context = context, .run = {1, 1, 1, 1, 1, 1, 1, 1}};
    leads *above = guess_speeds(&work, cycle) && !work.has_run_away && hl_descent_restart(walk)
                       ? go_round(&work, cycle)
                       : NULL;
    for (uint32_t level = walk->level; above && level > PATCH_LEVEL; level--) {
        hl_layer layer = {0};
        leads *const below =
            !work.has_run_away && hl_descent_split(walk, OWNED_PARTS, (square_list){0}, &layer)
                ? new_leads(context, layer.count_below)
                : NULL;
        if (below)
            pass_down(&work, &layer, above, below, 0, 1);
        ARRAY_FREE(context, &layer.blocks);
        hl_free(context, above);
        above = below;
    }
    *is_found = above && !work.has_run_away;
    leads greatest;
    for (uint32_t way = 0; way < DIRECTIONS; way++)
        greatest[way] = LEAST_LEAD;
    for (size_t block = 1; *is_found && block < walk->current.count && hl_add_work(context, 1);
         block++)
        if (above[block][0] != NO_LEAD)
            measure(&work, walk->space, walk->current.items[block], above[block], greatest);
    for (uint32_t way = 0; *is_found && way < DIRECTIONS; way++) {
        mpq_set_si(cone->speed[way], (long)work.rise[way], (unsigned long)work.run[way]);
        mpq_set(cone->offset[way], cone->speed[way]);
        hl_number_set(mpq_numref(cone->offset[way]), greatest[way]);
        mpq_canonicalize(cone->offset[way]);
        mpq_canonicalize(cone->speed[way]);
    }
    hl_free(context, above);
    return !hl_failed(context);
}
