/* The checker's top level: check the method's conditions, derive the claim, and compare. */
#include "proof/check/certificate.h"

/* Condition 1 of a substitution: the seed is the starting pattern, somewhere in empty space. */
static bool holds_only(const square *outer, const square *start) {
    while (outer && outer->level > start->level) {
        const square *only = NULL;
        for (uint32_t part = 0; part < 4; part++) {
            if (only && outer->part[part])
                return false;
            only = only ? only : outer->part[part];
        }
        outer = only;
    }
    return outer == start;
}

bool hl_certificate_derive(hl_certificate *proof, hl_wishes wishes, hl_claim *derived) {
    const hl_grid *const grid = &proof->space.rule.grid;
    const square *const start = proof->squares.items[proof->start];
    const uint64_t line = proof->method_line;
    if (proof->method == METHOD_FINITE_GRID) {
        derived->class = HASHLIFE_GROWTH_BOUNDED;
        derived->exponent = derived->upper_exponent = 0;
        return hl_require(proof,
                          grid->surface != SURFACE_UNBOUNDED && grid->size[0] && grid->size[1],
                          line, "the rule's grid is not finite");
    }
    if (!hl_require(proof, grid->surface == SURFACE_UNBOUNDED, line,
                    "the method needs the unbounded plane") ||
        !hl_require(proof, mpz_even_p(proof->generation) || !hl_rule_strobes(&proof->space.rule),
                    line, "the starting generation must be even under this rule"))
        return false;
    if (proof->method == METHOD_SUBSTITUTION)
        return hl_require(proof, start && holds_only(proof->tilings.items->seed, start), line,
                          "the seed must hold just the starting pattern") &&
               hl_check_tiling(proof, proof->tilings.items, wishes, derived);
    return (proof->method == METHOD_FLAT ? hl_check_flat : hl_check_separation)(proof, wishes,
                                                                                derived);
}

static bool is_same_law(const hl_law *first, const hl_law *second) {
    return first->order == second->order && first->period == second->period &&
           first->start == second->start && first->difference == second->difference;
}

/* Version 1 had no word for unbounded growth of an unknown class, and said "other". */
static bool class_follows(hashlife_growth_class stated, const hl_claim *derived) {
    if (stated == HASHLIFE_GROWTH_UNKNOWN || derived->class == HASHLIFE_GROWTH_UNKNOWN)
        return derived->is_unbounded &&
               (stated == HASHLIFE_GROWTH_UNKNOWN || stated == HASHLIFE_GROWTH_OTHER);
    return stated == derived->class;
}

bool hl_certificate_check(hl_certificate *proof) {
    /* The file gives the exponent to six decimals. */
    const double rounding = 0.51e-6;
    hl_claim *const stated = &proof->claim;
    const uint64_t line = proof->claim_line;
    const hl_wishes wishes = {.wants_law = stated->law.period != 0, .wants_bounds = true};
    hl_claim derived;
    hl_claim_init(&derived);
    const bool ok =
        hl_certificate_derive(proof, wishes, &derived) &&
        hl_require(proof, class_follows(stated->class, &derived), line,
                   "the class does not follow") &&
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
    hl_trough_swap(&stated->trough, &derived.trough);
    hl_claim_swap(stated, &derived);
    hl_claim_clear(&derived);
    return ok && (!proof->trough_line || hl_check_trough(proof, stated));
}
