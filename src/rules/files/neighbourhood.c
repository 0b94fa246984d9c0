#include "rules/files/neighbourhood.h"

#include "rules/rule.h"

#include <string.h>

static const hl_neighbourhood neighbourhoods[] = {
    {"vonNeumann",
     "none, rotate4, rotate4reflect, reflect_horizontal, permute",
     4,
     {CELL_NORTH, CELL_EAST, CELL_SOUTH, CELL_WEST}},
    {"Moore",
     "none, rotate4, rotate8, rotate4reflect, rotate8reflect, reflect_horizontal, permute",
     8,
     {CELL_NORTH, CELL_NORTHEAST, CELL_EAST, CELL_SOUTHEAST, CELL_SOUTH, CELL_SOUTHWEST, CELL_WEST,
      CELL_NORTHWEST}},
    {"hexagonal",
     "none, rotate2, rotate3, rotate6, rotate6reflect, permute",
     6,
     {CELL_NORTH, CELL_EAST, CELL_SOUTHEAST, CELL_SOUTH, CELL_WEST, CELL_NORTHWEST}},
    {"oneDimensional", "none, reflect, permute", 2, {CELL_WEST, CELL_EAST}}};

static const struct {
    const char *name;
    hl_symmetry symmetry;
} symmetries[] = {{"none", {1, 1, false}},           {"permute", {1, 1, true}},
                  {"reflect", {2, 1, false}},        {"reflect_horizontal", {1, 2, false}},
                  {"rotate2", {2, 1, false}},        {"rotate3", {3, 1, false}},
                  {"rotate4", {4, 1, false}},        {"rotate6", {6, 1, false}},
                  {"rotate8", {8, 1, false}},        {"rotate4reflect", {4, 2, false}},
                  {"rotate6reflect", {6, 2, false}}, {"rotate8reflect", {8, 2, false}}};

static bool starts_with_word(const char *text, const char *word) {
    return hl_starts_with(text, word) && strchr(" \t,", text[strlen(word)]);
}

bool hl_find_neighbourhood(hl_section *section, const char *name, const hl_neighbourhood **found) {
    for (size_t index = 0; index < LENGTH_OF(neighbourhoods); index++) {
        if (starts_with_word(name, neighbourhoods[index].name)) {
            *found = &neighbourhoods[index];
            return true;
        }
    }
    return hl_section_fail(section,
                           "the neighborhood '%.60s' is not vonNeumann, Moore, hexagonal or "
                           "oneDimensional; Golly's RuleTableToTree.py emulates others",
                           name);
}

static bool is_offered(const hl_neighbourhood *around, const char *name) {
    for (const char *next = around->symmetries; hl_next_word(&next, ",");
         next += strcspn(next, ","))
        if (starts_with_word(next, name))
            return true;
    return false;
}

bool hl_find_symmetry(hl_section *section, const hl_neighbourhood *around, const char *name,
                      hl_symmetry *found) {
    for (size_t index = 0; index < LENGTH_OF(symmetries); index++) {
        if (starts_with_word(name, symmetries[index].name) &&
            is_offered(around, symmetries[index].name)) {
            *found = symmetries[index].symmetry;
            return true;
        }
    }
    return hl_section_fail(section, "the symmetries '%.60s' are not among those of %s: %s", name,
                           around->name, around->symmetries);
}

static uint32_t bit_of(const hl_neighbourhood *around, uint32_t place) {
    return hl_neighbour_bit(hl_neighbour_offset(around->ring[place], 0),
                            hl_neighbour_offset(around->ring[place], 1));
}

static bool is_variant(const hl_neighbourhood *around, hl_symmetry symmetry, uint32_t variant,
                       uint32_t orientation) {
    uint32_t ring = 0;
    bool agrees = true;
    for (uint32_t place = 0; place < around->size; place++) {
        ring |= bit_of(around, place);
        agrees = agrees && hl_orient_neighbourhood(bit_of(around, place), orientation) ==
                               bit_of(around, hl_varied_place(around, symmetry, variant, place));
    }
    return symmetry.is_permuted ? hl_orient_neighbourhood(ring, orientation) == ring : agrees;
}

uint32_t hl_symmetry_orientations(const hl_neighbourhood *around, hl_symmetry symmetry) {
    uint32_t found = 0;
    for (uint32_t orientation = 0; orientation < ORIENTATIONS; orientation++)
        for (uint32_t variant = 0; variant < symmetry.rotations * symmetry.mirrors; variant++)
            found |= (uint32_t)is_variant(around, symmetry, variant, orientation) << orientation;
    return found;
}
