/* The question of a predecessor, as a formula.
 *
 * The *sites* are the cells of the target's box, and then those around it by their distance, across
 * joined edges too. Generation 0 has a variable for each site within the margin, and each later one
 * reaches a cell farther. All other cells are dead. The last generation is the target. */
#ifndef HASHLIFE_ANALYSIS_PREDECESSORS_FORMULA_H
#define HASHLIFE_ANALYSIS_PREDECESSORS_FORMULA_H

#include "analysis/predecessors/clauses.h"
#include "engine/geometry/cells.h"
#include "engine/store/held.h"
#include "engine/universe/snapshot.h"

/* Sites times generations. A solver needs some kilobytes for each. */
enum { LARGEST_FORMULA = 250000 };

typedef struct hl_site {
    int32_t x, y;
    uint32_t distance;
    bool is_alive;          /* in the target */
    uint32_t neighbours[9]; /* by their bit in a neighbourhood; UINT32_MAX for none of the sites */
} hl_site;

/* Not to be moved. */
typedef struct hl_formula {
    hl_engine *engine;
    hl_held target;  /* moved to the origin, where the grid allows */
    mpz_t corner[2]; /* by how much */
    uint32_t generations, margin;
    ARRAY(hl_site) sites;
    hl_implications implications;
} hl_formula;

typedef struct hl_clause_sink {
    void (*add)(void *data, int literal); /* 0 ends a clause */
    void *data;
} hl_clause_sink;

/* The formula must be closed even if this fails. May collect. */
bool hl_formula_open(hl_formula *formula, const hl_snapshot *target, uint32_t generations,
                     int32_t margin);
void hl_formula_close(hl_formula *formula);

/* The first sites are those within the margin; site n has variable n + 1 in generation 0. */
size_t hl_formula_unknowns(const hl_formula *formula);

/* No variable is higher. */
int hl_formula_variables(const hl_formula *formula);

bool hl_formula_emit(const hl_formula *formula, hl_clause_sink sink);

/* Instead: one step back, with any surroundings, and only the box itself to be right. */
bool hl_formula_emit_box(const hl_formula *formula, hl_clause_sink sink);

#endif
