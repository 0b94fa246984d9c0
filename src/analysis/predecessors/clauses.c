#include "analysis/predecessors/clauses.h"

/* The next states that are possible, as bits, given some of the neighbours. */
typedef struct outcomes {
    uint8_t of[NEIGHBOURHOODS][NEIGHBOURHOODS]; /* by mask, and which of those are alive */
} outcomes;

enum { EITHER = 3 };

static bool is_prime(const outcomes *known, uint32_t mask, uint32_t alive) {
    for (uint32_t bit = 1; bit < NEIGHBOURHOODS; bit <<= 1)
        if (mask & bit && known->of[mask ^ bit][alive & ~bit] != EITHER)
            return false;
    return known->of[mask][alive] != EITHER;
}

bool hl_list_implications(hl_context *context, const hl_rule *rule, hl_implications *list) {
    outcomes *const known = hl_allocate(context, 1, sizeof *known);
    bool ok = known != NULL;
    for (uint32_t mask = 0; ok && mask < NEIGHBOURHOODS; mask++)
        for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++)
            known->of[mask][cells & mask] |= (uint8_t)(1U << rule->alive_next[cells]);
    for (uint16_t mask = 0; ok && mask < NEIGHBOURHOODS; mask++)
        for (uint16_t alive = 0; ok && alive < NEIGHBOURHOODS; alive++)
            if (!(alive & ~mask) && is_prime(known, mask, alive))
                ok = ARRAY_PUSH(context, list,
                                ((hl_implication){mask, alive, known->of[mask][alive] == 2}));
    hl_free(context, known);
    return ok;
}
