/* The class along the powers of two and their multiples, or just before them. The *weight* of a
 * block is what it owns at its first generation or its last. */
#include "proof/check/descent.h"

static bool climb(hl_context *context, const hl_layer *layer, uint32_t half, hl_numbers *weights) {
    hl_numbers above = {0};
    const bool ok = hl_numbers_resize(context, &above, layer->blocks.count);
    for (size_t index = 0; ok && index < 4 * above.count; index++)
        mpz_add(above.items[index / 4], above.items[index / 4],
                weights->items[layer->blocks.items[index / 4].at[hl_plain_owned(half, index % 4)]]);
    hl_numbers_resize(context, weights, 0);
    *weights = above;
    return ok && hl_add_work(context, above.count);
}

static bool weigh_blocks(hl_descent *walk, uint32_t half, hl_numbers *weights) {
    hl_context *const context = walk->space->context;
    hl_cycle layers = {0};
    bool ok = hl_descent_restart(walk);
    for (uint32_t level = walk->level; ok && level > TRACED_LEVEL; level--)
        ok = ARRAY_PUSH(context, &layers, (hl_layer){0}) &&
             hl_descent_split(walk, half ? LATE_PARTS : EARLY_PARTS, (square_list){0},
                              &layers.items[layers.count - 1]);
    ok = ok && hl_numbers_resize(context, weights, walk->current.count);
    for (size_t block = 0; ok && block < weights->count; block++) {
        uint32_t populations[TRACE_LENGTH] = {0};
        hl_plain_trace(walk->space, walk->current.items[block], populations);
        mpz_set_ui(weights->items[block], populations[half ? TRACE_LENGTH - 1 : 0]);
        ok = !hl_failed(context) && hl_add_work(context, 1);
    }
    for (size_t index = layers.count; ok && index-- > 0;)
        ok = climb(context, &layers.items[index], half, weights);
    hl_cycle_free(context, &layers);
    return ok;
}

typedef struct sequences {
    hl_context *context;
    size_t zoom;
    hl_matrix *owned;   /* by digit and level */
    hl_matrix *leading; /* by level */
    const hl_cycle *cycle;
    hl_numbers weights;
    hl_powers powers;
    uint32_t span_log;
} sequences;

/* Gives a level one row: the inventory after the lead's digits, of which it has the last. For lead
 * 0 the row has every kind, which no lead can outgrow. */
static bool list_lead(const sequences *work, uint32_t lead, size_t level, hl_matrix *row) {
    hl_shares next = {0};
    const size_t kinds = lead ? FIRST_BLOCKS : work->cycle->items[level].count_below;
    bool ok = true;
    bool fits = true; /* for so few digits */
    row->shares.count = row->ends.count = 0;
    for (uint32_t kind = 1; ok && kind < kinds; kind++)
        ok = ARRAY_PUSH(work->context, &row->shares, ((hl_share){kind, 1}));
    for (size_t place = lead ? 32 - (size_t)__builtin_clz(lead) : 0; ok && place-- > 0;) {
        const size_t own = (level + place * (work->zoom - 1)) % work->zoom;
        ok = hl_next_inventory(work->context, &work->owned[(lead >> place & 1) * work->zoom + own],
                               &row->shares, &next, &fits);
        const hl_shares spare = row->shares;
        row->shares = next;
        next = spare;
    }
    ARRAY_FREE(work->context, &next);
    return ok && hl_matrix_end_row(work->context, row);
}

static bool follow_lead(const sequences *work, uint32_t lead, hl_claim *kept) {
    const uint32_t digit = work->powers != AT_POWERS;
    /* So far before a power of two, a coefficient would tell of the span alone. */
    const uint32_t first_power =
        work->powers == SPAN_BEFORE_POWERS || lead != 1 ? 0 : work->span_log + digit;
    hl_claim claim;
    hl_claim_init(&claim);
    bool ok = true;
    for (size_t level = 0; ok && level < work->zoom; level++)
        ok = list_lead(work, lead, level, &work->leading[level]);
    ok = ok && hl_derive_class(work->context,
                               &(hl_ladder){2, work->zoom, work->leading,
                                            work->owned + digit * work->zoom, 0, 1, &work->weights,
                                            first_power},
                               &claim);
    claim.along.multiple = lead ? lead + digit : UINT32_MAX;
    mpz_ui_pow_ui(claim.along.step, 2, work->span_log);
    mpz_set_ui(claim.along.lag, digit);
    if (work->powers == SPAN_BEFORE_POWERS)
        mpz_set(claim.along.lag, claim.along.step);
    claim.along.multiple >>= __builtin_ctz(claim.along.multiple);
    if (ok)
        hl_claim_keep_faster(kept, &claim);
    hl_claim_clear(&claim);
    return ok;
}

/* A lead that ends in the digit that repeats is a shorter one. */
static bool follow_leads(const sequences *work, uint32_t leads, hl_claim *claim) {
    hl_claim fastest;
    hl_claim_init(&fastest);
    bool ok = follow_lead(work, 0, &fastest);
    for (uint32_t lead = work->powers == AT_POWERS ? 3 : 2;
         ok && lead <= leads && hl_claim_is_faster(&fastest, claim); lead += 2)
        ok = follow_lead(work, lead, claim);
    hl_claim_clear(&fastest);
    return ok;
}

bool hl_derive_along_powers(hl_descent *walk, const hl_cycle *cycle, hl_powers powers,
                            uint32_t leads, hl_claim *claim) {
    hl_context *const context = walk->space->context;
    const size_t zoom = cycle->count;
    hl_matrix *const matrices = hl_allocate(context, 3 * zoom, sizeof *matrices);
    if (!matrices)
        return false;
    sequences work = {context, zoom, matrices, matrices + 2 * zoom,
                      cycle,   {0},  powers,   walk->level - 2};
    bool ok = weigh_blocks(walk, powers == ONE_BEFORE_POWERS, &work.weights);
    for (size_t index = 0; ok && index < 2 * zoom; index++)
        ok = hl_owned_matrix(context, &cycle->items[index < zoom ? index : index - zoom],
                             index >= zoom, &matrices[index]);
    ok = ok && (leads > 1 ? follow_leads(&work, leads, claim) : follow_lead(&work, 1, claim));
    for (size_t index = 0; index < 3 * zoom; index++)
        hl_matrix_free(context, &matrices[index]);
    hl_free(context, matrices);
    hl_numbers_resize(context, &work.weights, 0);
    return ok;
}
