#include "automaton.h"

static void append(automaton *rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rule->name + strlen(rule->name), sizeof rule->name - strlen(rule->name), format,
              arguments);
    va_end(arguments);
}

static void set_counts(automaton *rule, uint32_t birth, uint32_t survival, uint32_t neighbours) {
    for (uint32_t cells = 0; cells < 512; cells++)
        rule->table[cells] =
            (cells & 16 ? survival : birth) >> __builtin_popcount(cells & neighbours) & 1;
}

static void choose_counts(uint64_t *random, automaton *rule, uint32_t neighbours) {
    const uint32_t possible = (2U << __builtin_popcount(neighbours)) - 1;
    const uint32_t sides[] = {((uint32_t)random_bits(random) & possible & ~1U) |
                                  (rule->kind == KIND_B0),
                              (uint32_t)random_bits(random) & possible};
    set_counts(rule, sides[0], sides[1], neighbours);
    for (uint32_t side = 0; side < 2; side++) {
        append(rule, side ? "/S" : "B");
        for (uint32_t count = 0; count <= 8; count++)
            if (sides[side] >> count & 1)
                append(rule, "%u", count);
    }
}

/* The letters' meanings come from the library; test_rule.c and the comparison with Golly check
 * those. */
static void choose_letters(uint64_t *random, automaton *rule) {
    static const char *const letters[] = {"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};
    for (uint32_t side = 0; side < 2; side++) {
        append(rule, side ? "/S" : "B");
        for (uint32_t count = 1; count < 8; count++) {
            if (random_bits(random) % 3 == 0)
                continue;
            append(rule, random_bits(random) % 2 ? "%u-" : "%u", count);
            for (const char *letter = letters[MINIMUM(count, 8 - count)]; *letter; letter++)
                if (random_bits(random) % 2)
                    append(rule, "%c", *letter);
        }
    }
    hl_context context = {0};
    hl_rule parsed;
    assert_true(hl_rule_parse(&context, rule->name, &parsed));
    memcpy(rule->table, parsed.alive_next, sizeof rule->table);
}

static void choose_map(uint64_t *random, automaton *rule) {
    append(rule, "MAP");
    for (uint32_t first = 0; first < 512; first += 6) {
        const uint32_t six = (uint32_t)random_bits(random) % 64;
        for (uint32_t bit = 0; bit < 6 && first + bit < 512; bit++)
            rule->table[first + bit] = six >> (5 - bit) & 1;
        append(rule, "%c", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[six]);
    }
}

automaton random_automaton(uint64_t *random, rule_kind kind) {
    enum { MOORE = 0757, HEXAGONAL = 0653, VON_NEUMANN = 0252 };
    automaton rule = {.kind = kind, .states = 2};
    if (kind == KIND_LIFE || kind == KIND_IMMIGRATION || kind == KIND_QUAD_LIFE) {
        set_counts(&rule, 1U << 3, 1U << 2 | 1U << 3, MOORE);
        rule.states = kind == KIND_LIFE ? 2 : kind == KIND_IMMIGRATION ? 3 : 5;
        append(&rule, kind == KIND_LIFE ? "B3/S23" : rule.states == 3 ? "Immigration" : "QuadLife");
    } else if (kind == KIND_VON_NEUMANN || kind == KIND_HEXAGONAL) {
        choose_counts(random, &rule, kind == KIND_HEXAGONAL ? HEXAGONAL : VON_NEUMANN);
        append(&rule, kind == KIND_HEXAGONAL ? "H" : "V");
    } else if (kind == KIND_ISOTROPIC ||
               (kind == KIND_GENERATIONS && random_bits(random) % 3 == 0)) {
        choose_letters(random, &rule);
    } else if (kind == KIND_MAP) {
        choose_map(random, &rule);
    } else if (kind == KIND_WOLFRAM) {
        const int32_t number = 2 * random_between(random, 0, 127);
        for (uint32_t cells = 0; cells < 512; cells++)
            rule.table[cells] = cells & 16 || number >> (cells >> 6) & 1;
        append(&rule, "W%d", number);
    } else {
        choose_counts(random, &rule, MOORE);
    }
    if (kind == KIND_GENERATIONS) {
        rule.states = random_between(random, 3, 4 << random_between(random, 0, 6));
        append(&rule, "/%d", rule.states);
    }
    return rule;
}

void bound_automaton(uint64_t *random, automaton *rule, char surface, int32_t largest) {
    rule->surface = surface;
    rule->width = random_between(random, 2, largest);
    rule->height = surface == 'S' ? rule->width : random_between(random, 2, largest);
    const int32_t variant = random_between(random, 0, 5);
    int32_t *const side = variant % 2 ? &rule->width : &rule->height;
    int32_t *const shift = variant % 2 ? &rule->shift_x : &rule->shift_y;
    rule->twists_x = variant % 2;
    if (variant < 2 && strchr("PT", surface))
        *side = 0;
    else if (variant < 4 && surface == 'T')
        *shift = random_between(random, 1 - *side, *side - 1);
    else if (variant < 4 && surface == 'K')
        *shift = 1 - *side % 2;
    append(rule, ":%c%d%s", surface, rule->width, surface == 'K' && rule->twists_x ? "*" : "");
    if (rule->shift_x)
        append(rule, "%+d", rule->shift_x);
    append(rule, ",%d%s", rule->height, surface == 'K' && !rule->twists_x ? "*" : "");
    if (rule->shift_y)
        append(rule, "%+d", rule->shift_y);
}

grid automaton_soup(uint64_t *random, const automaton *rule, int32_t largest_side) {
    grid soup = grid_soup(random, largest_side, rule->states);
    if (rule->width) {
        soup.width = MINIMUM(soup.width, rule->width);
        soup.left = random_between(random, 0, rule->width - soup.width) - rule->width / 2;
    }
    if (rule->height) {
        soup.height = MINIMUM(soup.height, rule->height);
        soup.top = random_between(random, 0, rule->height - soup.height) - rule->height / 2;
    }
    return soup;
}

typedef struct point {
    int32_t x, y;
} point;

/* -1, 0 or 1: before, within or past a side, which is unbounded if it is 0. */
static int32_t beyond(int32_t place, int32_t side) {
    return side == 0 ? 0 : (place >= side) - (place < 0);
}

static point across_sphere(point cell, int32_t side) {
    return beyond(cell.y, side) ? (point){cell.y < 0 ? 0 : side - 1, cell.x}
                                : (point){cell.y, cell.x < 0 ? 0 : side - 1};
}

/* From the grid's top-left cell: where a cell just outside really is. */
static point across_edges(const automaton *rule, point cell) {
    const int32_t w = rule->width;
    const int32_t h = rule->height;
    const bool is_corner = beyond(cell.x, w) && beyond(cell.y, h);
    if (is_corner && strchr("CS", rule->surface))
        return (point){cell.x < 0 ? 0 : w - 1, cell.y < 0 ? 0 : h - 1};
    const bool flips_x = rule->surface == 'C' || (rule->surface == 'K' && rule->twists_x);
    const bool flips_y = rule->surface == 'C' || (rule->surface == 'K' && !rule->twists_x);
    for (;;) {
        const int32_t down = beyond(cell.y, h);
        const int32_t right = beyond(cell.x, w);
        if (!down && !right)
            return cell;
        if (rule->surface == 'S')
            cell = across_sphere(cell, w);
        else if (down)
            cell = (point){flips_x ? w - 1 - rule->shift_x - cell.x : cell.x + down * rule->shift_x,
                           cell.y - down * h};
        else
            cell = (point){cell.x - right * w, flips_y ? h - 1 - rule->shift_y - cell.y
                                                       : cell.y + right * rule->shift_y};
    }
}

static uint8_t state_at(const automaton *rule, const grid *cells, int32_t x, int32_t y) {
    if (!rule->surface || rule->surface == 'P')
        return grid_state(cells, x, y);
    const point inside = across_edges(rule, (point){x + rule->width / 2, y + rule->height / 2});
    return grid_state(cells, inside.x - rule->width / 2, inside.y - rule->height / 2);
}

/* What the cells of `area` see: its rectangle, and one more cell on every side. */
static grid with_border(const automaton *rule, const grid *cells, const grid *area) {
    const grid seen = grid_new(area->left - 1, area->top - 1, area->width + 2, area->height + 2);
    for (int32_t y = seen.top; y < seen.top + seen.height; y++)
        for (int32_t x = seen.left; x < seen.left + seen.width; x++)
            *grid_cell(&seen, x, y) = state_at(rule, cells, x, y);
    return seen;
}

/* Two parents of one colour pass it on; three different ones give the fourth. */
static uint8_t newborn_colour(const uint8_t around[9]) {
    uint32_t parents[5] = {0};
    for (uint32_t index = 0; index < 9; index++)
        parents[around[index]]++;
    uint8_t missing = 0;
    for (uint8_t colour = 1; colour <= 4; colour++) {
        if (parents[colour] >= 2)
            return colour;
        missing = parents[colour] ? missing : colour;
    }
    return missing;
}

static bool background(const automaton *rule, uint64_t generation) {
    return rule->table[0] && (rule->table[511] || generation % 2);
}

static uint8_t next_state(const automaton *rule, const uint8_t around[9], uint64_t generation) {
    const bool ages = rule->kind == KIND_GENERATIONS;
    uint32_t cells = 0;
    for (uint32_t index = 0; index < 9; index++)
        cells = cells << 1 | (ages ? around[index] == 1 : around[index] != 0);
    if (background(rule, generation))
        cells ^= 0777;
    const bool lives = rule->table[cells] != background(rule, generation + 1);
    const uint8_t own = around[4];
    if (ages)
        return own <= 1 && lives ? 1 : (uint8_t)(own ? (own + 1) % rule->states : 0);
    if (rule->states > 2 && lives)
        return own ? own : newborn_colour(around);
    return lives;
}

void automaton_step(const automaton *rule, grid *cells, uint64_t generation) {
    grid next = grid_new(rule->width ? -(rule->width / 2) : cells->left - 1,
                         rule->height ? -(rule->height / 2) : cells->top - 1,
                         rule->width ? rule->width : cells->width + 2,
                         rule->height ? rule->height : cells->height + 2);
    grid seen = with_border(rule, cells, &next);
    for (int32_t y = next.top; y < next.top + next.height; y++) {
        for (int32_t x = next.left; x < next.left + next.width; x++) {
            const uint8_t *const corner = grid_cell(&seen, x - 1, y - 1);
            uint8_t around[9];
            for (size_t row = 0; row < 3; row++)
                memcpy(around + 3 * row, corner + row * (size_t)seen.width, 3);
            *grid_cell(&next, x, y) = next_state(rule, around, generation);
        }
    }
    grid_free(&seen);
    grid_trim(&next);
    grid_free(cells);
    *cells = next;
}
