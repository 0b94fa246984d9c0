#include "proof/check/verdict.h"

#include <inttypes.h>

#define SPELL(verdict, ...) hl_keep_text(verdict, hl_format((verdict)->context, __VA_ARGS__))

void hl_verdict_clear(hl_verdict *verdict) {
    while (verdict->text_count)
        hl_free(verdict->context, verdict->texts[--verdict->text_count]);
}

const char *hl_keep_text(hl_verdict *verdict, char *text) {
    CHECK(verdict->text_count < MOST_VERDICT_TEXTS);
    return verdict->texts[verdict->text_count++] = text;
}

const char *hl_show_generation(hl_verdict *verdict, const mpz_t time) {
    LOCAL_NUMBER(sum);
    mpz_add(sum, time, verdict->generation);
    return SPELL(verdict, "%Zd", sum);
}

void hl_show_law(hl_verdict *verdict, const hl_law *law, bool is_proved, bool starts_earlier) {
    LOCAL_NUMBER(start);
    hl_number_set(start, (int64_t)law->start - starts_earlier);
    verdict->law = (hashlife_law){.order = law->order, .proved = is_proved};
    verdict->law.period = SPELL(verdict, "%" PRIu64, law->period);
    verdict->law.difference = SPELL(verdict, "%" PRId64, law->difference);
    verdict->law.from = hl_show_generation(verdict, start);
    verdict->shown.law = &verdict->law;
}

/* With t counted from generation g, factor * (t - g) + plus + g is the next. */
static void show_trough(hl_verdict *verdict, const hl_trough *trough, mpz_t number) {
    hashlife_trough *const shown = &verdict->trough;
    shown->population = SPELL(verdict, "%Zd", trough->population);
    shown->first = hl_show_generation(verdict, trough->first);
    shown->factor = SPELL(verdict, "%Zd", trough->factor);
    mpz_set(number, trough->plus);
    mpz_submul(number, trough->factor, verdict->generation);
    shown->plus = hl_show_generation(verdict, number);
    verdict->shown.trough = shown;
}

static void show_sequence(hl_verdict *verdict, const hl_claim *claim, mpz_t start) {
    const hl_sequence *const along = &claim->along;
    const bool is_plain = mpq_cmp_ui(along->factor, 1, 1) == 0;
    mpz_add(start, verdict->generation, claim->after);
    const char *const before = SPELL(verdict, mpz_sgn(start) ? "%Zd + " : "", start);
    const char *const factor = SPELL(verdict, is_plain ? "" : "%Qd * ", along->factor);
    const char *const lag = SPELL(verdict, mpq_sgn(along->lag) ? " - %Qd" : "", along->lag);
    if (before && factor && lag)
        verdict->shown.generations =
            SPELL(verdict, "the generations %s%s%u^n%s", before, factor, along->base, lag);
    mpz_sub(start, start, mpq_numref(along->lag));
    verdict->shown.offset = is_plain && along->base == 2 ? SPELL(verdict, "%Zd", start) : NULL;
}

/* Peaks whose exponent lies between the same two whole numbers are of the class "power" too. */
static bool describes_peaks(const hl_claim *claim) {
    return hl_claim_has_peaks(claim) || (claim->class == HASHLIFE_GROWTH_POWER &&
                                         (int)claim->upper_exponent == (int)claim->exponent);
}

bool hl_show_claim(hl_context *context, hl_verdict *verdict, const hl_claim *claim,
                   const mpz_t generation) {
    hashlife_growth *const shown = &verdict->shown;
    const hashlife_growth_class class =
        !claim->method || describes_peaks(claim) ? claim->class : HASHLIFE_GROWTH_UNKNOWN;
    hl_verdict_clear(verdict);
    verdict->context = context;
    verdict->generation = generation;
    *shown = (hashlife_growth){.growth_class = class,
                               .class_name = hl_class_names[class],
                               .proved = claim->method != METHOD_NONE,
                               .exponent = claim->exponent,
                               .log_power = class ? (int32_t)claim->log_power : -1,
                               .exponent_error = -1,
                               .generations = "all generations",
                               .lower_exponent = claim->lower_exponent,
                               .upper_exponent = claim->upper_exponent};
    if (!claim->method)
        return true;
    LOCAL_NUMBER(number);
    if (mpq_sgn(claim->coefficient))
        shown->coefficient = SPELL(verdict, "%Qd", claim->coefficient);
    /* A law with a difference makes every residue grow alike. */
    if (claim->is_unbounded && !(claim->law.period && claim->law.difference))
        show_sequence(verdict, claim, number);
    if (mpz_sgn(claim->trough.population))
        show_trough(verdict, &claim->trough, number);
    if (claim->law.period)
        hl_show_law(verdict, &claim->law, true, false);
    shown->unbounded = claim->is_unbounded ? HASHLIFE_YES : HASHLIFE_NO;
    shown->tends_to_infinity = claim->tends_to_infinity                ? HASHLIFE_YES
                               : shown->trough || !claim->is_unbounded ? HASHLIFE_NO
                                                                       : HASHLIFE_UNKNOWN;
    return !hl_failed(context);
}
