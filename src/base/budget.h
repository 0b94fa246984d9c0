/* What a universe may use of the machine. It lasts from call to call. */
#ifndef HASHLIFE_BASE_BUDGET_H
#define HASHLIFE_BASE_BUDGET_H

#include <stddef.h>
#include <stdint.h>

typedef struct hl_team hl_team;

/* memory.h and region.h charge the memory; team.h starts the threads. */
typedef struct hl_budget {
    size_t memory_limit, memory_used;
    uint32_t threads; /* the most that may be used */
    hl_team *team;    /* NULL until gathered */
} hl_budget;

#endif
