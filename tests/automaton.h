/* The plain reference for any rule and grid, and random rules to try. */
#ifndef HASHLIFE_TESTS_AUTOMATON_H
#define HASHLIFE_TESTS_AUTOMATON_H

#include "grid.h"

typedef enum rule_kind {
    KIND_LIFE,
    KIND_LIFE_LIKE,
    KIND_B0,
    KIND_VON_NEUMANN,
    KIND_HEXAGONAL,
    KIND_ISOTROPIC,
    KIND_MAP,
    KIND_WOLFRAM,
    KIND_GENERATIONS,
    KIND_IMMIGRATION,
    KIND_QUAD_LIFE,
    KINDS
} rule_kind;

typedef struct automaton {
    char name[256];
    rule_kind kind;
    int32_t states;
    bool table[512]; /* by NW N NE W C E SW S SE, from the highest bit */
    char surface;    /* 0, or one of PTKCS */
    int32_t width, height;
    int32_t shift_x, shift_y;
    bool twists_x; /* a Klein bottle's star is on the width */
} automaton;

automaton random_automaton(uint64_t *random, rule_kind kind);

/* Adds a random grid of this surface, with sides up to `largest`. */
void bound_automaton(uint64_t *random, automaton *rule, char surface, int32_t largest);

/* A random soup that lies within the grid. */
grid automaton_soup(uint64_t *random, const automaton *rule, int32_t largest_side);

/* Leaves generation `generation`. The cells are those that differ from the background. */
void automaton_step(const automaton *rule, grid *cells, uint64_t generation);

#endif
