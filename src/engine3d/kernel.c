/* Counts are bit-sliced. Each plane of cells gives one count to itself and one to the planes next
 * to it, so a column of rows is advanced in one pass along z. */
#include "engine3d/kernel.h"

#include <string.h>

enum { SIDE = 2 * BRICK_SIDE, RIM = BRICK_SIDE / 2, LANES = 4, TOTAL_BITS = 5 };

typedef uint32_t lanes __attribute__((vector_size(LANES * sizeof(uint32_t))));

#define INLINE static inline __attribute__((always_inline))

/* Row y is at index y + LANES, between margins that stay empty. */
typedef struct block {
    uint32_t rows[SIDE][SIDE + 2 * LANES];
} block;

typedef struct count {
    lanes bit[4];
} count;

/* A total at which a cell lives. */
typedef struct term {
    lanes flips[TOTAL_BITS]; /* all ones where the total has a zero */
    lanes if_dead, difference;
} term;

typedef struct terms {
    term items[MOST_NEIGHBOURS + 2];
    uint32_t count;
} terms;

INLINE lanes spread(uint32_t bit) {
    return (lanes){0} - (bit & 1);
}

/* Where all 26 are neighbours, the total includes the cell itself. */
static void list_terms(const hl_space_rule *rule, terms *list) {
    const uint32_t survivals = rule->survivals << (rule->touch == TOUCH_ANY);
    list->count = 0;
    for (uint32_t left = survivals | rule->births; left; left &= left - 1) {
        const uint32_t total = (uint32_t)__builtin_ctz(left);
        term *const next = &list->items[list->count++];
        for (uint32_t bit = 0; bit < TOTAL_BITS; bit++)
            next->flips[bit] = spread(~total >> bit);
        next->if_dead = spread(rule->births >> total);
        next->difference = spread((rule->births ^ survivals) >> total);
    }
}

INLINE lanes load(const uint32_t *rows) {
    lanes loaded;
    memcpy(&loaded, rows, sizeof loaded);
    return loaded;
}

