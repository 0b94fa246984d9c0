/* Taking a pattern apart into periodic parts that never meet again. */
#ifndef HASHLIFE_GROWTH_SEPARATE_H
#define HASHLIFE_GROWTH_SEPARATE_H

#include "store/engine.h"
#include "store/held.h"
#include "verify/track.h"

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

#endif
