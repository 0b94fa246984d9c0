/* The checker's top level: check the method's conditions, derive the claim, and compare. */
#include "verify/certificate.h"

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
