#include "proof/check/claim.h"

const char *const hl_class_names[] = {"unknown",   "bounded", "logarithmic", "linear",
                                      "quadratic", "power",   "other"};
const char *const hl_method_names[] = {"none", "substitution", "separation", "finite-grid", "flat"};

void hl_claim_init(hl_claim *claim) {
    *claim =
        (hl_claim){.along.multiple = 1, .exponent = -1, .lower_exponent = -1, .upper_exponent = -1};
    hl_trough *const trough = &claim->trough;
    mpq_init(claim->coefficient);
    mpz_inits(claim->along.after, claim->along.step, claim->along.lag, trough->population,
              trough->first, trough->factor, trough->plus, trough->unit, NULL);
}

void hl_claim_clear(hl_claim *claim) {
    hl_trough *const trough = &claim->trough;
    mpq_clear(claim->coefficient);
    mpz_clears(claim->along.after, claim->along.step, claim->along.lag, trough->population,
               trough->first, trough->factor, trough->plus, trough->unit, NULL);
}

void hl_claim_swap(hl_claim *first, hl_claim *second) {
    const hl_claim spare = *first;
    *first = *second;
    *second = spare;
}

/* An unknown power of log t may be the higher. Of equal classes, the plainer sequence counts. */
bool hl_claim_is_faster(const hl_claim *first, const hl_claim *second) {
    if (!first->is_unbounded || !second->is_unbounded)
        return first->is_unbounded;
    if (first->exponent != second->exponent)
        return first->exponent > second->exponent;
    if (first->log_power != second->log_power)
        return first->log_power > second->log_power;
    if (first->along.multiple != second->along.multiple)
        return first->along.multiple < second->along.multiple;
    return mpz_cmp(first->along.lag, second->along.lag) < 0;
}

bool hl_claim_keep_faster(hl_claim *kept, const hl_claim *other) {
    if (!hl_claim_is_faster(other, kept))
        return false;
    kept->is_unbounded = true;
    kept->class = other->class;
    kept->exponent = other->exponent;
    kept->log_power = other->log_power;
    mpq_set(kept->coefficient, other->coefficient);
    kept->along.base = other->along.base;
    kept->along.lead = other->along.lead;
    kept->along.digit = other->along.digit;
    kept->along.multiple = other->along.multiple;
    mpz_set(kept->along.step, other->along.step);
    mpz_set(kept->along.lag, other->along.lag);
    return true;
}

bool hl_claim_has_peaks(const hl_claim *claim) {
    /* Bounds are found to a thousandth of the growth per digit. */
    const double rounding = 0.0015;
    return claim->exponent >= 0 && claim->upper_exponent < claim->exponent + rounding;
}
