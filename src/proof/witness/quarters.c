#include "proof/witness/quarters.h"

/* Counts one of this kind in the next row. */
static bool count_in(hl_context *context, hl_matrix *matrix, uint32_t kind) {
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
static bool end_row(hl_context *context, hl_matrix *matrix) {
    return (matrix->shares.count < UINT32_MAX || hl_fail_memory_limit(context)) &&
           ARRAY_RESERVE(context, &matrix->shares, 1) &&
           ARRAY_PUSH(context, &matrix->ends, (uint32_t)matrix->shares.count);
}

bool hl_quarters_open(hl_context *context, hl_quarters *quarters, const hl_cycle *cycle) {
    hl_words children = {0};
    *quarters = (hl_quarters){cycle->base, 4 * cycle->is_alive.count,
                              hl_allocate(context, cycle->base, sizeof(hl_matrix))};
    bool ok = quarters->matrices != NULL;
    for (uint32_t kind = 0; ok && kind < quarters->kinds; kind++) {
        for (uint32_t digit = 0; ok && digit < cycle->base; digit++) {
            ok = hl_list_children(context, cycle, kind, digit, &children);
            for (size_t index = 0; ok && index < children.count; index++)
                ok = count_in(context, &quarters->matrices[digit], children.items[index]);
            ok = ok && end_row(context, &quarters->matrices[digit]);
        }
    }
    ARRAY_FREE(context, &children);
    return ok;
}

void hl_quarters_free(hl_context *context, hl_quarters *quarters) {
    for (uint32_t digit = 0; quarters->matrices && digit < quarters->base; digit++) {
        ARRAY_FREE(context, &quarters->matrices[digit].shares);
        ARRAY_FREE(context, &quarters->matrices[digit].ends);
    }
    hl_free(context, quarters->matrices);
}

uint64_t hl_extreme_sum(const hl_quarters *quarters, const uint64_t *vector, uint32_t kind,
                        bool greatest) {
    uint64_t extreme = greatest ? 0 : UINT64_MAX;
    for (uint32_t digit = 0; digit < quarters->base && (greatest || extreme); digit++) {
        const hl_matrix *const matrix = &quarters->matrices[digit];
        uint64_t sum = 0;
        for (const hl_share *share = hl_row_begin(matrix, kind); share < hl_row_end(matrix, kind);
             share++)
            sum += share->count * vector[share->kind];
        extreme = greatest ? MAXIMUM(extreme, sum) : MINIMUM(extreme, sum);
    }
    return extreme;
}
