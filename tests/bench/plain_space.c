/* The peer in three dimensions: a byte for each cell, and a loop over the box of the live ones.
 *
 *   plain_space FILE SIDE GENERATIONS SURVIVALS BIRTHS
 *
 * The file has a byte for each cell of a cube. The last two have a bit for each count. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct box {
    int64_t least[3], most[3];
} box;

static const box no_box = {{INT32_MAX, INT32_MAX, INT32_MAX}, {0, 0, 0}};

static void enclose(box *live, const int64_t place[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        live->least[axis] = place[axis] < live->least[axis] ? place[axis] : live->least[axis];
        live->most[axis] = place[axis] > live->most[axis] ? place[axis] : live->most[axis];
    }
}

static uint32_t count_around(const uint8_t *cell, int64_t side) {
    uint32_t count = 0;
    for (int64_t dz = -1; dz <= 1; dz++)
        for (int64_t dy = -1; dy <= 1; dy++)
            for (int64_t dx = -1; dx <= 1; dx++)
                count += cell[(dz * side + dy) * side + dx];
    return count - *cell;
}

/* Leaves `cells` empty, and gives the population. */
static int64_t step(uint8_t *cells, uint8_t *next, int64_t side, const uint64_t counts[2],
                    box *live) {
    const box old = *live;
    int64_t population = 0;
    *live = no_box;
    for (int64_t z = old.least[2] - 1; z <= old.most[2] + 1; z++)
        for (int64_t y = old.least[1] - 1; y <= old.most[1] + 1; y++)
            for (int64_t x = old.least[0] - 1; x <= old.most[0] + 1; x++) {
                const int64_t index = (z * side + y) * side + x;
                next[index] = counts[cells[index]] >> count_around(cells + index, side) & 1;
                population += next[index];
                if (next[index])
                    enclose(live, (const int64_t[]){x, y, z});
            }
    for (int64_t z = old.least[2]; z <= old.most[2]; z++)
        for (int64_t y = old.least[1]; y <= old.most[1]; y++)
            memset(cells + (z * side + y) * side + old.least[0], 0,
                   (size_t)(old.most[0] - old.least[0] + 1));
    return population;
}

int main(int count, char **words) {
    FILE *const file = count == 6 ? fopen(words[1], "rb") : NULL;
    if (!file)
        return 2;
    const int64_t soup = strtoll(words[2], NULL, 10);
    const int64_t generations = strtoll(words[3], NULL, 10);
    const uint64_t counts[2] = {strtoull(words[5], NULL, 10), strtoull(words[4], NULL, 10)};
    const int64_t first = generations + 2;
    const int64_t last = first + soup - 1;
    const int64_t side = soup + 2 * first;
    const size_t volume = (size_t)(side * side * side);
    uint8_t *const cells = calloc(2, volume);
    size_t rows = 0;
    for (int64_t z = first; cells && z <= last; z++)
        for (int64_t y = first; y <= last; y++)
            rows += fread(cells + (z * side + y) * side + first, (size_t)soup, 1, file);
    fclose(file);
    box live = {{first, first, first}, {last, last, last}};
    int64_t population = -1;
    for (int64_t done = 0; cells && rows == (size_t)(soup * soup) && done < generations; done++)
        population =
            step(cells + done % 2 * volume, cells + (1 - done % 2) * volume, side, counts, &live);
    printf("%" PRId64 "\n", population);
    free(cells);
    return 0;
}
