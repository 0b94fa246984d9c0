/* A rule as a list of transitions, of which the first that matches counts. Most such tables become
 * a diagram. One whose diagram would be too large is run by matching. */
#ifndef HASHLIFE_RULES_MATCHING_H
#define HASHLIFE_RULES_MATCHING_H

#include "rules/diagram.h"

enum { MOST_TRANSITIONS = 1 << 22, MOST_SETS = UINT16_MAX };

/* Set s below the number of states holds just s. The next holds all. */
typedef uint16_t hl_set;

/* It has no bound variables, and no symmetry but that of `is_permuted`. */
typedef struct hl_transition {
    hl_set sets[CELL_COUNT]; /* for each of the table's inputs */
    uint8_t next;
    bool is_permuted; /* the neighbours match their sets, which are sorted, in any order */
} hl_transition;

/* All zero is empty. */
typedef struct hl_transitions {
    uint32_t input_count;
    hl_neighbour inputs[CELL_COUNT]; /* rising, from the centre */
    hl_lists sets;                   /* each rising */
    ARRAY(hl_transition) list;       /* one always matches */
    /* For matching. Of a permuted transition, `allowed` says only that some neighbour may be so. */
    uint64_t (*members)[MAXIMUM_STATES / 64]; /* by set: a bit for each state */
    uint64_t *allowed;                        /* by state and input: a bit for each transition */
} hl_transitions;

bool hl_prepare_matching(hl_context *context, hl_transitions *table, uint32_t states);

uint32_t hl_match(const hl_transitions *table, const uint8_t cells[CELL_COUNT]);

bool hl_transitions_equal(const hl_transitions *first, const hl_transitions *second);

void hl_transitions_free(hl_context *context, hl_transitions *table);

#endif
