#include "proof/check/squares.h"

square *hl_plain_in_corner(world *space, square *corner, uint32_t level) {
    while (corner && corner->level < level)
        corner = hl_plain_join(space, corner, NULL, NULL, NULL);
    return corner;
}

square *hl_plain_crop(world *space, square *whole, int64_t width, int64_t height) {
    if (!whole || width <= 0 || height <= 0)
        return NULL;
    const int64_t half = (INT64_C(1) << whole->level) / 2;
    if (whole->level == 0 || MINIMUM(width, height) >= 2 * half)
        return whole;
    square *parts[4];
    for (uint32_t part = 0; part < 4; part++)
        parts[part] = hl_plain_crop(space, whole->part[part], width - part % 2 * half,
                                    height - part / 2 * half);
    return hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]);
}

/* Gives the square's place among the counts, of which the first two are 0 and 1. */
static uint32_t count_cells(world *space, square *whole, hl_numbers *counts) {
    if (!whole || whole->level == 0)
        return whole && (whole->state == 1 || !hl_rule_hides_walls(&space->rule));
    if (whole->stamp != space->stamp) {
        uint32_t places[4];
        for (uint32_t part = 0; part < 4; part++)
            places[part] = count_cells(space, whole->part[part], counts);
        whole->stamp = space->stamp;
        whole->index = hl_numbers_resize(space->context, counts, counts->count + 1)
                           ? (uint32_t)counts->count - 1
                           : 0;
        for (uint32_t part = 0; whole->index && part < 4; part++)
            mpz_add(counts->items[whole->index], counts->items[whole->index],
                    counts->items[places[part]]);
    }
    return whole->index;
}

void hl_plain_population(world *space, square *whole, mpz_t population) {
    hl_numbers counts = {0};
    space->stamp++;
    if (hl_numbers_resize(space->context, &counts, 2)) {
        mpz_set_ui(counts.items[1], 1);
        const uint32_t place = count_cells(space, whole, &counts);
        mpz_set(population, counts.items[place]);
    }
    hl_numbers_resize(space->context, &counts, 0);
}

bool hl_plain_equal(world *space, square *first, square *second) {
    const uint32_t level = MAXIMUM(hl_plain_level(first), hl_plain_level(second));
    return hl_plain_pad(space, first, level) == hl_plain_pad(space, second, level);
}

/* The square one level down whose top-left cell is at (x, y), each less than half the side. */
static square *cut(world *space, square *whole, const mpz_t x, const mpz_t y) {
    if (!whole || whole->level == 1)
        return hl_plain_part(whole, 0);
    if (whole->stamp != space->stamp) {
        const uint32_t left = (uint32_t)mpz_tstbit(x, whole->level - 2U);
        const uint32_t top = (uint32_t)mpz_tstbit(y, whole->level - 2U);
        square *parts[4];
        for (uint32_t part = 0; part < 4; part++)
            parts[part] =
                cut(space, hl_plain_inner(space, whole, left + part % 2, top + part / 2), x, y);
        whole->memo = hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]);
        whole->stamp = space->stamp;
    }
    return whole->memo;
}

square *hl_plain_move(world *space, square *whole, const mpz_t x, const mpz_t y) {
    const uint32_t reach = (uint32_t)MAXIMUM(mpz_sizeinbase(x, 2), mpz_sizeinbase(y, 2));
    const uint32_t level = MAXIMUM(hl_plain_level(whole), reach + 1) + 1;
    LOCAL_NUMBER(left);
    LOCAL_NUMBER(top);
    mpz_setbit(left, level - 1);
    mpz_sub(top, left, y);
    mpz_sub(left, left, x);
    space->stamp++;
    return cut(space, hl_plain_pad(space, whole, level + 1), left, top);
}

square *hl_plain_place(world *space, square *tile, const mpz_t x, const mpz_t y) {
    return hl_plain_move(space, hl_plain_join(space, NULL, NULL, NULL, tile), x, y);
}

static square *unite(world *space, square *first, square *second) {
    if (!first || !second || first->level == 0 || hl_failed(space->context) ||
        !hl_add_work(space->context, 1))
        return first ? first : second;
    square *parts[4];
    for (uint32_t part = 0; part < 4; part++)
        parts[part] = unite(space, first->part[part], second->part[part]);
    return hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]);
}

square *hl_plain_unite(world *space, square *first, square *second) {
    const uint32_t level = MAXIMUM(hl_plain_level(first), hl_plain_level(second));
    return unite(space, hl_plain_pad(space, first, level), hl_plain_pad(space, second, level));
}

/* Appends the distinct parts on one side of the squares from `first` to `last`. */
static void add_side(world *space, square_list *found, size_t first, size_t last, uint32_t axis,
                     bool far_side) {
    for (size_t index = first; index < last; index++) {
        for (uint32_t part = 0; part < 4; part++) {
            square *const child = found->items[index]->part[part];
            if (child && (part >> axis & 1) == far_side && child->stamp != space->stamp &&
                ARRAY_PUSH(space->context, found, child))
                child->stamp = space->stamp;
        }
    }
}

/* Level by level, follows the squares of the outermost column or row that has any. */
void hl_plain_edge(world *space, square *whole, uint32_t axis, bool greatest, mpz_t edge) {
    square_list found = {0};
    space->stamp++;
    mpz_set_si(edge, -1);
    size_t first = 0;
    for (uint32_t level = whole && ARRAY_PUSH(space->context, &found, whole) ? whole->level : 0;
         level > 0; level--) {
        const size_t last = found.count;
        add_side(space, &found, first, last, axis, greatest);
        const bool far_side = (found.count > last) == greatest;
        if (found.count == last)
            add_side(space, &found, first, last, axis, !greatest);
        mpz_mul_2exp(edge, edge, level < whole->level);
        mpz_add_ui(edge, edge, far_side);
        first = last;
    }
    ARRAY_FREE(space->context, &found);
}
