#include "proof/coq/vectors.h"

#include "proof/witness/quarters.h"
#include "proof/witness/witnesses.h"

#include <math.h>
#include <string.h>

enum {
    /* Rates go in these parts of 1. */
    RATE_PARTS = 128,
    FIRST_ENTRY = 720720,
    ENTRY_BITS = 40,
    MOST_SWEEPS = 256,
    /* As Bounds.v has it. */
    WARM_UP_TURNS = 16,
    LARGEST_BASE = 1 << 12
};

typedef struct seeker {
    hl_context *context;
    const hl_cycle *cycle;
    const hl_quarters *quarters;
    const hl_form *form;
    size_t kinds, zoom;
    uint64_t *vector;
} seeker;

/* Moves the vector up, or down, until no digit multiplies it by more, or by less, than the rate. */
static bool fit(const seeker *work, uint32_t rate, bool is_upper) {
    for (size_t kind = 0; kind < work->kinds; kind++)
        work->vector[kind] =
            kind >= 4 && (is_upper || kind / 4 >= work->form->blocks.count ||
                          work->form->blocks.items[kind / 4].live_quarters >> kind % 4 & 1)
                ? FIRST_ENTRY
                : 0;
    bool fits = false;
    for (uint32_t sweep = 0;
         !fits && sweep < MOST_SWEEPS && hl_add_work(work->context, work->kinds / 16); sweep++) {
        fits = true;
        for (uint32_t kind = 0; kind < work->kinds; kind++) {
            const uint64_t sum =
                hl_extreme_sum(work->quarters, work->vector, kind, is_upper) * RATE_PARTS;
            const uint64_t own = is_upper ? MAXIMUM((sum + rate - 1) / rate, work->vector[kind])
                                          : MINIMUM(sum / rate, work->vector[kind]);
            if (own >> ENTRY_BITS)
                return false;
            fits &= own == work->vector[kind];
            work->vector[kind] = own;
        }
    }
    return fits;
}

/* Whether each step of so many more digits has a marked kind, unless all its digits are 0. */
static bool all_steps_are_marked(const seeker *work, const uint64_t *marks, hl_inventories *list,
                                 size_t more, bool is_zero) {
    const size_t last = list->ends.count - 1;
    bool holds = more || is_zero;
    for (size_t index = 4 * hl_first_tally(list, last); !holds && index < 4 * list->tallies.count;
         index++)
        holds = marks[(size_t)4 * list->tallies.items[index / 4].block + index % 4];
    for (uint32_t digit = 0; holds && more && digit < work->cycle->base; digit++) {
        hl_keep_inventories(list, last + 1);
        holds = hl_add_inventory(work->context, work->cycle, list, last, digit, list) &&
                all_steps_are_marked(work, marks, list, more - 1, is_zero && !digit);
    }
    return holds;
}

static bool is_reached_soon(const seeker *work) {
    uint64_t *const marks = hl_allocate(work->context, 2 * work->kinds, sizeof *marks);
    if (!marks)
        return false;
    hl_inventories first = {0};
    memcpy(marks, work->vector, work->kinds * sizeof *marks);
    for (size_t sweep = 0; sweep < WARM_UP_TURNS * work->zoom; sweep++) {
        for (uint32_t kind = 0; kind < work->kinds; kind++)
            marks[work->kinds + kind] = hl_extreme_sum(work->quarters, marks, kind, false) > 0;
        memcpy(marks, marks + work->kinds, work->kinds * sizeof *marks);
    }
    const bool is_reached = hl_add_blocks(work->context, 1, 4, &first) &&
                            all_steps_are_marked(work, marks, &first, work->zoom, true);
    hl_inventories_free(work->context, &first);
    hl_free(work->context, marks);
    return is_reached;
}

/* Gives way ever faster from the checker's rate. 0 if none is left. */
static uint32_t find_rate(const seeker *work, double exponent, bool is_upper) {
    const uint32_t base = work->quarters->base;
    const int64_t most = (int64_t)RATE_PARTS * base * base;
    const double ideal = RATE_PARTS * pow(base, exponent);
    for (int64_t slack = 0; !hl_failed(work->context); slack = 2 * slack + base / 2) {
        const int64_t rate =
            is_upper ? MINIMUM(llround(ideal) + slack, most) : llround(ideal) - slack;
        if (!is_upper && rate <= RATE_PARTS)
            break;
        if (fit(work, (uint32_t)rate, is_upper) && (is_upper || is_reached_soon(work)))
            return (uint32_t)rate;
        if (is_upper && rate == most)
            break;
    }
    return 0;
}

bool hl_find_vector(const hl_tiling *tiling, const hl_form *form, bool is_upper,
                    hl_vector *vector) {
    hl_context *const context = form->context;
    const hl_cycle *const cycle = &tiling->cycle;
    const hl_claim *const claim = &tiling->claim;
    const double exponent = is_upper ? claim->upper_exponent : claim->lower_exponent;
    *vector = (hl_vector){0};
    mpz_inits(vector->base, vector->rate, vector->unit, NULL);
    const size_t zoom = hl_zoom(cycle);
    mpz_ui_pow_ui(vector->base, cycle->base, zoom);
    if (is_upper ? exponent < 0 : exponent <= 0 || mpz_cmp_ui(vector->base, LARGEST_BASE) > 0)
        return false;
    hl_quarters quarters;
    vector->entries = hl_quarters_open(context, &quarters, cycle)
                          ? hl_allocate(context, quarters.kinds, sizeof *vector->entries)
                          : NULL;
    const seeker work = {context, cycle, &quarters, form, quarters.kinds, zoom, vector->entries};
    const uint32_t rate = vector->entries ? find_rate(&work, exponent, is_upper) : 0;
    hl_quarters_free(context, &quarters);
    if (!rate)
        return false;
    const int common = __builtin_ctz(rate | RATE_PARTS);
    mpz_ui_pow_ui(vector->rate, rate >> common, zoom);
    mpz_ui_pow_ui(vector->unit, RATE_PARTS >> common, zoom);
    vector->exponent =
        (is_upper ? ceil : floor)(1e3 * (log2((double)rate / RATE_PARTS) / log2(cycle->base))) /
        1e3;
    return true;
}

void hl_vector_clear(hl_context *context, hl_vector *vector) {
    hl_free(context, vector->entries);
    mpz_clears(vector->base, vector->rate, vector->unit, NULL);
}
