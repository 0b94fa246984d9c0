/* How many of a sawtooth's returns pass before their inventories repeat. */
#include "proof/witness/witnesses.h"

#include <stdlib.h>

enum { NO_INVENTORY = -1 };

static int compare_tallies(const void *first, const void *second) {
    const hl_tally *const one = first;
    const hl_tally *const other = second;
    return (one->block > other->block) - (one->block < other->block);
}

bool hl_number_inventory(hl_context *context, hl_inventories *list, hl_lists *seen,
                         uint32_t *number) {
    const size_t first = hl_first_tally(list, list->ends.count - 1);
    hl_words words = {0};
    qsort(list->tallies.items + first, list->tallies.count - first, sizeof(hl_tally),
          compare_tallies);
    bool ok = ARRAY_PUSH(context, &words, 0);
    for (size_t index = first; ok && index < list->tallies.count; index++) {
        const hl_tally own = list->tallies.items[index];
        ok = ARRAY_PUSH(context, &words, own.block) &&
             ARRAY_PUSH(context, &words, (uint32_t)own.count) &&
             ARRAY_PUSH(context, &words, (uint32_t)(own.count >> 32));
    }
    ok = ok && hl_lists_add(context, seen, words.items, words.count, number);
    ARRAY_FREE(context, &words);
    return ok;
}

typedef struct return_list {
    hl_context *context;
    const hl_tiling *tiling;
    const hl_trough *trough;
    hl_numbers times;
    int64_t inventories[MOST_TEETH]; /* of their steps, by number */
    hl_lists seen;
} return_list;

static bool add_return(return_list *list, const mpz_t time) {
    const size_t index = list->times.count;
    hl_inventories inventories = {0};
    uint32_t number = 0;
    mpz_t step;
    mpz_init(step);
    mpz_fdiv_q(step, time, list->trough->unit);
    if (hl_numbers_resize(list->context, &list->times, index + 1))
        mpz_set(list->times.items[index], time);
    const bool is_known = mpz_sgn(step) > 0 &&
                          hl_add_step(list->context, &list->tiling->cycle, step, 0, &inventories) &&
                          hl_number_inventory(list->context, &inventories, &list->seen, &number);
    list->inventories[index] = is_known ? (int64_t)number : NO_INVENTORY;
    mpz_clear(step);
    hl_inventories_free(list->context, &inventories);
    return !hl_failed(list->context);
}

/* Whether the later is at the same place in a step that has more digits, and the same inventory. */
static bool are_alike(const return_list *list, size_t earlier, size_t later) {
    const hl_trough *const trough = list->trough;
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
        hl_is_in_scale(list->tiling, factor, false) && mpz_cmp(first, second) == 0 &&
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

hl_teeth hl_count_teeth(hl_context *context, const hl_tiling *tiling, const hl_trough *trough) {
    if (mpz_sgn(trough->unit) == 0 || mpz_cmp_ui(trough->factor, 2) < 0)
        return (hl_teeth){0};
    return_list list = {.context = context, .tiling = tiling, .trough = trough};
    hl_teeth count = {0};
    mpz_t time;
    for (mpz_init_set(time, trough->first);
         !count.in_loop && list.times.count < MOST_TEETH && mpz_sgn(time) >= 0 &&
         hl_number_fits(time, LONGEST_RETURN_BITS) && add_return(&list, time);
         hl_next_return(trough, time))
        count = count_unlike(&list);
    mpz_clear(time);
    hl_numbers_resize(context, &list.times, 0);
    hl_lists_free(context, &list.seen);
    return count;
}
