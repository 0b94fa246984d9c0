/* "Bounded": at some generation the pattern is a set of periodic parts that never meet again. */
#include "verify/certificate.h"

static uint32_t level_of(const square *whole) {
    return whole ? whole->level : 0;
}

/* Whether the cells of `later` are those of `earlier` moved by the shift. */
static bool is_moved(world *space, square *earlier, square *later, const hl_track *track) {
    const size_t reach =
        MAXIMUM(mpz_sizeinbase(track->shift[0], 2), mpz_sizeinbase(track->shift[1], 2));
    const uint32_t level =
        MAXIMUM(MAXIMUM(level_of(earlier), level_of(later)), (uint32_t)reach) + 2;
    mpz_t corner[2];
    for (size_t axis = 0; axis < 2; axis++) {
        mpz_init(corner[axis]);
        mpz_setbit(corner[axis], level - 1);
        mpz_add(corner[axis], corner[axis], track->shift[axis]);
    }
    const square *const moved_back =
        hl_plain_window(space, hl_plain_pad(space, later, level + 1), corner[0], corner[1]);
    mpz_clears(corner[0], corner[1], NULL);
    return moved_back == hl_plain_pad(space, earlier, level);
}

static bool is_whole_cycle(const world *space, const mpz_t generations) {
    return mpz_even_p(generations) || !hl_rule_strobes(&space->rule);
}

static bool check_part(hl_certificate *proof, periodic_part *part) {
    world *const space = &proof->space;
    hl_track *const track = &part->track;
    if (!hl_require(proof,
                    part->cells && mpz_sgn(track->period) > 0 && mpz_sgn(track->stride) > 0 &&
                        is_whole_cycle(space, track->period),
                    part->line, "the part is empty, or its period or stride is impossible") ||
        !hl_require(proof,
                    is_moved(space, part->cells,
                             hl_plain_advance(space, part->cells, track->period), track),
                    part->line, "the part does not repeat with that period and shift"))
        return false;
    mpz_t generation;
    mpz_t least;
    mpz_t greatest;
    mpz_inits(generation, least, greatest, NULL);
    for (; mpz_cmp(generation, track->period) < 0 && !hl_failed(space->context) &&
           hl_poll(space->context);
         mpz_add(generation, generation, track->stride)) {
        square *const cells = hl_plain_advance(space, part->cells, generation);
        for (uint32_t axis = 0; axis < 2; axis++) {
            hl_plain_edge(space, cells, axis, false, least);
            hl_plain_edge(space, cells, axis, true, greatest);
            hl_track_include(track, generation, axis, least, greatest);
        }
    }
    mpz_clears(generation, least, greatest, NULL);
    return !hl_failed(space->context);
}

/* The population repeats from `after` with the least common multiple of the periods. */
static bool derive_law(hl_certificate *proof, hl_law *law) {
    world *const space = &proof->space;
    square *const start = proof->squares.items[proof->start];
    mpz_t period;
    mpz_init_set_ui(period, 1);
    for (size_t index = 0; index < proof->parts.count && mpz_cmp_ui(period, LONGEST_HORIZON) < 0;
         index++)
        mpz_lcm(period, period, proof->parts.items[index].track.period);
    if (!start) {
        *law = (hl_law){.period = 1};
    } else if (mpz_cmp_ui(period, LONGEST_HORIZON) < 0 &&
               mpz_cmp_ui(proof->after, LONGEST_HORIZON) < 0) {
        const uint64_t horizon = mpz_get_ui(proof->after) + mpz_get_ui(period);
        plain_descent walk;
        const hl_descent descent = hl_plain_descent(
            &walk, space, hl_plain_in_corner(space, start, hl_level_spanning(horizon)));
        if (!hl_failed(space->context))
            hl_derive_repeat(&descent, mpz_get_ui(proof->after), mpz_get_ui(period), law);
        hl_plain_descent_free(&walk);
    }
    mpz_clear(period);
    return !hl_failed(space->context);
}

bool hl_check_separation(hl_certificate *proof, hl_claim *derived) {
    world *const space = &proof->space;
    periodic_part *const parts = proof->parts.items;
    square *const whole = hl_plain_advance(space, proof->squares.items[proof->start], proof->after);
    uint32_t level = level_of(whole);
    bool ok = hl_require(proof, is_whole_cycle(space, proof->after), proof->method_line,
                         "the distance must be even under this rule");
    for (size_t index = 0; ok && index < proof->parts.count; index++) {
        ok = check_part(proof, &parts[index]);
        for (size_t other = 0; ok && other < index; other++)
            ok = hl_add_work(space->context, 1) &&
                 hl_require(proof, hl_tracks_stay_apart(&parts[index].track, &parts[other].track),
                            parts[index].line, "the part may meet an earlier one");
        level = MAXIMUM(level, level_of(parts[index].cells));
    }
    square *united = NULL;
    for (size_t index = 0; ok && index < proof->parts.count; index++)
        united = hl_plain_unite(space, united, hl_plain_pad(space, parts[index].cells, level));
    derived->class = HASHLIFE_GROWTH_BOUNDED;
    return ok &&
           hl_require(proof, united == hl_plain_pad(space, whole, level), proof->method_line,
                      "the parts are not what the starting pattern becomes") &&
           (!proof->claim.law.period || derive_law(proof, &derived->law));
}
