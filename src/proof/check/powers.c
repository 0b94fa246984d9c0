/* The class along the powers of two, or just before them. The *weight* of a block is what it owns
 * at its first generation or its last. */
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

bool hl_derive_along_powers(hl_descent *walk, const hl_cycle *cycle, hl_powers powers,
                            hl_claim *claim) {
    hl_context *const context = walk->space->context;
    const size_t zoom = cycle->count;
    const uint32_t digit = powers != AT_POWERS;
    /* So far before a power of two, a coefficient would tell of the span alone. */
    const uint32_t first_power = powers == SPAN_BEFORE_POWERS ? 0 : walk->level - 2 + digit;
    hl_numbers weights = {0};
    hl_matrix *const matrices = hl_allocate(context, 2 * zoom, sizeof *matrices);
    bool ok = matrices && weigh_blocks(walk, powers == ONE_BEFORE_POWERS, &weights);
    for (size_t index = 0; ok && index < 2 * zoom; index++)
        ok = hl_owned_matrix(context, &cycle->items[index < zoom ? index : index - zoom],
                             index >= zoom, &matrices[index]);
    ok = ok && hl_derive_class(context,
                               &(hl_ladder){2, zoom, matrices + zoom, matrices + digit * zoom, 1,
                                            FIRST_BLOCKS - 1, &weights, first_power},
                               claim);
    mpz_ui_pow_ui(claim->along.step, 2, walk->level - 2);
    mpz_set_ui(claim->along.lag, digit);
    if (powers == SPAN_BEFORE_POWERS)
        mpz_set(claim->along.lag, claim->along.step);
    for (size_t index = 0; matrices && index < 2 * zoom; index++)
        hl_matrix_free(context, &matrices[index]);
    hl_free(context, matrices);
    hl_numbers_resize(context, &weights, 0);
    return ok;
}
