/* Digit by digit, follows the steps whose inventories stay small, until one repeats that of its own
 * first digits. Then looks for the least population within that step. */
#include "proof/search/troughs.h"

#include "engine/count/sampler.h"

enum {
    /* Inventories count as small up to these sizes in turn. */
    FIRST_SIZE = 64,
    LAST_SIZE = 1 << 12,
    MOST_INVENTORIES = 1 << 15,
    MOST_DIGITS = 256,
    LEAST_UNIT_LOG = 14,
    ZOOM_SAMPLES = 16,
    CLOSEST_LOOK = 1 << 16
};

typedef struct tracker {
    hl_context *context;
    const hl_digits *digits;
    uint64_t largest;
    hl_lists seen;
    /* By the number of digits so far: the inventory, its number, and the next digit. */
    hl_shares inventories[MOST_DIGITS + 1];
    uint32_t numbers[MOST_DIGITS + 1], path[MOST_DIGITS];
    uint32_t first, last; /* numbers of digits with one inventory; both 0 until they are found */
} tracker;

/* Sets `is_new` if the inventory is small, and has not been seen. */
static bool file_inventory(tracker *work, uint32_t depth, bool *is_new) {
    const hl_shares *const inventory = &work->inventories[depth];
    const size_t before = work->seen.ends.count;
    uint64_t size = 0;
    for (size_t index = 0; index < inventory->count; index++)
        size += inventory->items[index].count;
    *is_new = false;
    if (size == 0 || size > work->largest)
        return true;
    if (!hl_lists_add(work->context, &work->seen, &inventory->items->kind, 2 * inventory->count,
                      &work->numbers[depth]))
        return false;
    *is_new = work->numbers[depth] == before;
    for (uint32_t earlier = 1; earlier < depth; earlier++) {
        if (work->numbers[earlier] == work->numbers[depth]) {
            work->first = earlier;
            work->last = depth;
        }
    }
    return true;
}

/* Step 0 needs leading zeros only to reach each level. */
static bool follow(tracker *work, uint32_t depth, bool is_zero) {
    bool ok = true;
    for (uint32_t digit = is_zero && depth + 1 >= work->digits->starts.count;
         ok && !work->last && digit < work->digits->base && depth < MOST_DIGITS &&
         work->seen.ends.count < MOST_INVENTORIES;
         digit++) {
        const bool stays_zero = is_zero && digit == 0;
        bool fits = true;
        bool is_new = true;
        work->path[depth] = digit;
        work->numbers[depth + 1] = UINT32_MAX;
        ok = hl_next_inventory(work->context, &work->digits->matrices[digit],
                               &work->inventories[depth], &work->inventories[depth + 1], &fits) &&
             (stays_zero || file_inventory(work, depth + 1, &is_new)) &&
             (!is_new || follow(work, depth + 1, stays_zero));
    }
    return ok;
}

/* The step with so many digits, which go on repeating. */
static void spell_step(const tracker *work, uint32_t count, mpz_t step) {
    const uint32_t length = work->last - work->first;
    mpz_set_ui(step, 0);
    for (uint32_t index = 0; index < count; index++) {
        mpz_mul_ui(step, step, work->digits->base);
        mpz_add_ui(
            step, step,
            work->path[index < work->last ? index : work->first + (index - work->first) % length]);
    }
}

/* Sets the trough's first step, factor and addition. Tells whether there is one. */
static bool find_cycle(hl_context *context, const hl_digits *digits, hl_trough *trough) {
    tracker work = {.context = context, .digits = digits};
    const uint32_t zoom = (uint32_t)digits->starts.count;
    bool ok = hl_first_inventory(context, digits, &work.inventories[0]);
    for (work.largest = FIRST_SIZE; ok && !work.last && work.largest <= LAST_SIZE;
         work.largest *= 2) {
        ok = follow(&work, 0, true) && (work.last || work.seen.ends.count < MOST_INVENTORIES);
        hl_lists_free(context, &work.seen);
    }
    for (size_t depth = 0; depth <= MOST_DIGITS; depth++)
        ARRAY_FREE(context, &work.inventories[depth]);
    if (!ok || !work.last)
        return false;
    const uint32_t count = (work.first + zoom - 1) / zoom * zoom;
    spell_step(&work, count, trough->first);
    spell_step(&work, count + work.last - work.first, trough->plus);
    mpz_ui_pow_ui(trough->factor, digits->base, work.last - work.first);
    mpz_submul(trough->plus, trough->first, trough->factor);
    return true;
}

