/* At some generation the pattern is a set of parts that never meet again. Each is periodic, or a
 * copy of a tiling's seed. */
#include "proof/check/certificate.h"

/* A part is looked at no more often than 2^this times in its period. */
enum { MOST_LOOKS_LOG = 17 };

static bool is_whole_cycle(const world *space, const mpz_t generations) {
    return mpz_even_p(generations) || !hl_rule_strobes(&space->rule);
}

/* Takes over the cone, and leaves a fresh one. */
static void add_cone(hl_certificate *proof, hl_cone *cone) {
    hl_context *const context = proof->space.context;
    for (size_t other = 0; other < proof->cones.count && !hl_failed(context); other++)
        if (hl_add_work(context, 1))
            hl_expect(&proof->file, hl_cones_stay_apart(cone, &proof->cones.items[other]),
                      "the part may meet an earlier one");
    if (ARRAY_PUSH(context, &proof->cones, *cone))
        hl_cone_init(cone);
}

static void check_periodic_part(hl_certificate *proof, hl_motion *motion, hl_cone *cone) {
    hl_lines *const file = &proof->file;
    world *const space = &proof->space;
    square *const cells = hl_square_word(file, 1);
    LOCAL_NUMBER(stride);
    LOCAL_NUMBER(time);
    LOCAL_NUMBER(least);
    LOCAL_NUMBER(greatest);
    hl_big_word(file, 3, false, LONGEST_NUMBER, motion->period);
    hl_big_word(file, 5, true, LONGEST_NUMBER, motion->shift[0]);
    hl_big_word(file, 6, true, LONGEST_NUMBER, motion->shift[1]);
    hl_big_word(file, 8, false, LONGEST_NUMBER, stride);
    mpz_mul_2exp(greatest, stride, MOST_LOOKS_LOG);
    if (!hl_expect(file, cells && mpz_sgn(motion->period) && is_whole_cycle(space, motion->period),
                   "the part is empty, or its period is impossible") ||
        !hl_expect(file, mpz_cmp(motion->period, greatest) <= 0,
                   "the period is more than the limit of 2^17 strides"))
        return;
    square *const moved = hl_plain_move(space, cells, motion->shift[0], motion->shift[1]);
    bool ok = hl_expect(
        file, hl_plain_equal(space, moved, hl_plain_advance(space, cells, motion->period)),
        "the part does not repeat with that period and shift");
    for (; ok && mpz_cmp(time, motion->period) < 0; mpz_add(time, time, stride)) {
        square *const later = hl_plain_advance(space, cells, time);
        for (uint32_t axis = 0; axis < 2; axis++) {
            hl_plain_edge(space, later, axis, false, least);
            hl_plain_edge(space, later, axis, true, greatest);
            hl_cone_include(cone, motion, stride, time, axis, least, greatest);
        }
        ok = !hl_failed(space->context) && hl_poll(space->context);
    }
    const hl_periodic_part part = {cells,
                                   mpz_get_ui(motion->period) * hl_number_fits(motion->period, 32)};
    if (ok && ARRAY_PUSH(space->context, &proof->parts, part))
        add_cone(proof, cone);
    proof->united = hl_plain_unite(space, proof->united, cells);
    proof->derived.lower_exponent = 0;
}

/* A tiling that is all there is needs no cone. */
static void check_copies(hl_certificate *proof, hl_tiling *tiling, hl_cone *moved) {
    hl_lines *const file = &proof->file;
    hl_cone own;
    mpz_ptr x = tiling->place[0];
    mpz_ptr y = tiling->place[1];
    hl_cone_init(&own);
    const bool has_cone = hl_line_is(file, "speed CELLS GENERATIONS") &&
                          hl_check_cone(file, &proof->space, tiling, &own);
    for (hl_expect_line(file, "at X Y"); hl_line_is(file, "at X Y"); hl_next_line(file)) {
        hl_big_word(file, 1, true, LONGEST_NUMBER, x);
        hl_big_word(file, 2, true, LONGEST_NUMBER, y);
        hl_cone_move(moved, &own, x, y);
        if (has_cone)
            add_cone(proof, moved);
        proof->united = hl_plain_unite(&proof->space, proof->united,
                                       hl_plain_place(&proof->space, tiling->tiles.items[1], x, y));
        tiling->copies++;
    }
    hl_cone_clear(&own);
}

/* Each witness is optional, and only adds to the claim. */
static bool check_witnesses(hl_lines *file, world *space, hl_tiling *tiling) {
    hl_claim *const claim = &tiling->claim;
    hl_cycle outline = {0};
    claim->upper_exponent = 2;
    bool ok = hl_check_class(file, space, tiling, claim) &&
              hl_check_class(file, space, tiling, &tiling->cover) &&
              (!hl_line_is(file, "like CLASS") || hl_check_outline(file, &tiling->cycle, &outline));
    hl_claim_keep_faster(claim, &tiling->cover);
    const hl_cycle *const counted = outline.base ? &outline : &tiling->cycle;
    ok = ok && hl_check_regular(file, counted, claim) &&
         hl_check_bound(file, counted, true, &claim->upper_exponent) &&
         hl_check_bound(file, counted, false, &claim->lower_exponent) &&
         hl_check_rising(file, counted, claim) &&
         hl_expect(file, claim->is_unbounded || claim->is_regular, "no witness shows a class");
    hl_cycle_free(file->context, &outline);
    claim->lower_exponent = MAXIMUM(claim->lower_exponent, claim->is_unbounded ? 0 : -1);
    return ok;
}

