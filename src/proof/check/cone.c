/* The octagons that parts stay in. Each side moves at a steady speed. */
#include "proof/check/certificate.h"

#include <string.h>

int64_t hl_along(uint32_t direction, int64_t x, int64_t y) {
    static const int8_t across[DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
    return across[direction] * x + across[(direction + 6) % DIRECTIONS] * y;
}

void hl_cone_init(hl_cone *cone) {
    for (size_t way = 0; way < DIRECTIONS; way++)
        mpq_inits(cone->speed[way], cone->offset[way], NULL);
}

void hl_cone_clear(hl_cone *cone) {
    for (size_t way = 0; way < DIRECTIONS; way++)
        mpq_clears(cone->speed[way], cone->offset[way], NULL);
}

void hl_cone_move(hl_cone *cone, const hl_cone *other, const mpz_t x, const mpz_t y) {
    for (uint32_t way = 0; way < DIRECTIONS; way++) {
        mpq_set_ui(cone->speed[way], 0, 1);
        mpq_set_ui(cone->offset[way], 0, 1);
        mpz_mul_si(mpq_numref(cone->speed[way]), x, (long)hl_along(way, 1, 0));
        mpz_mul_si(mpq_numref(cone->offset[way]), y, (long)hl_along(way, 0, 1));
        mpq_add(cone->offset[way], cone->offset[way], cone->speed[way]);
        mpq_add(cone->offset[way], cone->offset[way], other->offset[way]);
        mpq_set(cone->speed[way], other->speed[way]);
    }
}

/* Cells with a common neighbour differ by at most 2 along each axis. In each direction the parts
 * are that near from some time on, or until some time. Round one tries only the quick case. */
bool hl_cones_stay_apart(const hl_cone *first, const hl_cone *second) {
    LOCAL_FRACTION(time);
    LOCAL_FRACTION(speed);
    LOCAL_FRACTION(from);
    LOCAL_FRACTION(until);
    bool apart = false;
    for (uint32_t turn = 0, ends = 0; turn < 2 * DIRECTIONS && !apart; turn++) {
        const uint32_t way = turn % DIRECTIONS;
        const uint32_t opposite = (turn + DIRECTIONS / 2) % DIRECTIONS;
        mpq_add(time, first->offset[way], second->offset[opposite]);
        mpz_addmul_ui(mpq_numref(time), mpq_denref(time), way % 2 ? 4 : 2);
        if (turn < DIRECTIONS && mpq_sgn(time) >= 0)
            continue;
        mpq_add(speed, first->speed[way], second->speed[opposite]);
        apart = mpq_sgn(time) < 0 && mpq_sgn(speed) <= 0;
        if (apart || turn < DIRECTIONS || mpq_sgn(speed) == 0)
            continue;
        mpq_div(time, time, speed);
        mpq_neg(time, time);
        if (mpq_sgn(speed) > 0 ? mpq_cmp(time, from) > 0 : !ends++ || mpq_cmp(time, until) < 0)
            mpq_set(mpq_sgn(speed) > 0 ? from : until, time);
        apart = ends && mpq_cmp(until, from) < 0;
    }
    return apart;
}

void hl_cone_include(hl_cone *cone, const hl_motion *motion, const mpz_t stride,
                     const mpz_t generation, uint32_t axis, const mpz_t least,
                     const mpz_t greatest) {
    LOCAL_FRACTION(edge);
    for (uint32_t way = 2 * axis; way < DIRECTIONS; way += DIRECTIONS / 2) {
        const long side = way < DIRECTIONS / 2 ? 1 : -1;
        mpq_ptr speed = cone->speed[way];
        mpz_mul_si(mpq_numref(speed), motion->shift[axis], side);
        mpq_set_den(speed, motion->period);
        mpq_canonicalize(speed);
        /* Until the next look, the cells and the box each move at most a cell a generation. */
        mpz_ptr top = mpq_numref(edge);
        mpz_mul_si(top, side < 0 ? least : greatest, side);
        mpz_addmul_ui(top, stride, 2);
        mpz_sub_ui(top, top, 2);
        mpz_mul(top, top, mpq_denref(speed));
        mpz_submul(top, mpq_numref(speed), generation);
        mpq_set_den(edge, mpq_denref(speed));
        mpq_canonicalize(edge);
        if (mpz_sgn(generation) == 0 || mpq_cmp(edge, cone->offset[way]) > 0)
            mpq_set(cone->offset[way], edge);
    }
    for (uint32_t way = 1; way < DIRECTIONS; way += 2) {
        mpq_add(cone->speed[way], cone->speed[way - 1], cone->speed[(way + 1) % DIRECTIONS]);
        mpq_add(cone->offset[way], cone->offset[way - 1], cone->offset[(way + 1) % DIRECTIONS]);
    }
}

/* ---- Of a tiling ----
 *
 * For a speed p/q, the *lead* of a block at corner P and generation T is q n·P - p T, in units of
 * its span. What it owns has twice that, plus a little for its place. So the greatest lead of each
 * block is found from the top down. If the speed is too low, some lead runs away. */

/* Leads beyond these are given up on, or raised, which is safe. */
#define GREATEST_LEAD (INT64_C(1) << 58)
#define NO_LEAD INT64_MIN

typedef int64_t leads[DIRECTIONS];

typedef struct follower {
    int64_t rise[DIRECTIONS], run[DIRECTIONS]; /* p and q */
    bool has_run_away;
} follower;

static leads *new_leads(hl_context *context, size_t count) {
    leads *const all = hl_allocate_raw(context, count, sizeof *all);
    for (size_t index = 0; all && index < count * DIRECTIONS; index++)
        all[index / DIRECTIONS][index % DIRECTIONS] = NO_LEAD;
    return all;
}

/* Raises the leads of what the first blocks own. Tells whether any rose. */
static bool pass_down(follower *work, const hl_cycle *cycle, size_t count, leads *above,
                      leads *below) {
    bool rose = false;
    for (size_t row = 2 * count; row-- > 2;) {
        const uint32_t digit = (uint32_t)row % 2;
        leads own;
        memcpy(own, above[row / 2], sizeof own);
        FOR_EACH_MET (spot, cycle, row / 2, digit) {
            for (uint32_t way = 0;
                 own[0] != NO_LEAD && hl_is_owned(cycle, spot) && way < DIRECTIONS; way++) {
                const int64_t exact =
                    2 * own[way] - digit * work->rise[way] +
                    work->run[way] * hl_along(way, 2 * spot->x + digit, 2 * spot->y + digit);
                const int64_t lead = MINIMUM(MAXIMUM(exact, -GREATEST_LEAD), GREATEST_LEAD);
                work->has_run_away |= lead == GREATEST_LEAD;
                rose |= lead > below[spot->number][way];
                below[spot->number][way] = MAXIMUM(below[spot->number][way], lead);
            }
        }
    }
    return rose;
}

/* Takes in the cells that a block of PATCH_LEVEL owns: its centre, at each generation. */
static void measure(const follower *work, const world *space, const square *block, const leads own,
                    leads greatest) {
    hl_patch_of_cells cells = hl_plain_patch(block);
    for (int done = 0; done < PATCH_SPAN; hl_patch_step(&space->rule, &cells, done++)) {
        for (int cell = 0; cell < PATCH_SIDE * PATCH_SIDE / 4; cell++) {
            const int x = PATCH_SIDE / 4 + cell % (PATCH_SIDE / 2);
            const int y = PATCH_SIDE / 4 + cell / (PATCH_SIDE / 2);
            for (uint32_t way = 0; cells.at[y][x] && way < DIRECTIONS; way++)
                greatest[way] = MAXIMUM(greatest[way], PATCH_SPAN * own[way] +
                                                           work->run[way] * hl_along(way, x, y) -
                                                           work->rise[way] * done);
        }
    }
}

/* The greatest leads at any step. At step 0 the seed is in each quadrant of the first blocks. */
static leads *go_round(hl_context *context, follower *work, const hl_cycle *cycle) {
    const size_t count = cycle->is_alive.count;
    leads *const all = new_leads(context, count);
    for (uint32_t first = 0; all && first < 4 * hl_zoom(cycle); first++)
        for (uint32_t way = 0; way < DIRECTIONS; way++)
            all[cycle->starts.items[first / 4] + first % 4][way] =
                -2 * work->run[way] * hl_along(way, first % 2, first / 2 % 2);
    while (all && pass_down(work, cycle, count, all, all) && !work->has_run_away &&
           hl_add_work(context, count))
        continue;
    return all;
}

bool hl_check_cone(hl_lines *file, world *space, const hl_tiling *tiling, hl_cone *cone) {
    hl_context *const context = file->context;
    const uint64_t line = file->line;
    follower work = {0};
    square_list blocks = {0};
    leads greatest;
    hl_expect(file, tiling->is_dyadic && tiling->cycle.base == 2, "only a substitution has speeds");
    for (uint32_t way = 0; way < DIRECTIONS; way++, hl_next_line(file)) {
        hl_expect_line(file, "speed CELLS GENERATIONS");
        work.run[way] = hl_small_word(file, 2, 1, LONGEST_DENOMINATOR);
        work.rise[way] = hl_number_word(file, 1, -2 * work.run[way], 2 * work.run[way]);
        greatest[way] = -GREATEST_LEAD;
    }
    leads *above = hl_failed(context) ? NULL : go_round(context, &work, &tiling->cycle);
    const square_list *from = &tiling->blocks;
    for (uint32_t level = tiling->level + 1; above && level > PATCH_LEVEL;
         level--, from = &blocks) {
        const size_t count = from->count;
        hl_cycle step = {0};
        const bool goes_on = !work.has_run_away && hl_descend(space, from, 3, &step, &blocks);
        leads *const below = goes_on ? new_leads(context, blocks.count) : NULL;
        if (below)
            pass_down(&work, &step, count, above, below);
        hl_cycle_free(context, &step);
        hl_free(context, above);
        above = below;
    }
    const bool ok =
        hl_require(file, above && !work.has_run_away, line, "the part outruns those speeds");
    for (size_t block = 1; ok && above && block < blocks.count && hl_add_work(context, 1); block++)
        if (above[block][0] != NO_LEAD)
            measure(&work, space, blocks.items[block], above[block], greatest);
    for (uint32_t way = 0; ok && way < DIRECTIONS; way++) {
        mpq_set_si(cone->speed[way], (long)work.rise[way], (unsigned long)work.run[way]);
        mpq_set(cone->offset[way], cone->speed[way]);
        hl_number_set(mpq_numref(cone->offset[way]), greatest[way]);
        mpq_canonicalize(cone->offset[way]);
        mpq_canonicalize(cone->speed[way]);
    }
    hl_free(context, above);
    ARRAY_FREE(context, &blocks);
    return !hl_failed(context);
}
