/* A population that recurs for ever. If appending some digits to a step leaves its inventory as it
 * is, then so does appending them again, and the inventory decides the populations within the step.
 */
#include "proof/check/certificate.h"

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

enum { MOST_RETURNS = 128, LONGEST_RETURN_BITS = 4 * DEEPEST_LEVEL, NO_INVENTORY = -1 };

typedef struct return_list {
    const hl_claim *claim;
    hl_numbers times;
    int64_t inventories[MOST_RETURNS]; /* of their steps, by number */
    hl_lists seen;
} return_list;

static void go_to_next(const hl_trough *trough, mpz_t time) {
    mpz_mul(time, time, trough->factor);
    mpz_add(time, time, trough->plus);
}

static bool add_return(hl_certificate *proof, return_list *list, const mpz_t time) {
    hl_context *const context = proof->space.context;
    const size_t index = list->times.count;
    hl_shares inventory = {0};
    bool fits = true;
    uint32_t number = 0;
    mpz_t step;
    mpz_init(step);
    mpz_fdiv_q(step, time, list->claim->trough.unit);
    list->inventories[index] = NO_INVENTORY;
    if (hl_numbers_resize(context, &list->times, index + 1))
        mpz_set(list->times.items[index], time);
    if (mpz_sgn(step) > 0 && take_inventory(proof, step, &inventory, &fits) && fits &&
        inventory.count &&
        hl_lists_add(context, &list->seen, &inventory.items->kind, 2 * inventory.count, &number))
        list->inventories[index] = number;
    mpz_clear(step);
    ARRAY_FREE(context, &inventory);
    return !hl_failed(context);
}

/* Whether the later is at the same place in a step that has more digits, and the same inventory. */
static bool are_alike(const return_list *list, size_t earlier, size_t later) {
    const hl_trough *const trough = &list->claim->trough;
    if (list->inventories[earlier] == NO_INVENTORY ||
        list->inventories[earlier] != list->inventories[later])
        return false;
    mpz_t factor;
    mpz_t first;
    mpz_t second;
    mpz_inits(factor, first, second, NULL);
    mpz_pow_ui(factor, trough->factor, later - earlier);
    mpz_fdiv_q(first, list->times.items[earlier], trough->unit);
    mpz_fdiv_q(second, list->times.items[later], trough->unit);
    mpz_fdiv_q(second, second, factor);
    const bool holds =
        power_in(factor, list->claim) > 0 && mpz_cmp(first, second) == 0 &&
        mpz_congruent_p(list->times.items[earlier], list->times.items[later], trough->unit);
    mpz_clears(factor, first, second, NULL);
    return holds;
}

/* Once k returns in a row are like the next k, all later ones are like those. */
static hl_teeth count_unlike(const return_list *list) {
    const size_t count = list->times.count;
    for (size_t length = 1; 2 * length <= count; length++) {
        size_t later = count - length;
        while (later < count && are_alike(list, later - length, later))
            later++;
        if (later == count && hl_number_fits(list->times.items[count - length - 1], DEEPEST_LEVEL))
            return (hl_teeth){(uint32_t)(count - 2 * length), (uint32_t)length};
    }
    return (hl_teeth){0};
}

hl_teeth hl_count_unlike_returns(hl_certificate *proof, const hl_claim *claim) {
    const hl_trough *const trough = &claim->trough;
    if (!proof->digits.base || mpz_sgn(trough->unit) == 0 || mpz_cmp_ui(trough->factor, 2) < 0 ||
        !mpz_divisible_p(trough->unit, claim->along.step))
        return (hl_teeth){0};
    return_list list = {.claim = claim};
    hl_teeth count = {0};
    mpz_t time;
    mpz_init(time);
    mpz_divexact(time, trough->unit, claim->along.step);
    const bool is_step = power_in(time, claim) >= 0;
    for (mpz_set(time, trough->first);
         is_step && !count.in_loop && list.times.count < MOST_RETURNS && mpz_sgn(time) >= 0 &&
         hl_number_fits(time, LONGEST_RETURN_BITS) && add_return(proof, &list, time);
         go_to_next(trough, time))
        count = count_unlike(&list);
    mpz_clear(time);
    hl_numbers_resize(proof->space.context, &list.times, 0);
    hl_lists_free(proof->space.context, &list.seen);
    return count;
}

bool hl_check_trough(hl_certificate *proof, const hl_claim *claim) {
    world *const space = &proof->space;
    const hl_teeth teeth = hl_count_unlike_returns(proof, claim);
    const uint32_t count = teeth.early + teeth.in_loop;
    bool ok = hl_require(proof, count > 0, proof->trough_line,
                         "those generations are not shown to be alike");
    mpz_t time;
    mpz_t population;
    mpz_init_set(time, claim->trough.first);
    mpz_init(population);
    for (uint32_t index = 0; ok && index < count; index++, go_to_next(&claim->trough, time)) {
        hl_plain_population(
            space, hl_plain_advance(space, proof->squares.items[proof->start], time), population);
        ok = hl_require(proof, mpz_cmp(population, claim->trough.population) == 0,
                        proof->trough_line, "that is not the population then");
    }
    mpz_clears(time, population, NULL);
    return ok;
}
