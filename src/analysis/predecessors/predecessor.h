/* Searching for a predecessor, and writing the question down. Both may collect. */
#ifndef HASHLIFE_ANALYSIS_PREDECESSORS_PREDECESSOR_H
#define HASHLIFE_ANALYSIS_PREDECESSORS_PREDECESSOR_H

#include "analysis/predecessors/formula.h"
#include "formats/sink.h"

/* Puts what it finds in the registered tree, once the engine has run that forward. A limit is part
 * of the ancestry, not a failure. */
bool hl_find_predecessor(const hl_snapshot *target, uint32_t generations, int32_t margin,
                         bool fewest_cells, const hashlife_solver *solver,
                         hashlife_ancestry *ancestry, hl_tree *found);

bool hl_write_dimacs(const hl_formula *formula, hl_sink *sink);

#endif
