#include "proof/check/digits.h"

#include <stdlib.h>

bool hl_matrix_count(hl_context *context, hl_matrix *matrix, uint32_t kind) {
    const size_t first = matrix->ends.count ? matrix->ends.items[matrix->ends.count - 1] : 0;
    for (size_t index = first; index < matrix->shares.count; index++) {
        if (matrix->shares.items[index].kind == kind) {
            matrix->shares.items[index].count++;
            return true;
        }
    }
    return ARRAY_PUSH(context, &matrix->shares, ((hl_share){kind, 1}));
}

/* Reserving gives the shares an address even while there are none. */
bool hl_matrix_end_row(hl_context *context, hl_matrix *matrix) {
    return (matrix->shares.count < UINT32_MAX || hl_fail_memory_limit(context)) &&
           ARRAY_RESERVE(context, &matrix->shares, 1) &&
           ARRAY_PUSH(context, &matrix->ends, (uint32_t)matrix->shares.count);
}

void hl_matrix_free(hl_context *context, hl_matrix *matrix) {
    ARRAY_FREE(context, &matrix->shares);
    ARRAY_FREE(context, &matrix->ends);
}

bool hl_digits_open(hl_context *context, hl_digits *digits, uint32_t base) {
    *digits = (hl_digits){.base = base, .matrices = hl_allocate(context, base, sizeof(hl_matrix))};
    return digits->matrices != NULL;
}

void hl_digits_free(hl_context *context, hl_digits *digits) {
    for (uint32_t digit = 0; digits->matrices && digit < digits->base; digit++)
        hl_matrix_free(context, &digits->matrices[digit]);
    hl_free(context, digits->matrices);
    ARRAY_FREE(context, &digits->is_alive);
    ARRAY_FREE(context, &digits->starts);
    ARRAY_FREE(context, &digits->met);
    ARRAY_FREE(context, &digits->met_ends);
    *digits = (hl_digits){0};
}

/* In half tiles from the image's corner, its centre runs from b to 3b. After d steps, the centre of
 * the block at x starts at 2x + d + 1. */
bool hl_digits_add(hl_context *context, hl_digits *digits, uint32_t digit, const hl_spot *met,
                   size_t count) {
    const uint32_t base = digits->base;
    hl_matrix *const matrix = &digits->matrices[digit];
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        const uint32_t left = (1 + quarter % 2) * base;
        const uint32_t top = (1 + quarter / 2) * base;
        for (size_t index = 0; index < count; index++) {
            const hl_spot *const block = &met[index];
            /* From just before the quarter. Further before it, these wrap round to be too large. */
            const uint32_t x = 2 * block->x + digit + 2 - left;
            const uint32_t y = 2 * block->y + digit + 2 - top;
            for (uint32_t own = 0; x <= base && y <= base && own < 4; own++)
                if (x + own % 2 - 1 < base && y + own / 2 - 1 < base &&
                    !hl_matrix_count(context, matrix, 4 * block->number + own))
                    return false;
        }
        if (!hl_matrix_end_row(context, matrix))
            return false;
    }
    if (!ARRAY_RESERVE(context, &digits->met, count + 1))
        return false;
    for (size_t index = 0; index < count; index++)
        digits->met.items[digits->met.count++] = met[index];
    return (digits->met.count < UINT32_MAX || hl_fail_memory_limit(context)) &&
           ARRAY_PUSH(context, &digits->met_ends, (uint32_t)digits->met.count);
}

uint64_t hl_extreme_sum(const hl_digits *digits, const uint64_t *vector, uint32_t kind,
                        bool greatest) {
    uint64_t extreme = greatest ? 0 : UINT64_MAX;
    for (uint32_t digit = 0; digit < digits->base && (greatest || extreme); digit++) {
        const hl_matrix *const matrix = &digits->matrices[digit];
        uint64_t sum = 0;
        for (const hl_share *share = hl_row_begin(matrix, kind); share < hl_row_end(matrix, kind);
             share++)
            sum += share->count * vector[share->kind];
        extreme = greatest ? MAXIMUM(extreme, sum) : MINIMUM(extreme, sum);
    }
    return extreme;
}

bool hl_first_inventory(hl_context *context, const hl_digits *digits, hl_shares *inventory) {
    inventory->count = 0;
    for (uint32_t index = 0; index < FIRST_KINDS; index++)
        if (!ARRAY_PUSH(context, inventory, ((hl_share){4 * digits->starts.items[0] + index, 1})))
            return false;
    return true;
}

static int compare_kinds(const void *first, const void *second) {
    const hl_share *const one = first;
    const hl_share *const other = second;
    return (one->kind > other->kind) - (one->kind < other->kind);
}

bool hl_next_inventory(hl_context *context, const hl_matrix *matrix, const hl_shares *inventory,
                       hl_shares *next, bool *fits) {
    next->count = 0;
    for (size_t index = 0; index < inventory->count; index++) {
        const hl_share counted = inventory->items[index];
        for (const hl_share *share = hl_row_begin(matrix, counted.kind);
             share < hl_row_end(matrix, counted.kind); share++) {
            hl_share product = {share->kind, 0};
            *fits &= !__builtin_mul_overflow(share->count, counted.count, &product.count);
            if (!ARRAY_PUSH(context, next, product))
                return false;
        }
    }
    const size_t listed = next->count;
    if (listed == 0)
        return true;
    qsort(next->items, listed, sizeof *next->items, compare_kinds);
    next->count = 1;
    for (size_t index = 1; index < listed; index++) {
        hl_share *const last = &next->items[next->count - 1];
        if (last->kind == next->items[index].kind)
            *fits &= !__builtin_add_overflow(last->count, next->items[index].count, &last->count);
        else
            next->items[next->count++] = next->items[index];
    }
    return hl_add_work(context, listed / 4 + 1);
}