static void check_growing_parts(hl_certificate *proof, hl_cone *spare) {
    hl_claim *const whole = &proof->derived;
    if (!ARRAY_PUSH(proof->space.context, &proof->tilings, (hl_tiling){0}))
        return;
    hl_tiling *const tiling = &proof->tilings.items[proof->tilings.count - 1];
    const hl_claim *const part = &tiling->claim;
    mpz_inits(tiling->span, tiling->place[0], tiling->place[1], NULL);
    hl_claim_init(&tiling->claim);
    hl_claim_init(&tiling->cover);
    if (!hl_check_tiling(&proof->file, &proof->space, tiling) ||
        !check_witnesses(&proof->file, &proof->space, tiling))
        return;
    check_copies(proof, tiling, spare);
    hl_claim_keep_faster(whole, part);
    whole->tends_to_infinity |= part->tends_to_infinity || part->lower_exponent > 0;
    whole->lower_exponent = MAXIMUM(whole->lower_exponent, part->lower_exponent);
    whole->upper_exponent = MAXIMUM(whole->upper_exponent, part->upper_exponent);
    proof->count += tiling->copies;
}

/* Whether a part's class is along the whole's sequence, or a fixed time before it. A population
 * rises by at most a constant factor in a generation, so the class then bounds the part there. */
static bool covers(const hl_claim *part, const hl_claim *whole) {
    return part->is_unbounded && part->along.base == whole->along.base &&
           mpq_equal(part->along.factor, whole->along.factor) &&
           mpq_cmp(part->along.lag, whole->along.lag) >= 0;
}

/* The fastest part has given the class. Coefficients add up if all are along one sequence. */
static void join_classes(hl_certificate *proof) {
    hl_claim *const whole = &proof->derived;
    bool adds_up = true;
    LOCAL_FRACTION(share);
    mpq_set_ui(whole->coefficient, 0, 1);
    for (size_t index = 0; index < proof->tilings.count; index++) {
        const hl_tiling *const tiling = &proof->tilings.items[index];
        const hl_claim *const part = &tiling->claim;
        if (part->upper_exponent < whole->exponent)
            continue;
        if (!part->is_regular && !covers(part, whole) && !covers(&tiling->cover, whole)) {
            whole->class = HASHLIFE_GROWTH_UNKNOWN;
            whole->log_power = UNKNOWN_LOG_POWER;
        }
        adds_up &= mpq_sgn(part->coefficient) && part->exponent == whole->exponent &&
                   covers(part, whole) && covers(whole, part);
        mpq_set_ui(share, tiling->copies, 1);
        mpq_mul(share, share, part->coefficient);
        mpq_add(whole->coefficient, whole->coefficient, share);
    }
    if (!adds_up)
        mpq_set_ui(whole->coefficient, 0, 1);
}

bool hl_check_parts(hl_certificate *proof) {
    hl_lines *const file = &proof->file;
    world *const space = &proof->space;
    const hl_grid *const grid = &space->rule.grid;
    hl_claim *const whole = &proof->derived;
    whole->class = HASHLIFE_GROWTH_BOUNDED;
    whole->exponent = whole->upper_exponent = 0;
    whole->method = METHOD_FINITE_GRID;
    if (hl_next_line(file) && hl_line_is(file, "finite grid"))
        return hl_expect(file, grid->surface != SURFACE_UNBOUNDED && grid->size[0] && grid->size[1],
                         "the rule's grid is not finite") &&
               hl_next_line(file);
    const uint64_t line = file->line;
    hl_expect_line(file, "after T");
    hl_big_word(file, 1, false, LONGEST_NUMBER, whole->after);
    hl_expect(file, grid->surface == SURFACE_UNBOUNDED, "the method needs the unbounded plane");
    hl_expect(file, is_whole_cycle(space, proof->generation) && is_whole_cycle(space, whole->after),
              "under this rule, the starting generation and the distance must be even");
    hl_motion motion;
    hl_cone cone;
    hl_motion_init(&motion);
    hl_cone_init(&cone);
    while (hl_next_line(file) && hl_line_is(file, "part SQUARE period P shift X Y stride S"))
        check_periodic_part(proof, &motion, &cone);
    while (hl_line_is(file, "tiling base B step GENERATIONS"))
        check_growing_parts(proof, &cone);
    hl_motion_clear(&motion);
    hl_cone_clear(&cone);
    const size_t count = proof->count += proof->parts.count;
    square *const later = hl_plain_advance(space, proof->squares.items[proof->start], whole->after);
    if (!hl_require(file, count == 1 || count == proof->cones.count, line, "speeds are missing") ||
        !hl_require(file, hl_plain_equal(space, proof->united, later), line,
                    "the parts are not what the starting pattern becomes"))
        return false;
    join_classes(proof);
    whole->method = METHOD_SEPARATION;
    const hl_tiling *const only = proof->tilings.items;
    if (only && count == 1 && mpz_sgn(whole->after) == 0)
        whole->method =
            only->is_dyadic && only->cycle.base == 2 ? METHOD_SUBSTITUTION : METHOD_FLAT;
    return true;
}
