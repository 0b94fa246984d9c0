/* A population that recurs for ever. If appending some digits to a step leaves its inventory as it
 * is, then so does appending them again, and the inventory decides the populations within the step.
 */
#include "proof/check/certificate.h"

#include <string.h>

/* The exponent with which the number is a power of base^zoom, or else -1. */
static int64_t power_in(const mpz_t number, const hl_claim *claim) {
    mpz_t rest;
    mpz_t factor;
    mpz_inits(rest, factor, NULL);
    mpz_ui_pow_ui(factor, claim->along.base, claim->anatomy.zoom);
    const int64_t power = mpz_sgn(number) > 0 ? (int64_t)mpz_remove(rest, number, factor) : 0;
    const bool is_power = mpz_cmp_ui(rest, 1) == 0;
    mpz_clears(rest, factor, NULL);
    return is_power ? power : -1;
}

static bool take_inventory(hl_certificate *proof, const mpz_t step, hl_shares *inventory,
                           bool *fits) {
    hl_context *const context = proof->space.context;
    const hl_digits *const digits = &proof->digits;
    hl_words places = {0};
    hl_shares next = {0};
    mpz_t rest;
    mpz_init_set(rest, step);
    bool ok = hl_first_inventory(context, digits, inventory);
    /* Leading zeros make the digits end at the lowest level. */
    while (ok && (mpz_sgn(rest) || places.count % digits->starts.count))
        ok = ARRAY_PUSH(context, &places, (uint32_t)mpz_fdiv_q_ui(rest, rest, digits->base));
    while (ok && places.count) {
        ok = hl_next_inventory(context, &digits->matrices[places.items[--places.count]], inventory,
                               &next, fits);
        const hl_shares spare = *inventory;
        *inventory = next;
        next = spare;
    }
    mpz_clear(rest);
    ARRAY_FREE(context, &next);
    ARRAY_FREE(context, &places);
    return ok;
}

static bool have_one_inventory(hl_certificate *proof, const mpz_t first, const mpz_t second) {
    hl_shares inventories[2] = {{0}, {0}};
    bool fits = true;
    const bool are_same = take_inventory(proof, first, &inventories[0], &fits) &&
                          take_inventory(proof, second, &inventories[1], &fits) && fits &&
                          inventories[0].count && inventories[0].count == inventories[1].count &&
                          memcmp(inventories[0].items, inventories[1].items,
                                 inventories[0].count * sizeof(hl_share)) == 0;
    ARRAY_FREE(proof->space.context, &inventories[0]);
    ARRAY_FREE(proof->space.context, &inventories[1]);
    return are_same;
}

static bool repeats_digits(hl_certificate *proof, const hl_claim *claim) {
    const hl_trough *const trough = &claim->trough;
    if (!proof->digits.base || mpz_sgn(trough->unit) == 0 ||
        !mpz_divisible_p(trough->unit, claim->along.step))
        return false;
    mpz_t first;
    mpz_t second;
    mpz_t number;
    mpz_inits(first, second, number, NULL);
    mpz_divexact(number, trough->unit, claim->along.step);
    bool holds = power_in(number, claim) >= 0 && power_in(trough->factor, claim) > 0;
    mpz_set(second, trough->plus);
    mpz_addmul(second, trough->first, trough->factor);
    holds = holds && mpz_congruent_p(trough->first, second, trough->unit);
    if (holds) {
        mpz_fdiv_q(first, trough->first, trough->unit);
        mpz_fdiv_q(second, second, trough->unit);
        mpz_fdiv_q(number, second, trough->factor);
        holds = mpz_sgn(first) > 0 && mpz_cmp(number, first) == 0 &&
                have_one_inventory(proof, first, second);
    }
    mpz_clears(first, second, number, NULL);
    return holds;
}

bool hl_check_trough(hl_certificate *proof, const hl_claim *claim) {
    world *const space = &proof->space;
    if (!hl_require(proof, repeats_digits(proof, claim), proof->trough_line,
                    "those generations are not shown to be alike"))
        return false;
    mpz_t population;
    mpz_init(population);
    hl_plain_population(
        space, hl_plain_advance(space, proof->squares.items[proof->start], claim->trough.first),
        population);
    const bool is_right = mpz_cmp(population, claim->trough.population) == 0;
    mpz_clear(population);
    return hl_require(proof, is_right, proof->trough_line, "that is not the population then");
}
