#include "proof/coq/weights.h"

#include <string.h>

enum {
    MOST_SWEEPS = 1 << 12,
    GREATEST_RATE = 1 << 24,
    MOST_TURNS = 1 << 10,
    MOST_COUNTED = 1 << 16
};

/* Sums stop here, which only makes them too low. */
#define GREATEST_SUM (UINT64_C(1) << 46)

typedef struct scales {
    hl_context *context;
    const hl_form *form;
    size_t count, zoom; /* of blocks, and of layers */
    const hl_cycle *cycle;
    uint64_t *vector, *spare; /* by block */
    hl_weights *weights;
} scales;

void hl_weights_free(hl_context *context, hl_weights *weights) {
    hl_free(context, weights->own);
    hl_free(context, weights->gains);
}

/* From the weights of a layer's blocks to those of the next one up. Gives that one's first block.
 */
static uint32_t multiply(scales *work, size_t layer, uint32_t digit) {
    const uint32_t *const starts = work->cycle->starts.items + (layer + 1) % work->zoom;
    for (uint32_t block = starts[0]; block < starts[1]; block++) {
        uint64_t sum = 0;
        FOR_EACH_MET (spot, work->cycle, block, digit)
            sum += hl_is_owned(work->cycle, spot) ? work->vector[spot->number] : 0;
        work->spare[block] = MINIMUM(sum, GREATEST_SUM);
    }
    memcpy(work->vector + starts[0], work->spare + starts[0],
           (starts[1] - starts[0]) * sizeof *work->vector);
    hl_add_work(work->context, (starts[1] - starts[0]) / 16);
    return starts[0];
}

/* Leaves in the vector what weights come to through so many of the lowest layers. */
static void raise_through(scales *work, const uint64_t *weights, size_t layers) {
    memcpy(work->vector, weights, work->count * sizeof *weights);
    for (size_t layer = 0; layer < layers; layer++)
        multiply(work, layer, work->weights->later_digit);
}

/* Of the first blocks, with the layer for the first digit that gives the most. Zeros before that
 * digit leave the first blocks as they are. */
static uint64_t first_weight(scales *work, const uint64_t *weights) {
    uint64_t most = 0;
    for (uint32_t layer = 0; layer < work->zoom; layer++) {
        raise_through(work, weights, layer);
        const uint64_t *const first =
            work->vector + multiply(work, layer, work->weights->first_digit);
        const uint64_t sum = first[0] + first[1] + first[2] + first[3];
        work->weights->first_layer = sum > most ? layer : work->weights->first_layer;
        most = MAXIMUM(most, sum);
    }
    return most;
}

/* Lowers weights until a cycle multiplies each by the rate. */
static bool lower_to_fit(scales *work, uint64_t *weights, uint64_t rate) {
    bool fits = false;
    for (uint32_t sweep = 0; !fits && sweep < MOST_SWEEPS && !hl_failed(work->context); sweep++) {
        raise_through(work, weights, work->zoom);
        fits = true;
        for (size_t block = 0; block < work->count; block++) {
            fits &= work->vector[block] / rate >= weights[block];
            weights[block] = MINIMUM(weights[block], work->vector[block] / rate);
        }
    }
    return fits;
}

static bool has_rate(scales *work, uint64_t rate) {
    hl_weights *const weights = work->weights;
    for (size_t block = 0; block < work->count; block++)
        weights->own[block] =
            MINIMUM(work->form->blocks.items[block].population, GREATEST_SUM / rate);
    weights->amount = lower_to_fit(work, weights->own, rate) ? first_weight(work, weights->own) : 0;
    return weights->amount > 0;
}

static void find_rate(scales *work, uint64_t base) {
    uint64_t rate = 1;
    for (uint64_t too_high = MINIMUM(base * base, (uint64_t)GREATEST_RATE) + 1;
         too_high > rate + 1;) {
        const uint64_t middle = (rate + too_high) / 2;
        *(has_rate(work, middle) ? &rate : &too_high) = middle;
    }
    work->weights->scale = 1;
    work->weights->rate = rate > 1 && has_rate(work, rate) ? rate : 0;
}

/* For growth slower than any rate. Among the blocks that always leave a live one, let c(j) count
 * what each leaves after j cycles. A cycle adds c(n) - 1 to the sum of those before c(n). */
static void find_gains(scales *work, uint64_t *counts) {
    hl_weights *const weights = work->weights;
    for (size_t block = 0; block < work->count; block++) {
        counts[block] = work->form->blocks.items[block].population > 0;
        weights->own[block] = 0;
    }
    bool ok = lower_to_fit(work, counts, 1);
    for (uint32_t turn = 1; ok && !weights->rate && turn <= MOST_TURNS; turn++) {
        raise_through(work, counts, work->zoom);
        for (size_t block = 0; block < work->count; block++) {
            weights->own[block] += counts[block];
            weights->scale = MAXIMUM(weights->scale, weights->own[block]);
            counts[block] =
                counts[block] ? MINIMUM(work->vector[block], (uint64_t)MOST_COUNTED) : 0;
            weights->gains[block] = counts[block] > 1;
        }
        ok = !hl_failed(work->context);
        weights->rate = (turn & (turn - 1)) == 0 && lower_to_fit(work, weights->gains, 1) &&
                        first_weight(work, weights->gains) > 0;
    }
    weights->amount = 0;
}

/* The first digit stands alone. Where the class has a longer lead, in base 2, the steps just before
 * the powers come nearest to it. */
bool hl_find_weights(const hl_tiling *tiling, const hl_form *form, hl_weights *weights) {
    hl_context *const context = form->context;
    const hl_sequence *const along = &tiling->claim.along;
    const size_t count = form->blocks.count;
    const size_t all = tiling->cycle.is_alive.count;
    const bool is_long = along->lead >= along->base;
    *weights = (hl_weights){.own = hl_allocate(context, count, sizeof(uint64_t)),
                            .gains = hl_allocate(context, count, sizeof(uint64_t)),
                            .first_digit = is_long ? 1 : along->lead,
                            .later_digit = is_long ? 1 : along->digit};
    uint64_t *const counts = hl_allocate(context, count + 2 * all, sizeof *counts);
    if (weights->own && weights->gains && counts) {
        scales work = {context,
                       form,
                       count,
                       form->cycle.count,
                       &tiling->cycle,
                       counts + count,
                       counts + count + all,
                       weights};
        uint64_t base = 1;
        for (size_t layer = 0; layer < work.zoom && base < GREATEST_RATE; layer++)
            base *= along->base;
        find_rate(&work, MINIMUM(base, (uint64_t)GREATEST_RATE));
        if (!hl_failed(context) && !weights->rate)
            find_gains(&work, counts);
    }
    hl_free(context, counts);
    return !hl_failed(context);
}
