#include "api/verdict.h"

#include "api/formula.h"

typedef struct showing {
    hl_context *context;
    hl_verdict *verdict;
    const hl_claim *claim;
    hl_method method;
    mpz_srcptr generation; /* of the start */
    mpz_t number;
} showing;

void hl_verdict_clear(hl_context *context, hl_verdict *verdict) {
    while (verdict->text_count)
        hl_free(context, verdict->texts[--verdict->text_count]);
}

static const char *kept(showing *work, char *text) {
    CHECK(work->verdict->text_count < MOST_VERDICT_TEXTS);
    return work->verdict->texts[work->verdict->text_count++] = text;
}

static const char *spell(showing *work, const mpz_t number) {
    return kept(work, hl_number_text(work->context, number));
}

static const char *spell_small(showing *work, int64_t small) {
    hl_number_set(work->number, small);
    return spell(work, work->number);
}

static const char *spell_generation(showing *work, const mpz_t time) {
    mpz_add(work->number, time, work->generation);
    return spell(work, work->number);
}

static void show_law(showing *work, const hl_law *law, bool starts_earlier) {
    hashlife_law *const shown = &work->verdict->law;
    if (!law->period)
        return;
    *shown = (hashlife_law){.order = law->order, .proved = law == &work->claim->law};
    shown->period = spell_small(work, (int64_t)law->period);
    shown->difference = spell_small(work, law->difference);
    hl_number_set(work->number, (int64_t)law->start - starts_earlier);
    shown->from = spell_generation(work, work->number);
    shown->formula = kept(work, hl_spell_formula(work->context, law, work->generation));
    work->verdict->shown.law = shown;
}

/* With t counted from generation g, factor * (t - g) + plus + g is the next. */
static void show_trough(showing *work) {
    const hl_trough *const trough = &work->claim->trough;
    hashlife_trough *const shown = &work->verdict->trough;
    if (mpz_sgn(trough->population) == 0)
        return;
    shown->population = spell(work, trough->population);
    shown->first = spell_generation(work, trough->first);
    shown->factor = spell(work, trough->factor);
    mpz_set(work->number, trough->plus);
    mpz_submul(work->number, trough->factor, work->generation);
    shown->plus = spell_generation(work, work->number);
    work->verdict->shown.trough = shown;
}

static void show_anatomy(showing *work) {
    const hl_anatomy *const sizes = &work->claim->anatomy;
    const hl_sequence *const along = &work->claim->along;
    hashlife_anatomy *const shown = &work->verdict->anatomy;
    *shown = (hashlife_anatomy){.tiles = sizes->tiles,
                                .blocks = sizes->blocks,
                                .periodic_parts = sizes->periodic_parts,
                                .growing_parts = sizes->growing_parts};
    if (work->method == METHOD_SEPARATION) {
        shown->separate_from = spell_generation(work, along->after);
    } else if (work->method != METHOD_FINITE_GRID) {
        mpz_ui_pow_ui(work->number, along->base, sizes->zoom);
        shown->factor = spell(work, work->number);
        mpz_mul_2exp(work->number, along->step, 1);
        shown->side = spell(work, work->number);
    }
    work->verdict->shown.anatomy = shown;
}

/* A law with a difference makes every residue grow alike. */
static bool holds_always(const hl_claim *claim) {
    return !claim->is_unbounded || (claim->law.period && claim->law.difference);
}

/* The repeated digits add up to digit * (base^n - 1) / (base - 1). */
static char *spell_flat_sequence(hl_context *context, const char *start, const hl_sequence *along) {
    mpq_t less;
    mpq_t factor;
    mpq_inits(less, factor, NULL);
    mpz_mul_ui(mpq_numref(less), along->step, along->digit);
    mpz_set_ui(mpq_denref(less), along->base - 1);
    mpq_canonicalize(less);
    mpz_mul_ui(mpq_numref(factor), along->step, along->lead);
    mpq_add(factor, factor, less);
    char *const text = hl_format(context,
                                 along->digit ? "the generations %s%Qd * %u^n - %Qd"
                                              : "the generations %s%Qd * %u^n",
                                 start, factor, along->base, less);
    mpq_clears(less, factor, NULL);
    return text;
}

