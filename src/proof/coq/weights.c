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
    size_t count, zoom;         /* of blocks, and of layers */
    hl_matrix *leading, *later; /* by layer, from the top */
    uint64_t *vector, *spare;   /* as long as any layer */
    hl_weights *weights;
} scales;

void hl_weights_free(hl_context *context, hl_weights *weights) {
    hl_free(context, weights->own);
    hl_free(context, weights->gains);
}

static void multiply(scales *work, const hl_matrix *matrix) {
    for (size_t block = 0; block < matrix->ends.count; block++) {
        uint64_t sum = 0;
        for (const hl_share *share = hl_row_begin(matrix, block); share < hl_row_end(matrix, block);
             share++)
            sum += share->count * work->vector[share->kind];
        work->spare[block] = MINIMUM(sum, GREATEST_SUM);
    }
    memcpy(work->vector, work->spare, matrix->ends.count * sizeof *work->vector);
    hl_add_work(work->context, matrix->ends.count / 16);
}

/* Leaves in the vector what weights come to through so many of the lowest layers. */
static void raise_through(scales *work, const uint64_t *weights, size_t layers) {
    memcpy(work->vector, weights, work->count * sizeof *weights);
    for (size_t layer = 0; layer < layers; layer++)
        multiply(work, &work->later[work->zoom - 1 - layer]);
}

/* Of the first blocks, with the layer for the first digit that gives the most. Zeros before that
 * digit leave the first blocks as they are. */
static uint64_t first_weight(scales *work, const uint64_t *weights) {
    uint64_t most = 0;
    for (uint32_t layer = 0; layer < work->zoom; layer++) {
        raise_through(work, weights, layer);
        multiply(work, &work->leading[work->zoom - 1 - layer]);
        const uint64_t sum = work->vector[1] + work->vector[2] + work->vector[3] + work->vector[4];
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

/* What each block owns at this digit: the blocks that start within its north-west image. */
static bool fill_flat_matrix(hl_board *board, uint32_t digit, hl_matrix *matrix) {
    const hl_labels *const labels = board->labels;
    bool ok = hl_matrix_end_row(board->context, matrix);
    for (uint32_t block = 0; ok && block < labels->results.count; block++) {
        ok = hl_board_lay(board, hl_list_at(&labels->blocks, block)) && hl_board_meet(board);
        for (uint32_t step = 0; ok && step < digit; step++)
            ok = hl_board_step(board) && hl_board_meet(board);
        for (size_t index = 0; ok && index < board->met.count; index++) {
            const hl_spot met = board->met.items[index];
            ok = MAXIMUM(met.x, met.y) >= labels->factor ||
                 hl_matrix_count(board->context, matrix, met.number);
        }
        ok = ok && hl_matrix_end_row(board->context, matrix);
    }
    return ok;
}

static bool fill_matrices(hl_certificate *proof, scales *work) {
    const hl_weights *const weights = work->weights;
    bool ok = true;
    if (proof->method == METHOD_FLAT) {
        hl_board board;
        ok = hl_board_open(&board, work->context, &proof->flat.labels) &&
             fill_flat_matrix(&board, weights->first_digit, work->leading) &&
             fill_flat_matrix(&board, weights->later_digit, work->later);
        hl_board_close(&board);
    }
    size_t longest = work->count;
    for (size_t layer = 0; ok && layer < proof->cycle.count; layer++) {
        const hl_layer *const own = &proof->cycle.items[layer];
        longest = MAXIMUM(longest, own->blocks.count);
        ok = hl_owned_matrix(work->context, own, weights->first_digit, &work->leading[layer]) &&
             hl_owned_matrix(work->context, own, weights->later_digit, &work->later[layer]);
    }
    work->vector = ok ? hl_allocate(work->context, 2 * longest, sizeof *work->vector) : NULL;
    work->spare = work->vector ? work->vector + longest : NULL;
    return work->vector != NULL;
}

bool hl_find_weights(hl_certificate *proof, const hl_claim *claim, const hl_form *form,
                     hl_weights *weights) {
    hl_context *const context = form->context;
    const bool is_flat = proof->method == METHOD_FLAT;
    const size_t count = form->blocks.count;
    const size_t zoom = form->cycle.count;
    *weights =
        (hl_weights){.own = hl_allocate(context, count, sizeof(uint64_t)),
                     .gains = hl_allocate(context, count, sizeof(uint64_t)),
                     .first_digit = is_flat ? claim->along.lead : 1,
                     .later_digit = is_flat ? claim->along.digit : proof->powers != AT_POWERS};
    hl_matrix *const matrices = hl_allocate(context, 2 * zoom, sizeof *matrices);
    uint64_t *const counts = hl_allocate(context, count, sizeof *counts);
    scales work = {context, form, count, zoom, matrices, NULL, NULL, NULL, weights};
    if (weights->own && weights->gains && matrices && counts) {
        work.later = matrices + zoom;
        if (fill_matrices(proof, &work))
            find_rate(&work, is_flat ? claim->along.base : UINT64_C(1) << MINIMUM(zoom, 24));
        if (!hl_failed(context) && !weights->rate)
            find_gains(&work, counts);
    }
    for (size_t index = 0; matrices && index < 2 * zoom; index++)
        hl_matrix_free(context, &matrices[index]);
    hl_free(context, work.vector);
    hl_free(context, counts);
    hl_free(context, matrices);
    return !hl_failed(context);
}
