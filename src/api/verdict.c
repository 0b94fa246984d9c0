#include "api/verdict.h"

#include "api/formula.h"

static bool add_formula(hl_verdict *verdict, const hl_law *law) {
    if (law->period)
        verdict->law.formula =
            hl_keep_text(verdict, hl_spell_formula(verdict->context, law, verdict->generation));
    return !hl_failed(verdict->context);
}

static void show_anatomy(hl_verdict *verdict, const hl_claim *claim, const hl_anatomy *sizes) {
    verdict->shown.method = hl_method_names[claim->method];
    verdict->anatomy = (hashlife_anatomy){.tiles = sizes->tiles,
                                          .blocks = sizes->blocks,
                                          .periodic_parts = sizes->periodic_parts,
                                          .growing_parts = sizes->growing_parts};
    if (claim->method == METHOD_SEPARATION) {
        verdict->anatomy.separate_from = hl_show_generation(verdict, claim->after);
    } else if (claim->method != METHOD_FINITE_GRID) {
        verdict->anatomy.factor =
            hl_keep_text(verdict, hl_number_text(verdict->context, sizes->factor));
        verdict->anatomy.side =
            hl_keep_text(verdict, hl_number_text(verdict->context, sizes->side));
    }
    verdict->shown.anatomy = &verdict->anatomy;
}

static void show_guess(hl_verdict *verdict, const hl_findings *found) {
    mpz_t time;
    mpz_init(time);
    hl_show_law(verdict, &found->guess.law, false, found->law_starts_earlier);
    hl_number_set(time, (int64_t)found->guess.populations.count - 1);
    verdict->law.checked_to = hl_show_generation(verdict, time);
    mpz_ui_pow_ui(time, 2, found->guess.reach);
    verdict->law.sampled_to = hl_show_generation(verdict, time);
    mpz_clear(time);
}

static void show_range(hl_verdict *verdict, uint32_t first, uint32_t last) {
    mpz_srcptr start = verdict->generation;
    verdict->shown.first_measured = first;
    verdict->shown.last_measured = last;
    verdict->shown.generations = hl_keep_text(
        verdict, mpz_sgn(start)
                     ? hl_format(verdict->context, "generations %Zd + 2^%u to %Zd + 2^%u", start,
                                 first, start, last)
                     : hl_format(verdict->context, "generations 2^%u to 2^%u", first, last));
}

bool hl_show_findings(hl_context *context, hl_verdict *verdict, const hl_findings *found) {
    hl_show_claim(context, verdict, &found->claim, found->start.generation);
    if (found->claim.method)
        show_anatomy(verdict, &found->claim, &found->anatomy);
    else
        verdict->shown.generations = "too few generations";
    if (found->guess.law.period)
        show_guess(verdict, found);
    else if (found->law_starts_earlier)
        hl_show_law(verdict, &found->claim.law, true, true);
    if (!found->method && found->last_measured) {
        show_range(verdict, found->first_measured, found->last_measured);
        verdict->shown.exponent_error = found->exponent_error;
    }
    return add_formula(verdict, found->guess.law.period ? &found->guess.law : &found->claim.law);
}

bool hl_show_certificate(hl_context *context, hl_verdict *verdict, const hl_certificate *proof) {
    hl_show_claim(context, verdict, &proof->derived, proof->generation);
    hl_anatomy sizes;
    mpz_inits(sizes.side, sizes.factor, NULL);
    hl_measure_proof(proof, &sizes);
    show_anatomy(verdict, &proof->derived, &sizes);
    mpz_clears(sizes.side, sizes.factor, NULL);
    return add_formula(verdict, &proof->derived.law);
}
