/* Slow growth that tends to infinity, as a game. In each round one player names a digit, and the
 * other picks among the blocks that it leads to. Blocks overlap, so a pick can follow what moves.
 *
 * From a *lasting* block, the picker can stay on live ones for ever. From a *rich* one, the picker
 * can force two picks that do not overlap: one rich, and one lasting. So each few digits give one
 * more live block. */
#include "proof/check/digits.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PAIRS = 1 << 20 };

/* Two picks that overlap or coincide, with the place of the second from the first. */
enum { RICH, LASTING, ACROSS, DOWN, PAIR_WORDS };

typedef struct game {
    hl_context *context;
    const hl_digits *digits;
    uint32_t blocks;
    bool *is_lasting, *is_rich;
    hl_lists pairs;       /* the first have each block twice */
    ARRAY(bool) can_part; /* by pair */
} game;

static const hl_spot *first_met(const game *work, uint32_t block, uint32_t digit) {
    const size_t index = (size_t)block * work->digits->base + digit;
    return work->digits->met.items + (index ? work->digits->met_ends.items[index - 1] : 0);
}

static bool can_pick(const game *work, uint32_t block, uint32_t digit, const bool *marks) {
    for (const hl_spot *spot = first_met(work, block, digit);
         spot < first_met(work, block, digit + 1); spot++)
        if (marks[spot->number])
            return true;
    return false;
}

/* Lowers or raises marks to whether each digit allows a marked pick, until none changes. */
static void spread(const game *work, bool *marks, bool raises) {
    for (bool changed = true;
         changed && hl_add_work(work->context, (uint64_t)work->blocks * work->digits->base / 16);) {
        changed = false;
        for (uint32_t block = 0; block < work->blocks; block++) {
            bool holds = marks[block] != raises;
            for (uint32_t digit = 0; holds && digit < work->digits->base; digit++)
                holds = can_pick(work, block, digit, marks);
            changed |= marks[block] != raises && holds == raises;
            marks[block] = raises ? marks[block] || holds : holds;
        }
    }
}

static bool is_known_to_part(game *work, const uint32_t pair[PAIR_WORDS]) {
    uint32_t number = 0;
    return abs((int32_t)pair[ACROSS]) > 1 || abs((int32_t)pair[DOWN]) > 1 ||
           (work->can_part.count < MOST_PAIRS &&
            hl_lists_add(work->context, &work->pairs, pair, PAIR_WORDS, &number) &&
            (number < work->can_part.count || ARRAY_PUSH(work->context, &work->can_part, false)) &&
            work->can_part.items[number]);
}

static bool can_part_after(game *work, const uint32_t pair[PAIR_WORDS], uint32_t digit) {
    const uint32_t base = work->digits->base;
    for (const hl_spot *one = first_met(work, pair[RICH], digit);
         one < first_met(work, pair[RICH], digit + 1); one++) {
        for (const hl_spot *other = first_met(work, pair[LASTING], digit);
             work->is_rich[one->number] && other < first_met(work, pair[LASTING], digit + 1);
             other++) {
            const uint32_t next[PAIR_WORDS] = {one->number, other->number,
                                               base * pair[ACROSS] + other->x - one->x,
                                               base * pair[DOWN] + other->y - one->y};
            if (work->is_lasting[other->number] && is_known_to_part(work, next))
                return true;
        }
    }
    return false;
}

/* Unmarks the rich blocks whose picks cannot be parted. Tells whether there were any. */
static bool thin_out(game *work) {
    memset(work->can_part.items, 0, work->can_part.count * sizeof(bool));
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t number = 0; number < work->can_part.count; number++) {
            uint32_t pair[PAIR_WORDS];
            memcpy(pair, hl_list_at(&work->pairs, number), sizeof pair);
            bool parts = !work->can_part.items[number] && work->is_rich[pair[RICH]];
            for (uint32_t digit = 0; parts && digit < work->digits->base; digit++)
                parts = hl_add_work(work->context, 1) && can_part_after(work, pair, digit);
            work->can_part.items[number] |= parts;
            changed |= parts;
        }
    }
    const bool has_thinned =
        memcmp(work->is_rich, work->can_part.items, work->blocks * sizeof(bool)) != 0;
    memcpy(work->is_rich, work->can_part.items, work->blocks * sizeof(bool));
    return has_thinned;
}

/* Whether every step from 1 on leads to a marked block. */
static bool is_always_reached(const game *work, bool *marks) {
    const hl_digits *const digits = work->digits;
    spread(work, marks, true);
    for (size_t level = 0; level < digits->starts.count; level++) {
        for (uint32_t digit = 1; digit < digits->base; digit++) {
            uint32_t corner = 0;
            while (corner < 4 &&
                   !can_pick(work, digits->starts.items[level] + corner, digit, marks))
                corner++;
            if (corner == 4)
                return false;
        }
    }
    return true;
}

bool hl_derive_rising(hl_context *context, const hl_digits *digits, hl_claim *claim) {
    claim->tends_to_infinity = claim->lower_exponent > 0;
    if (!claim->is_unbounded || claim->upper_exponent != 0)
        return true;
    game work = {.context = context, .digits = digits, .blocks = (uint32_t)digits->is_alive.count};
    work.is_lasting = hl_allocate(context, 2, work.blocks * sizeof(bool));
    for (uint32_t block = 0; work.is_lasting && block < work.blocks; block++)
        is_known_to_part(&work, (uint32_t[PAIR_WORDS]){block, block});
    if (work.is_lasting && work.can_part.items && work.can_part.count == work.blocks) {
        work.is_rich = work.is_lasting + work.blocks;
        memcpy(work.is_lasting, digits->is_alive.items, work.blocks * sizeof(bool));
        spread(&work, work.is_lasting, false);
        memcpy(work.is_rich, work.is_lasting, work.blocks * sizeof(bool));
        while (thin_out(&work))
            continue;
        claim->tends_to_infinity = is_always_reached(&work, work.is_rich) && !hl_failed(context);
    }
    ARRAY_FREE(context, &work.can_part);
    hl_lists_free(context, &work.pairs);
    hl_free(context, work.is_lasting);
    return !hl_failed(context);
}
