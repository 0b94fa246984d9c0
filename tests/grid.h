/* The plain reference: a rectangle of cells, one byte each, with dead cells all around. */
#ifndef HASHLIFE_TESTS_GRID_H
#define HASHLIFE_TESTS_GRID_H

#include "support.h"

typedef struct grid {
    int32_t left, top, width, height;
    uint8_t *cells;
} grid;

grid grid_new(int32_t left, int32_t top, int32_t width, int32_t height);
void grid_free(grid *cells);

/* The cell must be inside. */
uint8_t *grid_cell(const grid *cells, int32_t x, int32_t y);

uint8_t grid_state(const grid *cells, int32_t x, int32_t y);

/* Random in size, place and density, with states below `states`. */
grid grid_soup(uint64_t *random, int32_t largest_side, int32_t states);

/* Shrinks the rectangle to the live cells. */
void grid_trim(grid *cells);

/* One generation of B3/S23, cell by cell. */
void grid_step_life(grid *cells);

/* Through RLE text that the library's writer has no part in. */
hashlife_pattern *grid_to_pattern(hashlife_universe *universe, const grid *cells, const char *rule,
                                  uint64_t generation);

/* Compares every cell, the population and the bounds. */
void assert_pattern_is(hashlife_pattern *pattern, grid *expected);

/* Two streams of gliders along a diagonal, `offset` columns apart, that go opposite ways. */
grid opposing_streams(uint64_t *random, int32_t length, int32_t offset, bool mirrored);

#endif