/* Narrows a range of generations to the two intervals around the least of some samples. */
static bool zoom(const hl_snapshot *start, mpz_t first, mpz_t length) {
    hl_sampler sampler;
    mpz_t time;
    mpz_t least;
    mpz_t interval;
    hl_sampler_open(&sampler, start);
    mpz_inits(time, least, interval, NULL);
    mpz_fdiv_q_ui(interval, length, ZOOM_SAMPLES);
    uint32_t best = 0;
    bool ok = true;
    for (uint32_t sample = 0; ok && sample <= ZOOM_SAMPLES; sample++) {
        mpz_set(time, first);
        mpz_addmul_ui(time, interval, sample);
        ok = hl_sample_at(&sampler, time);
        if (ok && (sample == 0 || mpz_cmp(sampler.population, least) < 0)) {
            best = sample;
            mpz_set(least, sampler.population);
        }
    }
    mpz_addmul_ui(first, interval, MINIMUM(MAXIMUM(best, 1) - 1, ZOOM_SAMPLES - 2U));
    mpz_mul_2exp(length, interval, 1);
    mpz_clears(time, least, interval, NULL);
    hl_sampler_close(&sampler);
    return ok;
}

/* Moves the trough's first generation to the least population within a unit. */
static bool find_least(const hl_snapshot *start, hl_trough *trough) {
    hl_populations list = {0};
    mpz_t length;
    mpz_init_set(length, trough->unit);
    bool ok = true;
    while (ok && mpz_cmp_ui(length, CLOSEST_LOOK) > 0)
        ok = zoom(start, trough->first, length);
    ok = ok && hl_extend_populations(start, trough->first, mpz_get_ui(length), &list);
    size_t best = 0;
    for (size_t index = 1; ok && index < list.count; index++)
        best = list.items[index] < list.items[best] ? index : best;
    if (ok && list.items[best] > 0) {
        mpz_add_ui(trough->first, trough->first, best);
        hl_number_set(trough->population, list.items[best]);
    }
    mpz_clear(length);
    ARRAY_FREE(start->engine->store.context, &list);
    return ok;
}

bool hl_find_trough(const hl_snapshot *start, const hl_digits *digits, hl_claim *claim) {
    hl_context *const context = start->engine->store.context;
    hl_trough *const trough = &claim->trough;
    if (!find_cycle(context, digits, trough))
        return !hl_failed(context);
    /* From steps to generations: t' = F t + A, and so (t' U + g) = F (t U + g) + A U - (F - 1) g.
     */
    mpz_t offset;
    mpz_init(offset);
    /* The least population comes a little before the time that the digits tend to. */
    const size_t unit_log =
        MINIMUM(mpz_sizeinbase(claim->along.step, 2) + LEAST_UNIT_LOG / 2, (size_t)LEAST_UNIT_LOG);
    for (mpz_set(trough->unit, claim->along.step); hl_number_fits(trough->unit, unit_log);)
        for (size_t level = 0; level < digits->starts.count; level++)
            mpz_mul_ui(trough->unit, trough->unit, digits->base);
    mpz_mul(trough->plus, trough->plus, trough->unit);
    mpz_mul(trough->first, trough->first, trough->unit);
    const bool ok = find_least(start, trough);
    mpz_fdiv_r(offset, trough->first, trough->unit);
    mpz_add(trough->plus, trough->plus, offset);
    mpz_submul(trough->plus, trough->factor, offset);
    mpz_clear(offset);
    /* Larger numbers do not fit a certificate. */
    if (!hl_number_fits(trough->first, 900) || !hl_number_fits(trough->plus, 900))
        mpz_set_ui(trough->population, 0);
    return ok;
}
