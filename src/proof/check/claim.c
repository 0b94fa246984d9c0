#include "proof/check/claim.h"

const char *const hl_class_names[] = {"unknown",   "bounded", "logarithmic", "linear",
                                      "quadratic", "power",   "other"};

void hl_claim_init(hl_claim *claim) {
    *claim = (hl_claim){.exponent = -1, .lower_exponent = -1, .upper_exponent = -1};
    hl_trough *const trough = &claim->trough;
    mpq_inits(claim->coefficient, claim->along.factor, claim->along.lag, NULL);
    mpz_inits(claim->after, trough->population, trough->first, trough->factor, trough->plus,
              trough->unit, NULL);
}

void hl_claim_clear(hl_claim *claim) {
    hl_trough *const trough = &claim->trough;
    mpq_clears(claim->coefficient, claim->along.factor, claim->along.lag, NULL);
    mpz_clears(claim->after, trough->population, trough->first, trough->factor, trough->plus,
               trough->unit, NULL);
}

bool hl_claim_is_faster(const hl_claim *first, const hl_claim *second) {
    if (!first->is_unbounded || !second->is_unbounded)
        return first->is_unbounded;
    if (first->exponent != second->exponent)
        return first->exponent > second->exponent;
    if (first->log_power != second->log_power)
        return first->log_power > second->log_power;
    const int order = mpq_cmp(first->along.factor, second->along.factor);
    return (order ? order : mpq_cmp(first->along.lag, second->along.lag)) < 0;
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
    mpq_set(kept->along.factor, other->along.factor);
    mpq_set(kept->along.lag, other->along.lag);
    return true;
}

bool hl_claim_has_peaks(const hl_claim *claim) {
    /* Bounds are found to a thousandth of the growth per digit. */
    const double rounding = 0.0015;
    return claim->exponent >= 0 && claim->upper_exponent < claim->exponent + rounding;
}
