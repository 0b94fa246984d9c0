/* Which witnesses to seek, and along which generations. */
#include "proof/witness/witnesses.h"

enum { MOST_LEADS = 64 };

/* In base 2: at the powers, one generation before them, and one step before. */
static const hl_choice near_powers[] = {{1, 0, false}, {1, 1, true}, {1, 1, false}};

/* In the order of the file. */
enum { BEST, COVER, OUTLINE, SERIES, BOUNDS, TEXTS };

typedef struct seeker {
    world *space;
    hl_context *context;
    const hl_tiling *tiling;
    hl_wishes wishes;
    hl_numbers weights[2]; /* at the first generation of a step, and the last */
    hl_claim claim;
    hl_text texts[TEXTS], scratch;
} seeker;

/* Leaves its witness as the scratch text. */
static bool follow(seeker *work, hl_choice choice, hl_claim *claim) {
    hl_numbers *const weights = &work->weights[choice.is_last];
    work->scratch.count = 0;
    return (weights->count ||
            hl_weigh_blocks(work->space, work->tiling, choice.is_last, weights)) &&
           hl_spell_class(work->context, work->tiling, weights, choice, claim, &work->scratch);
}

/* No generation in the step before a power is faster than that step's first. So that one covers a
 * part wherever the class of the whole lies. */
static bool try_choice(seeker *work, hl_choice choice) {
    hl_claim claim;
    hl_claim_init(&claim);
    const bool ok = follow(work, choice, &claim);
    const bool is_cover =
        work->wishes.is_part && choice.lead == 1 && choice.digit && !choice.is_last;
    if (ok && hl_claim_keep_faster(&work->claim, &claim))
        SWAP(hl_text, work->scratch, work->texts[BEST]);
    else if (ok && is_cover)
        SWAP(hl_text, work->scratch, work->texts[COVER]);
    hl_claim_clear(&claim);
    return ok;
}

/* A lead that ends in the digit that repeats is a shorter one. */
static bool try_leads(seeker *work, hl_choice choice) {
    hl_claim fastest;
    hl_claim_init(&fastest);
    choice.lead = 0;
    bool ok = follow(work, choice, &fastest);
    mpq_set_ui(fastest.along.factor, UINT32_MAX, 1);
    for (choice.lead = 3 - choice.digit;
         ok && choice.lead <= MOST_LEADS && hl_claim_is_faster(&fastest, &work->claim);
         choice.lead += 2)
        ok = try_choice(work, choice);
    hl_claim_clear(&fastest);
    return ok;
}

static bool is_regular(seeker *work, const hl_cycle *cycle) {
    const hl_claim *const claim = &work->claim;
    return (!claim->is_unbounded || claim->class == HASHLIFE_GROWTH_LINEAR ||
            claim->class == HASHLIFE_GROWTH_QUADRATIC) &&
           hl_spell_series(work->context, cycle,
                           claim->is_unbounded ? (uint32_t)claim->exponent : 0,
                           &work->texts[SERIES]);
}

static bool try_rising(seeker *work, const hl_cycle *cycle) {
    return !work->claim.is_unbounded || work->claim.upper_exponent != 0 ||
           hl_spell_rising(work->context, cycle, &work->texts[BOUNDS]);
}

/* Most are regular, and then need little else. */
static bool seek_for_substitution(seeker *work) {
    const hl_wishes wishes = work->wishes;
    hl_cycle outline = {0};
    bool ok =
        hl_spell_outline(work->context, &work->tiling->cycle, &outline, &work->texts[OUTLINE]) &&
        try_choice(work, wishes.wants_best ? near_powers[0] : wishes.stated);
    const bool is_irregular = ok && !is_regular(work, &outline);
    for (size_t index = 1; is_irregular && wishes.wants_best && index < LENGTH_OF(near_powers);
         index++)
        ok = ok && try_choice(work, near_powers[index]);
    for (size_t index = 0; is_irregular && wishes.wants_leads && index < LENGTH_OF(near_powers);
         index++)
        ok = ok && try_leads(work, near_powers[index]);
    if (ok && wishes.wants_bounds && (is_irregular || !work->claim.is_unbounded))
        ok = hl_spell_bounds(work->context, &outline, &work->claim, &work->texts[BOUNDS]) &&
             try_rising(work, &outline);
    hl_cycle_free(work->context, &outline);
    return ok;
}

/* Few are regular, and their bounds tell which. It tries the steps lead * b^n, and then those whose
 * digits are all the same. */
static bool seek_for_flat(seeker *work) {
    const hl_cycle *const cycle = &work->tiling->cycle;
    hl_claim *const claim = &work->claim;
    bool ok = hl_spell_bounds(work->context, cycle, claim, &work->texts[BOUNDS]) &&
              (work->wishes.wants_best || try_choice(work, work->wishes.stated));
    for (uint32_t repeats = 0; work->wishes.wants_best && repeats < 2; repeats++)
        for (uint32_t lead = 1; ok && lead < cycle->base && !hl_claim_has_peaks(claim); lead++)
            ok = try_choice(work, (hl_choice){lead, repeats * lead, false});
    if (ok && (!claim->is_unbounded || claim->lower_exponent > claim->exponent - 0.5))
        is_regular(work, cycle);
    return ok && try_rising(work, cycle);
}

bool hl_spell_witnesses(world *space, const hl_tiling *tiling, hl_wishes wishes, hl_text *text) {
    hl_context *const context = space->context;
    seeker work = {.space = space, .context = context, .tiling = tiling, .wishes = wishes};
    hl_claim_init(&work.claim);
    bool ok = (tiling->is_dyadic && tiling->cycle.base == 2 ? seek_for_substitution
                                                            : seek_for_flat)(&work);
    for (size_t index = 0; index < TEXTS; index++) {
        hl_text *const own = &work.texts[index];
        ok = ok && hl_text_append(context, text, hl_text_string(own), own->count);
        ARRAY_FREE(context, own);
    }
    ARRAY_FREE(context, &work.scratch);
    hl_numbers_resize(context, &work.weights[0], 0);
    hl_numbers_resize(context, &work.weights[1], 0);
    hl_claim_clear(&work.claim);
    return ok && !hl_failed(context) &&
           (!wishes.wants_cone || hl_spell_speeds(context, &tiling->cycle, text));
}