static void show_sequence(showing *work) {
    const hl_sequence *const along = &work->claim->along;
    hashlife_growth *const shown = &work->verdict->shown;
    mpz_add(work->number, work->generation, along->after);
    char *const start =
        hl_format(work->context, mpz_sgn(work->number) ? "%Zd + " : "", work->number);
    if (!start)
        return;
    if (along->multiple > 1) {
        shown->generations =
            kept(work, hl_format(work->context,
                                 mpz_sgn(along->lag) ? "the generations %s%u * 2^n - %Zd"
                                                     : "the generations %s%u * 2^n",
                                 start, along->multiple, along->lag));
    } else if (work->method != METHOD_FLAT) {
        shown->generations =
            kept(work, hl_format(work->context,
                                 mpz_sgn(along->lag) ? "the generations %s2^n - %Zd"
                                                     : "the generations %s2^n",
                                 start, along->lag));
        mpz_sub(work->number, work->number, along->lag);
        shown->offset = spell(work, work->number);
    } else {
        shown->generations = kept(work, spell_flat_sequence(work->context, start, along));
    }
    hl_free(work->context, start);
}

/* Peaks whose exponent lies between the same two whole numbers are of the class "power" too. */
static bool describes_peaks(const hl_claim *claim) {
    return hl_claim_has_peaks(claim) || (claim->class == HASHLIFE_GROWTH_POWER &&
                                         (int)claim->upper_exponent == (int)claim->exponent);
}

static void begin(showing *work) {
    const hl_claim *const claim = work->claim;
    hashlife_growth *const shown = &work->verdict->shown;
    const hashlife_growth_class class =
        !work->method || describes_peaks(claim) ? claim->class : HASHLIFE_GROWTH_UNKNOWN;
    hl_verdict_clear(work->context, work->verdict);
    mpz_init(work->number);
    *shown =
        (hashlife_growth){.growth_class = class,
                          .class_name = hl_class_names[class],
                          .proved = work->method != METHOD_NONE,
                          .exponent = claim->exponent,
                          .log_power = class ? (int32_t)claim->log_power : -1,
                          .exponent_error = -1,
                          .generations = work->method ? "all generations" : "too few generations",
                          .method = work->method ? hl_method_names[work->method] : NULL,
                          .lower_exponent = claim->lower_exponent,
                          .upper_exponent = claim->upper_exponent};
    if (!work->method)
        return;
    if (mpq_sgn(claim->coefficient))
        shown->coefficient = kept(work, hl_format(work->context, "%Qd", claim->coefficient));
    if (!holds_always(claim))
        show_sequence(work);
    show_trough(work);
    show_anatomy(work);
    shown->unbounded = claim->is_unbounded ? HASHLIFE_YES : HASHLIFE_NO;
    shown->tends_to_infinity = claim->tends_to_infinity                ? HASHLIFE_YES
                               : shown->trough || !claim->is_unbounded ? HASHLIFE_NO
                                                                       : HASHLIFE_UNKNOWN;
}

static void show_guess(showing *work, const hl_findings *found) {
    hashlife_law *const shown = &work->verdict->law;
    show_law(work, &found->guess.law, found->law_starts_earlier);
    hl_number_set(work->number, (int64_t)found->guess.populations.count - 1);
    shown->checked_to = spell_generation(work, work->number);
    mpz_ui_pow_ui(work->number, 2, found->guess.reach);
    shown->sampled_to = spell_generation(work, work->number);
}

static void show_range(showing *work, uint32_t first, uint32_t last) {
    hashlife_growth *const shown = &work->verdict->shown;
    mpz_srcptr start = work->generation;
    shown->first_measured = first;
    shown->last_measured = last;
    shown->generations = kept(
        work, mpz_sgn(start) ? hl_format(work->context, "generations %Zd + 2^%u to %Zd + 2^%u",
                                         start, first, start, last)
                             : hl_format(work->context, "generations 2^%u to 2^%u", first, last));
}

bool hl_show_findings(hl_context *context, hl_verdict *verdict, const hl_findings *found) {
    showing work = {.context = context,
                    .verdict = verdict,
                    .claim = &found->claim,
                    .method = found->method,
                    .generation = found->start.generation};
    begin(&work);
    if (found->guess.law.period)
        show_guess(&work, found);
    else
        show_law(&work, &found->claim.law, found->law_starts_earlier);
    if (!found->method && found->last_measured) {
        show_range(&work, found->first_measured, found->last_measured);
        verdict->shown.exponent_error = found->exponent_error;
    }
    mpz_clear(work.number);
    return !hl_failed(context);
}

bool hl_show_certificate(hl_context *context, hl_verdict *verdict, const hl_certificate *proof) {
    showing work = {.context = context,
                    .verdict = verdict,
                    .claim = &proof->claim,
                    .method = proof->method,
                    .generation = proof->generation};
    begin(&work);
    show_law(&work, &proof->claim.law, false);
    mpz_clear(work.number);
    return !hl_failed(context);
}
