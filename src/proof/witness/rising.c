/* Slow growth that tends to infinity, as a game. In each round one player names a digit, and the
 * other picks among the blocks that it leads to. Blocks overlap, so a pick can follow what moves.
 *
 * From a *lasting* block, the picker can stay on live ones for ever. From a *rich* one, the picker
 * can force two picks that do not overlap: one rich, and one lasting. So each few digits give one
 * more live block. */
#include "proof/witness/witnesses.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PAIRS = 1 << 20 };

/* Two picks that overlap or coincide, with the place of the second from the first. */
enum { RICH, LASTING, ACROSS, DOWN, PAIR_WORDS };

typedef struct game {
    hl_context *context;
    const hl_cycle *cycle;
    uint32_t blocks;
    bool *is_lasting, *is_rich;
    hl_lists pairs;       /* the first have each block twice */
    ARRAY(bool) can_part; /* by pair */
    hl_words parted;      /* those, in the order that they were found */
} game;

static void find_lasting(const game *work) {
    memcpy(work->is_lasting, work->cycle->is_alive.items, work->blocks * sizeof(bool));
    for (bool changed = true;
         changed && hl_add_work(work->context, work->cycle->rows.count / 16);) {
        changed = false;
        for (uint32_t block = 0; block < work->blocks; block++) {
            if (work->is_lasting[block] && !hl_leads_to(work->cycle, block, work->is_lasting)) {
                work->is_lasting[block] = false;
                changed = true;
            }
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
    const uint32_t base = work->cycle->base;
    FOR_EACH_MET (one, work->cycle, pair[RICH], digit) {
        if (!work->is_rich[one->number])
            continue;
        FOR_EACH_MET (other, work->cycle, pair[LASTING], digit) {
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
    work->parted.count = 0;
    memset(work->can_part.items, 0, work->can_part.count * sizeof(bool));
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t number = 0; number < work->can_part.count; number++) {
            uint32_t pair[PAIR_WORDS];
            memcpy(pair, hl_list_at(&work->pairs, number), sizeof pair);
            bool parts = !work->can_part.items[number] && work->is_rich[pair[RICH]];
            for (uint32_t digit = 0; parts && digit < work->cycle->base; digit++)
                parts = hl_add_work(work->context, 1) && can_part_after(work, pair, digit);
            work->can_part.items[number] |= parts;
            changed |= parts && ARRAY_PUSH(work->context, &work->parted, number);
        }
    }
    const bool has_thinned =
        memcmp(work->is_rich, work->can_part.items, work->blocks * sizeof(bool)) != 0;
    memcpy(work->is_rich, work->can_part.items, work->blocks * sizeof(bool));
    return has_thinned;
}

static void spell_picks(const game *work, hl_text *text) {
    for (uint32_t block = 0; block < work->blocks; block++)
        if (work->is_lasting[block])
            hl_spell_line(work->context, text, "lasting %u", block);
    for (size_t index = 0; index < work->parted.count; index++) {
        const uint32_t *const pair = hl_list_at(&work->pairs, work->parted.items[index]);
        hl_spell_line(work->context, text, "pair %u %u %d %d", pair[RICH], pair[LASTING],
                      (int32_t)pair[ACROSS], (int32_t)pair[DOWN]);
    }
}

bool hl_spell_rising(hl_context *context, const hl_cycle *cycle, hl_text *text) {
    game work = {.context = context, .cycle = cycle, .blocks = (uint32_t)cycle->is_alive.count};
    work.is_lasting = hl_allocate(context, 2, work.blocks * sizeof(bool));
    for (uint32_t block = 0; work.is_lasting && block < work.blocks; block++)
        is_known_to_part(&work, (uint32_t[PAIR_WORDS]){block, block});
    if (work.is_lasting && work.can_part.items && work.can_part.count == work.blocks) {
        work.is_rich = work.is_lasting + work.blocks;
        find_lasting(&work);
        memcpy(work.is_rich, work.is_lasting, work.blocks * sizeof(bool));
        while (thin_out(&work))
            continue;
        if (hl_is_always_reached(context, cycle, work.is_rich))
            spell_picks(&work, text);
    }
    ARRAY_FREE(context, &work.can_part);
    ARRAY_FREE(context, &work.parted);
    hl_lists_free(context, &work.pairs);
    hl_free(context, work.is_lasting);
    return !hl_failed(context);
}
