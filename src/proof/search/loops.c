/* Digit by digit, follows the steps whose inventories stay small, until one repeats that of its own
 * first digits. */
#include "proof/search/loops.h"

#include "proof/witness/witnesses.h"

enum {
    /* In quarters of blocks, inventories count as small from the first size to the last, an eighth
       more each time. */
    FIRST_SIZE = 16,
    LAST_SIZE = 1 << 12,
    MOST_INVENTORIES = 1 << 15,
    MOST_DIGITS = 256
};

typedef struct tracker {
    hl_context *context;
    const hl_cycle *cycle;
    hl_loop_visitor visit;
    void *data;
    uint64_t largest;
    hl_lists seen;
    /* By the number of digits so far: the inventory, its number, and the next digit. */
    hl_inventories inventories;
    uint32_t numbers[MOST_DIGITS + 1], path[MOST_DIGITS];
    bool has_found, is_done;
} tracker;

/* The step with so many digits, of which those from `first` to `last` go on repeating. */
static void spell_step(const tracker *work, uint32_t first, uint32_t last, uint32_t count,
                       mpz_t step) {
    for (uint32_t index = 0; index < count; index++) {
        mpz_mul_ui(step, step, work->cycle->base);
        mpz_add_ui(step, step,
                   work->path[index < last ? index : first + (index - first) % (last - first)]);
    }
}

static void offer_loop(tracker *work, uint32_t first, uint32_t last) {
    const uint32_t zoom = (uint32_t)hl_zoom(work->cycle);
    const uint32_t count = (first + zoom - 1) / zoom * zoom;
    mpz_t step;
    mpz_t factor;
    mpz_t plus;
    mpz_inits(step, factor, plus, NULL);
    spell_step(work, first, last, count, step);
    spell_step(work, first, last, count + last - first, plus);
    mpz_ui_pow_ui(factor, work->cycle->base, last - first);
    mpz_submul(plus, step, factor);
    work->has_found = true;
    work->is_done = !work->visit(work->data, step, factor, plus);
    mpz_clears(step, factor, plus, NULL);
}

/* Sets `is_new` if the inventory is small, and has not been seen. */
static bool file_inventory(tracker *work, uint32_t depth, bool *is_new) {
    hl_inventories *const list = &work->inventories;
    const size_t before = work->seen.ends.count;
    uint64_t size = 0;
    for (size_t index = hl_first_tally(list, depth); index < list->tallies.count; index++)
        size += 4 * (uint64_t)list->tallies.items[index].count;
    *is_new = false;
    if (size == 0 || size > work->largest)
        return true;
    if (!hl_number_inventory(work->context, list, &work->seen, &work->numbers[depth]))
        return false;
    *is_new = work->numbers[depth] == before;
    for (uint32_t earlier = 1; earlier < depth; earlier++)
        if (work->numbers[earlier] == work->numbers[depth])
            offer_loop(work, earlier, depth);
    return !hl_failed(work->context);
}

/* Step 0 needs leading zeros only to reach each level. */
static bool follow(tracker *work, uint32_t depth, bool is_zero) {
    bool ok = true;
    for (uint32_t digit = is_zero && depth + 1 >= hl_zoom(work->cycle);
         ok && !work->is_done && digit < work->cycle->base && depth < MOST_DIGITS &&
         work->seen.ends.count < MOST_INVENTORIES;
         digit++) {
        const bool stays_zero = is_zero && digit == 0;
        hl_keep_inventories(&work->inventories, depth + 1);
        bool is_new = true;
        work->path[depth] = digit;
        work->numbers[depth + 1] = UINT32_MAX;
        ok = hl_add_inventory(work->context, work->cycle, &work->inventories, depth, digit,
                              &work->inventories) &&
             (stays_zero || file_inventory(work, depth + 1, &is_new)) &&
             (!is_new || follow(work, depth + 1, stays_zero));
    }
    return ok;
}

bool hl_visit_loops(hl_context *context, const hl_cycle *cycle, hl_loop_visitor visit, void *data) {
    tracker work = {.context = context, .cycle = cycle, .visit = visit, .data = data};
    bool ok = hl_add_blocks(context, 1, 4, &work.inventories);
    for (work.largest = FIRST_SIZE; ok && !work.has_found && work.largest <= LAST_SIZE;
         work.largest += work.largest / 8) {
        ok = follow(&work, 0, true) && work.seen.ends.count < MOST_INVENTORIES;
        hl_lists_free(context, &work.seen);
    }
    hl_inventories_free(context, &work.inventories);
    return !hl_failed(context);
}
