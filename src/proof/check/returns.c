/* A population that recurs for ever. If appending some digits to a step leaves its inventory as it
 * is, then so does appending them again. And the inventory decides the populations in the step. */
#include "proof/check/certificate.h"

bool hl_is_in_scale(const hl_tiling *tiling, const mpz_t number, bool has_span) {
    LOCAL_NUMBER(scaled);
    mpz_pow_ui(scaled, tiling->span, has_span);
    for (size_t layer = 0; layer % hl_zoom(&tiling->cycle) || mpz_cmp(scaled, number) < 0; layer++)
        mpz_mul_ui(scaled, scaled, tiling->cycle.base);
    return mpz_cmp(scaled, number) == 0;
}

void hl_next_return(const hl_trough *trough, mpz_t time) {
    mpz_mul(time, time, trough->factor);
    mpz_add(time, time, trough->plus);
}

/* Whether so many teeth on, it is at the same place in a longer step of the same inventory. */
static bool is_loop(hl_certificate *proof, const hl_trough *trough, const mpz_t time,
                    uint32_t teeth) {
    hl_context *const context = proof->space.context;
    const hl_cycle *const cycle = &proof->tilings.items->cycle;
    hl_inventories list = {0};
    LOCAL_NUMBER(factor);
    LOCAL_NUMBER(first);
    LOCAL_NUMBER(later);
    mpz_set(later, time);
    for (uint32_t tooth = 0; tooth < teeth; tooth++)
        hl_next_return(trough, later);
    mpz_pow_ui(factor, trough->factor, teeth);
    bool holds = hl_number_fits(later, LONGEST_RETURN_BITS) &&
                 mpz_congruent_p(time, later, trough->unit) &&
                 hl_is_in_scale(proof->tilings.items, factor, false);
    mpz_fdiv_q(first, time, trough->unit);
    mpz_fdiv_q(later, later, trough->unit);
    mpz_fdiv_q(factor, later, factor);
    holds = holds && mpz_cmp(factor, first) == 0 && hl_add_step(context, cycle, first, 0, &list);
    const size_t count = list.ends.count;
    holds = holds && hl_add_step(context, cycle, later, 0, &list) &&
            hl_difference_vanishes(&list, count - 1, list.ends.count - count, 0);
    hl_inventories_free(context, &list);
    return holds;
}

bool hl_check_returns(hl_certificate *proof, const hl_trough *trough, hl_teeth teeth) {
    const hl_method method = proof->derived.method;
    world *const space = &proof->space;
    bool ok = teeth.in_loop && (method == METHOD_SUBSTITUTION || method == METHOD_FLAT) &&
              mpz_cmp_ui(trough->factor, 2) >= 0 &&
              hl_is_in_scale(proof->tilings.items, trough->unit, true);
    LOCAL_NUMBER(time);
    LOCAL_NUMBER(population);
    mpz_set(time, trough->first);
    for (uint32_t tooth = 0; ok && tooth < teeth.early + teeth.in_loop; tooth++) {
        ok = mpz_sgn(time) >= 0 && hl_number_fits(time, DEEPEST_LEVEL) &&
             (tooth < teeth.early || is_loop(proof, trough, time, teeth.in_loop));
        square *const start = ok ? proof->squares.items[proof->start] : NULL;
        hl_plain_population(space, hl_plain_advance(space, start, time), population);
        ok = ok && hl_require(&proof->file, mpz_cmp(population, trough->population) == 0,
                              proof->trough_line, "that is not the population then");
        hl_next_return(trough, time);
    }
    return hl_require(&proof->file, ok, proof->trough_line, "those generations are not alike");
}
