/* The checker's top level: check the method's conditions, derive the claim, and compare. */
#include "verify/certificate.h"

const char *const hl_class_names[] = {"unknown",   "bounded", "logarithmic", "linear",
                                      "quadratic", "power",   "other"};
const char *const hl_method_names[] = {"none", "substitution", "separation", "finite-grid"};

void hl_certificate_init(hl_certificate *proof, hl_context *context) {
    memset(proof, 0, sizeof *proof);
    proof->space.context = context;
    mpz_inits(proof->generation, proof->after, NULL);
    mpq_init(proof->claim.coefficient);
}

void hl_certificate_clear(hl_certificate *proof) {
    hl_context *const context = proof->space.context;
    for (size_t index = 0; index < proof->parts.count; index++)
        hl_track_clear(&proof->parts.items[index].track);
    ARRAY_FREE(context, &proof->parts);
    ARRAY_FREE(context, &proof->squares);
    ARRAY_FREE(context, &proof->tiles);
    ARRAY_FREE(context, &proof->blocks);
    mpz_clears(proof->generation, proof->after, NULL);
    mpq_clear(proof->claim.coefficient);
    hl_plain_release(&proof->space);
}

bool hl_require(hl_certificate *proof, bool condition, uint64_t line, const char *fault) {
    /* After an earlier failure, the condition means nothing. */
    if (hl_failed(proof->space.context))
        return false;
    proof->line = line;
    return condition || hl_fail(proof->space.context, HASHLIFE_ERROR_CERTIFICATE, "%s", fault);
}

static bool check_method(hl_certificate *proof, hl_claim *derived) {
    const hl_grid *const grid = &proof->space.rule.grid;
    if (proof->method == METHOD_FINITE_GRID) {
        derived->class = HASHLIFE_GROWTH_BOUNDED;
        return hl_require(proof,
                          grid->surface != SURFACE_UNBOUNDED && grid->size[0] && grid->size[1],
                          proof->method_line, "the rule's grid is not finite");
    }
    return hl_require(proof, grid->surface == SURFACE_UNBOUNDED, proof->method_line,
                      "the method needs the unbounded plane") &&
           hl_require(proof, mpz_even_p(proof->generation) || !hl_rule_strobes(&proof->space.rule),
                      proof->method_line, "the starting generation must be even under this rule") &&
           (proof->method == METHOD_SUBSTITUTION ? hl_check_substitution
                                                 : hl_check_separation)(proof, derived);
}

static bool is_same_law(const hl_law *first, const hl_law *second) {
    return first->order == second->order && first->period == second->period &&
           first->start == second->start && first->difference == second->difference;
}

bool hl_certificate_check(hl_certificate *proof) {
    /* The file gives the exponent to six decimals. */
    const double rounding = 0.51e-6;
    hl_claim *const stated = &proof->claim;
    const uint64_t line = proof->claim_line;
    hl_claim derived = {0};
    mpq_init(derived.coefficient);
    const bool ok =
        check_method(proof, &derived) &&
        hl_require(proof, derived.class == stated->class, line, "the class does not follow") &&
        hl_require(proof,
                   MAXIMUM(derived.exponent - stated->exponent,
                           stated->exponent - derived.exponent) < rounding,
                   line + 1, "the exponent does not follow") &&
        hl_require(proof,
                   mpq_sgn(stated->coefficient) == 0 ||
                       mpq_equal(stated->coefficient, derived.coefficient),
                   line + 2, "the coefficient does not follow") &&
        hl_require(proof, !stated->law.period || is_same_law(&stated->law, &derived.law), line + 3,
                   "the law does not follow");
    stated->exponent = derived.exponent;
    mpq_clear(derived.coefficient);
    return ok;
}
