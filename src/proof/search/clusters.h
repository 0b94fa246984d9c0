/* Cutting a pattern into what does not interact for a while. Trees are registered, and stand at an
 * even generation. These may collect. */
#ifndef HASHLIFE_PROOF_SEARCH_CLUSTERS_H
#define HASHLIFE_PROOF_SEARCH_CLUSTERS_H

#include "engine/store/engine.h"

/* Replaces the tree by all cells that are alive at some time within so many generations. */
bool hl_find_envelope(hl_engine *engine, hl_tree *tree, uint32_t generations);

/* Appends the roots of the clusters, as trees of the pattern's level, to a registered list. Appends
 * none if there would be more than `most`, or the pattern is too large. */
bool hl_find_clusters(hl_engine *engine, const hl_tree *tree, uint32_t generations, size_t most,
                      hl_squares *clusters);

#endif
