/* Taking a pattern apart into periodic parts that never meet again. */
#ifndef HASHLIFE_PROOF_SEARCH_SEPARATE_H
#define HASHLIFE_PROOF_SEARCH_SEPARATE_H

#include "engine/store/engine.h"
#include "engine/store/held.h"
#include "proof/check/certificate.h"
#include "proof/search/draft.h"

/* Where a periodic part can ever be. */
typedef struct hl_track {
    hl_motion motion;
    mpz_t stride; /* the part is looked at every so many generations of its period */
    hl_cone cone;
} hl_track;

void hl_track_init(hl_track *track);

typedef struct hl_part {
    uint32_t level;
    hl_track track;
} hl_part;

typedef struct hl_separation {
    hl_engine *engine;
    hl_held_list roots; /* of the parts' trees */
    ARRAY(hl_part) parts;
} hl_separation;

void hl_separation_init(hl_separation *whole, hl_engine *engine);
void hl_separation_clear(hl_separation *whole);

static inline hl_tree hl_part_tree(const hl_separation *whole, size_t index) {
    return (hl_tree){whole->roots.squares.items[index], whole->parts.items[index].level};
}

/* For a registered tree on the unbounded plane, at an even generation, that has run for 2^age
 * generations. It seeks ever longer periods up to about that age, so the caller should limit the
 * work. May collect. */
bool hl_separate(hl_separation *whole, const hl_tree *tree, uint32_t age, bool *found);

/* Its steps, for other ways to cut. Periods are sought up to `steps` squared. */

/* Adds a registered tree as a part if it has a period. */
bool hl_separation_add(hl_separation *whole, const hl_tree *tree, uint32_t steps, bool *added);

/* Merges parts until all stay apart, if that can be done. */
bool hl_separation_keep_apart(hl_separation *whole, uint32_t steps, bool *is_possible);

/* Makes a part's track as tight as the steps allow. */
bool hl_separation_refine(hl_separation *whole, size_t index, uint32_t steps);

/* The last part takes the place. */
void hl_separation_remove(hl_separation *whole, size_t index);
void hl_separation_remove_all(hl_separation *whole);

void hl_draft_periodic_parts(hl_draft *draft, const hl_separation *whole);

#endif
