#include "rules/shapes.h"

#include <string.h>

/* The neighbours form a ring, numbered clockwise from north. For counts up to half of it, each
 * letter has one of its shapes; above that, it names the complement. */
typedef struct ring {
    uint32_t size;
    hl_neighbour cells[8];
    const char *letters[5];
    const char *examples[5][13];
} ring;

static const ring rings[] = {
    {8,
     {CELL_NORTH, CELL_NORTHEAST, CELL_EAST, CELL_SOUTHEAST, CELL_SOUTH, CELL_SOUTHWEST, CELL_WEST,
      CELL_NORTHWEST},
     {".", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"},
     {{""},
      {"1", "0"},
      {"01", "13", "02", "04", "03", "15"},
      {"012", "135", "024", "017", "016", "025", "013", "015", "014", "035"},
      {"0123", "1357", "0246", "0134", "0146", "0136", "0137", "0125", "0124", "0147", "0156",
       "0135", "0145"}}},
    {6,
     {CELL_NORTH, CELL_EAST, CELL_SOUTHEAST, CELL_SOUTH, CELL_WEST, CELL_NORTHWEST},
     {".", ".", "omp", "omp"},
     {{""}, {"0"}, {"01", "02", "03"}, {"012", "013", "024"}}}};

const char *hl_shape_letters(bool is_hexagonal, uint32_t count) {
    const ring *const own = &rings[is_hexagonal];
    return count > own->size ? "." : own->letters[MINIMUM(count, own->size - count)];
}

/* The example, mirrored if `turn` is odd, and then moved so far round the ring. */
static uint32_t neighbours_of(const ring *own, const char *example, uint32_t turn,
                              bool is_negated) {
    const uint32_t mirrored = turn % 2;
    const uint32_t moved = turn / 2 * (own->size == 8 ? 2 : 1);
    uint32_t bits = 0;
    for (uint32_t place = 0; place < own->size; place++) {
        const uint32_t cell =
            own->cells[((mirrored ? own->size - place : place) + moved) % own->size];
        if ((strchr(example, (char)('0' + place)) != NULL) != is_negated)
            bits |= hl_neighbour_bit(hl_neighbour_offset(cell, 0), hl_neighbour_offset(cell, 1));
    }
    return bits;
}

void hl_classify_shapes(bool is_hexagonal, uint8_t shapes[NEIGHBOURHOODS]) {
    const ring *const own = &rings[is_hexagonal];
    for (uint32_t count = 0; count <= own->size; count++) {
        const uint32_t fewer = MINIMUM(count, own->size - count);
        for (uint32_t shape = 0; own->letters[fewer][shape]; shape++)
            for (uint32_t turn = 0; turn < (is_hexagonal ? 12 : ORIENTATIONS); turn++)
                shapes[neighbours_of(own, own->examples[fewer][shape], turn, fewer < count)] =
                    (uint8_t)shape;
    }
}
