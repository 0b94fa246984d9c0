#include "grid.h"

#include <inttypes.h>

grid grid_new(int32_t left, int32_t top, int32_t width, int32_t height) {
    uint8_t *const cells = calloc((size_t)width * (size_t)height + 1, 1);
    if (!cells)
        abort();
    return (grid){left, top, width, height, cells};
}

void grid_free(grid *cells) {
    free(cells->cells);
}

static bool is_inside(const grid *cells, int64_t x, int64_t y) {
    return x >= cells->left && x < cells->left + cells->width && y >= cells->top &&
           y < cells->top + cells->height;
}

uint8_t *grid_cell(const grid *cells, int32_t x, int32_t y) {
    return &cells->cells[(y - cells->top) * cells->width + x - cells->left];
}

uint8_t grid_state(const grid *cells, int32_t x, int32_t y) {
    return is_inside(cells, x, y) ? *grid_cell(cells, x, y) : 0;
}

grid grid_soup(uint64_t *random, int32_t largest_side, int32_t states) {
    const int32_t left = random_between(random, -150, 100);
    const int32_t top = random_between(random, -150, 100);
    const int32_t width = random_between(random, 1, largest_side);
    const int32_t height = random_between(random, 1, largest_side);
    const int32_t percent = random_between(random, 15, 60);
    const grid soup = grid_new(left, top, width, height);
    for (int32_t index = 0; index < width * height; index++)
        if (random_between(random, 1, 100) <= percent)
            soup.cells[index] =
                (uint8_t)(random_bits(random) % 2 ? 1 : random_between(random, 1, states - 1));
    return soup;
}

void grid_trim(grid *cells) {
    int32_t left = INT32_MAX;
    int32_t top = INT32_MAX;
    int32_t right = INT32_MIN;
    int32_t bottom = INT32_MIN;
    for (int32_t y = cells->top; y < cells->top + cells->height; y++) {
        for (int32_t x = cells->left; x < cells->left + cells->width; x++) {
            if (!*grid_cell(cells, x, y))
                continue;
            left = MINIMUM(left, x);
            right = MAXIMUM(right, x);
            top = MINIMUM(top, y);
            bottom = y;
        }
    }
    const grid trimmed = left > right ? grid_new(0, 0, 0, 0)
                                      : grid_new(left, top, right - left + 1, bottom - top + 1);
    for (int32_t y = top; y <= bottom; y++)
        memcpy(grid_cell(&trimmed, left, y), grid_cell(cells, left, y), (size_t)trimmed.width);
    uint8_t *const old = cells->cells;
    cells->cells = NULL;
    free(old);
    memcpy(cells, &trimmed, sizeof trimmed);
}

void grid_step_life(grid *cells) {
    grid next = grid_new(cells->left - 1, cells->top - 1, cells->width + 2, cells->height + 2);
    for (int32_t y = next.top; y < next.top + next.height; y++) {
        for (int32_t x = next.left; x < next.left + next.width; x++) {
            int32_t neighbours = 0;
            for (int32_t around = 0; around < 9; around++)
                if (around != 4)
                    neighbours += grid_state(cells, x + around % 3 - 1, y + around / 3 - 1);
            *grid_cell(&next, x, y) =
                neighbours == 3 || (neighbours == 2 && grid_state(cells, x, y));
        }
    }
    grid_free(cells);
    *cells = next;
    grid_trim(cells);
}

hashlife_pattern *grid_to_pattern(hashlife_universe *universe, const grid *cells, const char *rule,
                                  uint64_t generation) {
    char *text = NULL;
    size_t size = 0;
    FILE *const stream = open_memstream(&text, &size);
    fprintf(stream, "#CXRLE Pos=%d,%d Gen=%" PRIu64 "\nx = %d, y = %d, rule = %s\n", cells->left,
            cells->top, generation, cells->width, cells->height, rule);
    for (int32_t index = 0; index < cells->width * cells->height; index++) {
        const int32_t state = cells->cells[index];
        if (state > 24)
            fputc('o' + (state - 1) / 24, stream);
        fputc(state ? 'A' + (state - 1) % 24 : '.', stream);
        if ((index + 1) % cells->width == 0)
            fputs("$\n", stream);
    }
    fputs("!\n", stream);
    fclose(stream);
    hashlife_pattern *const pattern = parse(universe, text);
    free(text);
    return pattern;
}

static bool paint_run(int64_t x, int64_t y, int64_t length, uint32_t state, void *data) {
    const grid *const cells = data;
    if (!is_inside(cells, x, y) || !is_inside(cells, x + length - 1, y))
        return false;
    memset(grid_cell(cells, (int32_t)x, (int32_t)y), (int)state, (size_t)length);
    return true;
}

void assert_pattern_is(hashlife_pattern *pattern, grid *expected) {
    grid_trim(expected);
    const size_t area = (size_t)expected->width * (size_t)expected->height;
    size_t live = 0;
    for (size_t index = 0; index < area; index++)
        live += expected->cells[index] != 0;
    grid actual = grid_new(expected->left, expected->top, expected->width, expected->height);
    if (hashlife_list_cells(pattern, paint_run, &actual) != HASHLIFE_OK ||
        memcmp(actual.cells, expected->cells, area) != 0)
        fail_msg("wrong cells in %s at generation %s", hashlife_rule(pattern),
                 hashlife_generation(pattern));
    grid_free(&actual);
    char text[128];
    snprintf(text, sizeof text, "%zu", live);
    assert_string_equal(population(pattern), text);
    snprintf(text, sizeof text, "%d %d %d %d", expected->left, expected->top, expected->width,
             expected->height);
    assert_bounds(pattern, live ? text : "empty");
}

grid opposing_streams(uint64_t *random, int32_t length, int32_t offset, bool mirrored) {
    static const int32_t glider[5][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    grid cells = grid_new(random_between(random, -length, 0), random_between(random, -length, 0),
                          length + 140, length + 4);
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t place = random_between(random, 0, 30); place < length;
             place += random_between(random, 7, 40)) {
            for (size_t cell = 0; cell < 5; cell++) {
                const int32_t x = place + (side ? offset + 2 - glider[cell][0] : glider[cell][0]);
                const int32_t y = place + (side ? 2 - glider[cell][1] : glider[cell][1]);
                *grid_cell(&cells, cells.left + (mirrored ? cells.width - 1 - x : x),
                           cells.top + y) = 1;
            }
        }
    }
    return cells;
}
