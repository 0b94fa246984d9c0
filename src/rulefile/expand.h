/* From the transitions of a table, of which the first that matches counts, to a diagram. */
#ifndef HASHLIFE_RULEFILE_EXPAND_H
#define HASHLIFE_RULEFILE_EXPAND_H

#include "rulefile/section.h"

enum { MOST_TRANSITIONS = 1 << 22, MOST_SETS = UINT16_MAX };

/* Set s below the number of states holds just s. The next holds all. */
typedef uint16_t hl_set;

/* It has no bound variables, and no symmetry but that of `is_permuted`. */
typedef struct hl_transition {
    hl_set sets[CELL_COUNT]; /* for each of the table's inputs */
    uint8_t next;
    bool is_permuted; /* the neighbours match their sets, which are sorted, in any order */
} hl_transition;

typedef struct hl_transitions {
    uint32_t input_count;
    hl_neighbour inputs[CELL_COUNT]; /* rising, from the centre */
    hl_lists sets;                   /* each rising */
    ARRAY(hl_transition) list;       /* one always matches */
} hl_transitions;

bool hl_expand_table(hl_section *section, const hl_transitions *table);

#endif
