/* The neighbourhoods and symmetries that a table may name. */
#ifndef HASHLIFE_RULES_FILES_NEIGHBOURHOOD_H
#define HASHLIFE_RULES_FILES_NEIGHBOURHOOD_H

#include "rules/files/section.h"

typedef struct hl_neighbourhood {
    const char *name;
    const char *symmetries; /* their names, for people */
    uint32_t size;
    hl_neighbour ring[CELL_COUNT - 1]; /* as a transition lists them */
} hl_neighbourhood;

typedef struct hl_symmetry {
    uint32_t rotations, mirrors; /* each at least 1 */
    bool is_permuted;
} hl_symmetry;

bool hl_find_neighbourhood(hl_section *section, const char *name, const hl_neighbourhood **found);
bool hl_find_symmetry(hl_section *section, const hl_neighbourhood *around, const char *name,
                      hl_symmetry *found);

/* Where a place of the ring goes in a variant, of which there are `rotations * mirrors`. */
static inline uint32_t hl_varied_place(const hl_neighbourhood *around, hl_symmetry symmetry,
                                       uint32_t variant, uint32_t place) {
    const uint32_t turn = variant / symmetry.mirrors * (around->size / symmetry.rotations);
    return ((variant % symmetry.mirrors ? around->size - place : place) + turn) % around->size;
}

/* A bit for each orientation of the square (rule.h) that is among the variants. */
uint32_t hl_symmetry_orientations(const hl_neighbourhood *around, hl_symmetry symmetry);

#endif