INLINE bool has_any(lanes cells) {
    uint64_t halves[2];
    memcpy(halves, &cells, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

INLINE count add_three(lanes first, lanes second, lanes third) {
    const lanes odd = first ^ second;
    return (count){{odd ^ third, (first & second) | (odd & third)}};
}

INLINE count add_four(lanes first, lanes second, lanes third, lanes fourth) {
    const count three = add_three(first, second, third);
    const lanes carry = three.bit[0] & fourth;
    return (count){{three.bit[0] ^ fourth, three.bit[1] ^ carry, three.bit[1] & carry}};
}

INLINE count add_nine(lanes above, lanes own, lanes below) {
    const count column = add_three(above, own, below);
    const count ones = add_three(column.bit[0] << 1, column.bit[0], column.bit[0] >> 1);
    const count twos = add_three(column.bit[1] << 1, column.bit[1], column.bit[1] >> 1);
    const lanes carry = ones.bit[1] & twos.bit[0];
    return (count){
        {ones.bit[0], ones.bit[1] ^ twos.bit[0], twos.bit[1] ^ carry, twos.bit[1] & carry}};
}

INLINE count count_in_plane(hl_touch touch, const uint32_t *rows, bool is_own) {
    const lanes above = load(rows - 1);
    const lanes own = load(rows);
    const lanes below = load(rows + 1);
    if (touch == TOUCH_ANY)
        return add_nine(above, own, below);
    /* Along so many axes of this plane, a neighbour lies beside the cell. */
    switch (touch - !is_own) {
    case 0:
        return (count){{own}};
    case 1:
        return add_four(above, below, own << 1, own >> 1);
    case 2:
        return add_four(above << 1, above >> 1, below << 1, below >> 1);
    default:
        return (count){0};
    }
}

INLINE lanes decide(const terms *list, lanes cells, count before, count own, count after) {
    const count ones = add_three(before.bit[0], own.bit[0], after.bit[0]);
    const count twos = add_three(before.bit[1], own.bit[1], after.bit[1]);
    const count fours = add_three(before.bit[2], own.bit[2], after.bit[2]);
    const count eights = add_three(before.bit[3], own.bit[3], after.bit[3]);
    const count second = add_three(twos.bit[0], ones.bit[1], (lanes){0});
    const count third = add_three(fours.bit[0], twos.bit[1], second.bit[1]);
    const count fourth = add_three(eights.bit[0], fours.bit[1], third.bit[1]);
    const lanes fifth = eights.bit[1] | fourth.bit[1];
    lanes next = {0};
    for (const term *at = list->items; at < list->items + list->count; at++)
        next |= (ones.bit[0] ^ at->flips[0]) & (second.bit[0] ^ at->flips[1]) &
                (third.bit[0] ^ at->flips[2]) & (fourth.bit[0] ^ at->flips[3]) &
                (fifth ^ at->flips[4]) & (at->if_dead ^ (at->difference & cells));
    return next;
}

/* Unlike other neighbours, these differ between the plane before and the plane after. */
INLINE lanes decide_hexahedral(const terms *list, const block *cells, uint32_t y, uint32_t z) {
    const uint32_t *const before = &cells->rows[z - 1][y];
    const uint32_t *const own = &cells->rows[z][y];
    const uint32_t *const after = &cells->rows[z + 1][y];
    const count first = add_three(load(own) << 1, load(own - 1), load(own - 1) >> 1);
    const count second = add_three(load(own) >> 1, load(own + 1), load(own + 1) << 1);
    const count twos = add_three(first.bit[1], second.bit[1], first.bit[0] & second.bit[0]);
    return decide(list, load(own), add_three(load(before), load(before) >> 1, load(before + 1)),
                  (count){{first.bit[0] ^ second.bit[0], twos.bit[0], twos.bit[1]}},
                  add_three(load(after), load(after) << 1, load(after - 1)));
}

/* Computes the planes and rows from `first` up to SIDE - first. Returns whether any cell lives. */
INLINE bool step(hl_touch touch, const terms *list, const block *from, block *to, uint32_t first) {
    lanes all = {0};
    for (uint32_t y = first + LANES; y < SIDE - first + LANES; y += LANES) {
        count before = {0};
        count own = {0};
        uint32_t occupied = 0; /* a bit for each of the latest planes */
        for (uint32_t z = first - 1; z <= SIDE - first; z++) {
            const uint32_t *const rows = &from->rows[z][y];
            occupied = (occupied << 1 & 7) | has_any(load(rows - 1) | load(rows + 1));
            lanes next = {0};
            if (occupied && touch == TOUCH_HEXAHEDRAL) {
                next = z > first ? decide_hexahedral(list, from, y, z - 1) : next;
            } else if (occupied) {
                const count after = count_in_plane(touch, rows, false);
                if (z > first) {
                    const uint32_t *const middle = &from->rows[z - 1][y];
                    next = decide(list, load(middle), before,
                                  touch == TOUCH_ANY ? own : count_in_plane(touch, middle, true),
                                  after);
                }
                before = own;
                own = after;
            }
            if (z > first)
                memcpy(&to->rows[z - 1][y], &next, sizeof next);
            all |= next;
        }
    }
    return has_any(all);
}

static void lay_out(const hl_brick *const parts[8], block *cells) {
    for (size_t z = 0; z < SIDE; z++) {
        for (size_t half = 0; half < 2; half++) {
            const hl_brick *const *const pair = parts + z / BRICK_SIDE * 4 + half * 2;
            const uint16_t *restrict const left = pair[0]->rows[z % BRICK_SIDE];
            const uint16_t *restrict const right = pair[1]->rows[z % BRICK_SIDE];
            uint32_t *restrict const rows = &cells->rows[z][LANES + half * BRICK_SIDE];
            for (size_t y = 0; y < BRICK_SIDE; y++)
                rows[y] = left[y] | (uint32_t)right[y] << BRICK_SIDE;
        }
    }
}

void hl_advance_bricks(const hl_space_rule *rule, const hl_brick *const parts[8],
                       uint32_t generations, hl_brick *centre) {
    block blocks[2] = {0};
    terms list;
    list_terms(rule, &list);
    lay_out(parts, &blocks[0]);
    for (uint32_t done = 0; done < generations; done++) {
        const block *const from = &blocks[done % 2];
        block *const to = &blocks[1 - done % 2];
        const uint32_t first = RIM + 1 + done - generations;
        if (!(rule->touch == TOUCH_ANY ? step(TOUCH_ANY, &list, from, to, first)
                                       : step(rule->touch, &list, from, to, first))) {
            *centre = (hl_brick){0};
            return;
        }
    }
    for (size_t z = 0; z < BRICK_SIDE; z++)
        for (size_t y = 0; y < BRICK_SIDE; y++)
            centre->rows[z][y] =
                (uint16_t)(blocks[generations % 2].rows[RIM + z][LANES + RIM + y] >> RIM);
}
