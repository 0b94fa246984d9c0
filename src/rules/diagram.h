/* Any rule of up to 256 states, as a decision diagram.
 *
 * A *choice* looks at one input, and has a branch for each state that it may find. Inputs rise
 * along every path, no two choices are equal, and none has all its branches equal. So a builder
 * that goes depth first, through the states in order, gives the same diagram for the same rule. */
#ifndef HASHLIFE_RULES_DIAGRAM_H
#define HASHLIFE_RULES_DIAGRAM_H

#include "base/lists.h"

enum { MAXIMUM_STATES = 256, MOST_BRANCHES = 1 << 24 };

/* The order of Golly's trees, but with the centre first: the rules for each of its states then lie
 * side by side instead of multiplying. */
typedef enum hl_neighbour {
    CELL_CENTRE,
    CELL_NORTHWEST,
    CELL_NORTHEAST,
    CELL_SOUTHWEST,
    CELL_SOUTHEAST,
    CELL_NORTH,
    CELL_WEST,
    CELL_EAST,
    CELL_SOUTH,
    CELL_COUNT
} hl_neighbour;

/* Cells to the right (axis 0) and down. */
static inline int32_t hl_neighbour_offset(uint32_t input, uint32_t axis) {
    static const int8_t offsets[CELL_COUNT][2] = {{0, 0},  {-1, -1}, {1, -1}, {-1, 1}, {1, 1},
                                                  {0, -1}, {-1, 0},  {1, 0},  {0, 1}};
    return offsets[input][axis];
}

/* The next state, or else FIRST_CHOICE plus the number of a choice. */
typedef uint32_t hl_branch;

enum { FIRST_CHOICE = MAXIMUM_STATES };

typedef struct hl_diagram {
    uint32_t states;
    hl_branch root;
    hl_lists choices; /* each an input, then its branches, which are earlier */
} hl_diagram;

static inline uint32_t hl_choice_count(const hl_diagram *diagram) {
    return (uint32_t)diagram->choices.ends.count;
}

/* CELL_COUNT for a state. */
static inline uint32_t hl_branch_input(const hl_diagram *diagram, hl_branch branch) {
    return branch < FIRST_CHOICE ? CELL_COUNT
                                 : *hl_list_at(&diagram->choices, branch - FIRST_CHOICE);
}

/* What is left of a branch, none of whose inputs is earlier, once this input has this state. */
static inline hl_branch hl_follow(const hl_diagram *diagram, hl_branch branch, uint32_t input,
                                  uint32_t state) {
    return hl_branch_input(diagram, branch) == input
               ? hl_list_at(&diagram->choices, branch - FIRST_CHOICE)[1 + state]
               : branch;
}

/* Finds or adds the choice, unless all its branches are equal. */
bool hl_diagram_choose(hl_context *context, hl_diagram *diagram, uint32_t input,
                       const hl_branch *branches, hl_branch *choice);

uint32_t hl_diagram_next(const hl_diagram *diagram, const uint8_t cells[CELL_COUNT]);

/* A bit for each input that matters. */
uint32_t hl_diagram_inputs(const hl_diagram *diagram);

bool hl_diagram_equal(const hl_diagram *first, const hl_diagram *second);

/* As text: "states N", a line "choice INPUT BRANCH..." for each choice, and "root BRANCH". */
bool hl_diagram_spell(hl_context *context, const hl_diagram *diagram, hl_text *text);

/* Takes the next of those lines, and tells whether it was the last. */
bool hl_diagram_read_line(hl_context *context, hl_diagram *diagram, const char *line,
                          bool *is_whole);

#endif
