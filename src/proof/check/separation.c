/* At some generation the pattern is a set of parts that never meet again. Each is periodic, or has
 * a substitution of its own. */
#include "proof/check/certificate.h"

/* A part is looked at no more often than this in its period. */
enum { MOST_LOOKS = 1 << 17 };

static bool is_whole_cycle(const world *space, const mpz_t generations) {
    return mpz_even_p(generations) || !hl_rule_strobes(&space->rule);
}

static bool has_few_looks(const hl_track *track) {
    mpz_t longest;
    mpz_init(longest);
    mpz_mul_ui(longest, track->stride, MOST_LOOKS);
    const bool has_few = mpz_cmp(track->motion.period, longest) <= 0;
    mpz_clear(longest);
    return has_few;
}

static bool check_part(hl_certificate *proof, periodic_part *part) {
    world *const space = &proof->space;
    hl_track *const track = &part->track;
    if (!hl_require(proof,
                    part->cells && mpz_sgn(track->motion.period) > 0 &&
                        mpz_sgn(track->stride) > 0 && is_whole_cycle(space, track->motion.period),
                    part->line, "the part is empty, or its period or stride is impossible") ||
        !hl_require(proof, has_few_looks(track), part->line,
                    "the period is more than the limit of 2^17 strides") ||
        !hl_require(proof,
                    hl_plain_equal(space,
                                   hl_plain_move(space, part->cells, track->motion.shift[0],
                                                 track->motion.shift[1]),
                                   hl_plain_advance(space, part->cells, track->motion.period)),
                    part->line, "the part does not repeat with that period and shift"))
        return false;
    mpz_t generation;
    mpz_t least;
    mpz_t greatest;
    mpz_inits(generation, least, greatest, NULL);
    for (; mpz_cmp(generation, track->motion.period) < 0 && !hl_failed(space->context) &&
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

/* What the parts so far come to. */
typedef struct gathering {
    hl_certificate *proof;
    hl_wishes wishes;
    square *united;
    ARRAY(hl_cone) cones;
    ARRAY(hl_claim) claims; /* of all copies of each growing part */
    hl_sum sum;
    hl_claim *derived;
} gathering;

static hl_cone *add_cone(gathering *whole) {
    if (!ARRAY_RESERVE(whole->proof->space.context, &whole->cones, 1))
        return NULL;
    hl_cone_init(&whole->cones.items[whole->cones.count]);
    return &whole->cones.items[whole->cones.count++];
}

static bool add_periodic_part(gathering *whole, size_t index) {
    hl_certificate *const proof = whole->proof;
    world *const space = &proof->space;
    periodic_part *const part = &proof->parts.items[index];
    bool ok = check_part(proof, part);
    for (size_t other = 0; ok && other < index; other++) {
        const hl_track *const earlier = &proof->parts.items[other].track;
        ok = hl_add_work(space->context, 1) &&
             hl_require(proof, hl_tracks_stay_apart(&part->track, earlier), part->line,
                        "the part may meet an earlier one");
    }
    hl_cone *const cone = ok ? add_cone(whole) : NULL;
    if (!cone)
        return false;
    hl_cone_of_track(cone, &part->track);
    whole->united = hl_plain_unite(space, whole->united, part->cells);
    whole->derived->lower_exponent = 0;
    const hl_law law = {.period = hl_number_fits(part->track.motion.period, 32)
                                      ? (uint64_t)hl_number_get(part->track.motion.period)
                                      : 0};
    return !whole->wishes.wants_law || hl_sum_add(space, &whole->sum, part->cells, law, 1);
}

static bool add_growing_part(gathering *whole, const growing_part *part, const hl_cone *own) {
    hl_certificate *const proof = whole->proof;
    world *const space = &proof->space;
    hl_cone *const cone = add_cone(whole);
    if (!cone)
        return false;
    hl_cone_move(cone, own, part->place);
    bool ok = true;
    for (const hl_cone *other = whole->cones.items; ok && other < cone; other++)
        ok = hl_add_work(space->context, 1) &&
             hl_require(proof, hl_cones_stay_apart(cone, other), part->line,
                        "the part may meet an earlier one");
    mpz_t x;
    mpz_t y;
    mpz_inits(x, y, NULL);
    hl_number_set(x, part->place[0]);
    hl_number_set(y, part->place[1]);
    whole->united = hl_plain_unite(
        space, whole->united, hl_plain_place(space, proof->tilings.items[part->tiling].seed, x, y));
    mpz_clears(x, y, NULL);
    return ok;
}

/* Whether the part can grow no faster along the whole's sequence than the whole's class says. Its
 * own class is the fastest of those up to a span before the powers of two, and a population rises
 * by at most a constant factor in a generation. */
static bool keeps_within(const hl_claim *part, const hl_claim *whole) {
    return part->is_regular || part->upper_exponent < whole->exponent ||
           (part->along.multiple == whole->along.multiple &&
            mpz_cmp(whole->along.lag, part->along.step) <= 0);
}

/* The fastest parts give the class. Their coefficients add up if all are along one sequence. */
static void derive_class(const gathering *whole) {
    hl_claim *const derived = whole->derived;
    const hl_claim *const end = whole->claims.items + whole->claims.count;
    for (const hl_claim *part = whole->claims.items; part < end; part++)
        hl_claim_keep_faster(derived, part);
    mpq_set_ui(derived->coefficient, 0, 1);
    bool adds_up = true;
    for (const hl_claim *part = whole->claims.items; part < end; part++) {
        if (!keeps_within(part, derived)) {
            derived->class = HASHLIFE_GROWTH_UNKNOWN;
            derived->log_power = UNKNOWN_LOG_POWER;
        }
        if (part->upper_exponent < derived->exponent)
            continue;
        adds_up &= mpq_sgn(part->coefficient) && part->exponent == derived->exponent &&
                   mpz_cmp(part->along.lag, derived->along.lag) == 0;
        mpq_add(derived->coefficient, derived->coefficient, part->coefficient);
    }
    if (!adds_up)
        mpq_set_ui(derived->coefficient, 0, 1);
}

static void add_claim(hl_claim *whole, hl_claim *part, size_t copies) {
    mpz_mul_ui(mpq_numref(part->coefficient), mpq_numref(part->coefficient), copies);
    mpq_canonicalize(part->coefficient);
    whole->tends_to_infinity |= part->tends_to_infinity;
    whole->lower_exponent = MAXIMUM(whole->lower_exponent, part->lower_exponent);
    whole->upper_exponent = MAXIMUM(whole->upper_exponent, part->upper_exponent);
    whole->anatomy.tiles += part->anatomy.tiles;
    whole->anatomy.blocks += part->anatomy.blocks;
}

/* Takes the growing parts from `*next` on that share a substitution. */
static bool add_copies(gathering *whole, size_t *next) {
    hl_certificate *const proof = whole->proof;
    const growing_part *const parts = proof->growing_parts.items;
    const size_t first = *next;
    const hl_tiling *const tiling = &proof->tilings.items[parts[first].tiling];
    if (!ARRAY_RESERVE(proof->space.context, &whole->claims, 1))
        return false;
    hl_claim *const claim = &whole->claims.items[whole->claims.count++];
    hl_cone cone;
    hl_claim_init(claim);
    hl_cone_init(&cone);
    const hl_wishes wishes = {true, whole->wishes.wants_law, true, &cone};
    bool ok = hl_check_tiling(proof, tiling, wishes, claim) &&
              hl_require(proof, claim->is_unbounded, tiling->line, "the part is not shown to grow");
    for (; ok && *next < proof->growing_parts.count && parts[*next].tiling == parts[first].tiling;
         ++*next)
        ok = add_growing_part(whole, &parts[*next], &cone);
    if (ok)
        add_claim(whole->derived, claim, *next - first);
    ok = ok && hl_sum_add(&proof->space, &whole->sum, tiling->seed, claim->law, *next - first);
    hl_cone_clear(&cone);
    return ok;
}

static bool derive_law(gathering *whole) {
    hl_certificate *const proof = whole->proof;
    square *const start = proof->squares.items[proof->start];
    hl_claim *const derived = whole->derived;
    if (!start)
        derived->law = (hl_law){.period = 1};
    return !start || mpz_cmp_ui(proof->after, LONGEST_HORIZON) > 0 ||
           hl_derive_sum_law(&proof->space, &whole->sum, start, mpz_get_ui(proof->after),
                             (uint32_t)derived->exponent, &derived->law);
}

bool hl_check_separation(hl_certificate *proof, hl_wishes wishes, hl_claim *derived) {
    world *const space = &proof->space;
    gathering whole = {.proof = proof, .wishes = wishes, .derived = derived};
    derived->class = HASHLIFE_GROWTH_BOUNDED;
    derived->exponent = derived->upper_exponent = 0;
    derived->anatomy.periodic_parts = proof->parts.count;
    derived->anatomy.growing_parts = proof->growing_parts.count;
    mpz_set(derived->along.after, proof->after);
    bool ok = hl_require(proof, is_whole_cycle(space, proof->after), proof->method_line,
                         "the distance must be even under this rule");
    for (size_t index = 0; ok && index < proof->parts.count; index++)
        ok = add_periodic_part(&whole, index);
    for (size_t next = 0; ok && next < proof->growing_parts.count;)
        ok = add_copies(&whole, &next);
    if (ok && whole.claims.count)
        derive_class(&whole);
    ok = ok &&
         hl_require(proof,
                    hl_plain_equal(
                        space, whole.united,
                        hl_plain_advance(space, proof->squares.items[proof->start], proof->after)),
                    proof->method_line, "the parts are not what the starting pattern becomes") &&
         (!wishes.wants_law || derive_law(&whole));
    for (size_t index = 0; index < whole.cones.count; index++)
        hl_cone_clear(&whole.cones.items[index]);
    ARRAY_FREE(space->context, &whole.cones);
    for (size_t index = 0; index < whole.claims.count; index++)
        hl_claim_clear(&whole.claims.items[index]);
    ARRAY_FREE(space->context, &whole.claims);
    hl_sum_free(space->context, &whole.sum);
    return ok;
}
