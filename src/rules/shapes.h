/* The letters that name the shapes of a count of neighbours: Hensel's, and the hexagonal ones. */
#ifndef HASHLIFE_RULES_SHAPES_H
#define HASHLIFE_RULES_SHAPES_H

#include "rules/rule.h"

/* For each shape of the count, in order. A count with one shape has ".". */
const char *hl_shape_letters(bool is_hexagonal, uint32_t count);

/* Gives each set of neighbours the index of its letter. */
void hl_classify_shapes(bool is_hexagonal, uint8_t shapes[NEIGHBOURHOODS]);

#endif
