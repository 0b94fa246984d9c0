/* Alpha-beta search, one move deeper each time. Only the moves that look best at a glance are
 * followed. A move of several pieces grows from the best of one piece fewer. */
#include "game/computer.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/random.h"

#include <string.h>

enum {
    FOLLOWED = 8,
    FOLLOWED_AT_FIRST = 24,
    EXTENDED = 3,
    PIECE = 64, /* its worth; a seeded amount below that parts equal moves */
    VICTORY = 1 << 24,
    BEYOND = 2 * VICTORY
};

typedef struct candidate {
    hl_squares_set move;
    uint32_t pieces;
    int32_t score; /* for the side that makes it */
} candidate;

/* The best first. */
typedef struct shortlist {
    candidate items[FOLLOWED_AT_FIRST];
    size_t count, room;
} shortlist;

typedef struct search {
    hl_context *context;
    const hl_terms *terms;
    shortlist *lists; /* the first for the position itself, the others by the depth left */
    uint64_t random;
    double deadline; /* 0 for none */
    bool is_stopped;
} search;

static int32_t lead(const search *work, const hl_squares_set pieces[2], uint32_t side) {
    return (int32_t)hl_count_squares(&pieces[side], work->terms->board) -
           (int32_t)hl_count_squares(&pieces[!side], work->terms->board);
}

/* Pieces that will soon die count for less than those that will be born. An earlier win is better.
 */
static int32_t judge(const search *work, const hl_position *position, uint32_t side) {
    const hashlife_side winner = hl_winner(work->terms, position);
    const int32_t victory = VICTORY - (int32_t)(position->moves % (VICTORY / 2));
    if (winner)
        return winner == HASHLIFE_BOTH ? 0 : winner == HASHLIFE_WHITE + side ? victory : -victory;
    hl_position later = *position;
    hl_evolve_pieces(work->terms->board, later.pieces);
    return PIECE * (lead(work, position->pieces, side) + 2 * lead(work, later.pieces, side));
}

static void consider(search *work, const hl_position *position, candidate next, shortlist *list) {
    hl_position after = *position;
    hl_make_move(work->terms, &after, &next.move);
    next.score = judge(work, &after, hl_side_to_move(position)) +
                 (int32_t)(hl_random(&work->random) % PIECE) / 2;
    for (size_t index = 0; next.pieces > 1 && index < list->count; index++)
        if (memcmp(&list->items[index].move, &next.move, sizeof next.move) == 0)
            return;
    size_t place = list->count;
    list->count += list->count < list->room;
    for (; place && list->items[place - 1].score < next.score; place--)
        if (place < list->room)
            list->items[place] = list->items[place - 1];
    if (place < list->room)
        list->items[place] = next;
}

/* A piece that is over two squares from all others changes nothing. */
static uint32_t squares_near(const hl_squares_set *taken, uint32_t board, uint32_t rank,
                             uint32_t reach) {
    uint32_t near = 0;
    for (uint32_t other = rank - MINIMUM(rank, reach); other <= rank + reach && other < board;
         other++)
        near |= taken->ranks[other];
    for (uint32_t step = 0; step < reach; step++)
        near |= near << 1 | near >> 1;
    return near & ~taken->ranks[rank] & ((1U << board) - 1);
}

static void extend(search *work, const hl_position *position, candidate base, uint32_t reach,
                   shortlist *list) {
    const uint32_t board = work->terms->board;
    hl_squares_set taken = base.move;
    for (uint32_t rank = 0; rank < board; rank++)
        taken.ranks[rank] |=
            position->pieces[WHITE].ranks[rank] | position->pieces[BLACK].ranks[rank];
    for (uint32_t rank = 0; rank < board; rank++) {
        for (uint32_t left = squares_near(&taken, board, rank, reach); left; left &= left - 1) {
            candidate next = {base.move, base.pieces + 1, 0};
            next.move.ranks[rank] |= left & -left;
            consider(work, position, next, list);
        }
    }
    work->is_stopped |= !hl_add_work(work->context, (uint64_t)board * board) ||
                        (work->deadline > 0 && hl_seconds_now() > work->deadline);
}

static void list_moves(search *work, const hl_position *position, shortlist *list) {
    list->count = 0;
    consider(work, position, (candidate){0}, list);
    extend(work, position, (candidate){0}, 2, list);
    for (uint32_t pieces = 1; pieces < work->terms->pieces && !work->is_stopped; pieces++) {
        candidate bases[EXTENDED];
        size_t count = 0;
        for (size_t index = 0; index < list->count && count < EXTENDED; index++)
            if (list->items[index].pieces == pieces)
                bases[count++] = list->items[index];
        if (!count)
            return;
        while (count)
            extend(work, position, bases[--count], 2, list);
    }
}

/* The worth of a move to its maker. Outside `low` to `high` it is only a bound. */
static int32_t follow(search *work, const hl_position *position, const candidate *own,
                      uint32_t depth, int32_t low, int32_t high) {
    hl_position after = *position;
    hl_make_move(work->terms, &after, &own->move);
    if (depth == 1 || hl_winner(work->terms, &after))
        return own->score;
    shortlist *const replies = &work->lists[depth - 1];
    replies->room = depth == 2 && work->terms->pieces == 1 ? 1 : FOLLOWED;
    list_moves(work, &after, replies);
    for (size_t index = 0; index < replies->count && low < high && !work->is_stopped; index++) {
        const int32_t worth = -follow(work, &after, &replies->items[index], depth - 1, -high, -low);
        high = MINIMUM(high, worth);
    }
    return high;
}

/* Moves the best to the front, unless time runs out. */
static void look_ahead(search *work, const hl_position *position, shortlist *moves,
                       uint32_t depth) {
    size_t best = 0;
    int32_t highest = -BEYOND;
    for (size_t index = 0; index < moves->count; index++) {
        const int32_t worth = follow(work, position, &moves->items[index], depth, highest, BEYOND);
        if (work->is_stopped)
            return;
        best = worth > highest ? index : best;
        highest = MAXIMUM(highest, worth);
    }
    const candidate chosen = moves->items[best];
    memmove(moves->items + 1, moves->items, best * sizeof chosen);
    moves->items[0] = chosen;
}

/* Beside other pieces, or in the middle of an empty board. */
static void list_placements(search *work, const hl_position *position, shortlist *list) {
    const uint32_t middle = work->terms->board / 2;
    extend(work, position, (candidate){0}, 1, list);
    if (!list->count)
        list->items[0].move.ranks[middle] = 1U << middle;
}

bool hl_choose_move(hl_context *context, const hl_terms *terms, const hl_position *position,
                    uint32_t depth, double seconds, uint64_t seed, hl_squares_set *move) {
    search work = {.context = context,
                   .terms = terms,
                   .lists = hl_allocate(context, depth, sizeof(shortlist)),
                   .random = seed ^ (uint64_t)(position->moves + position->placements) << 32,
                   .deadline = seconds > 0 ? hl_seconds_now() + seconds : 0};
    if (!work.lists)
        return false;
    shortlist *const moves = work.lists;
    moves->room = FOLLOWED_AT_FIRST;
    (position->placements ? list_placements : list_moves)(&work, position, moves);
    for (uint32_t reach = 2; reach <= depth && !position->placements && !work.is_stopped; reach++)
        look_ahead(&work, position, moves, reach);
    *move = moves->items[0].move;
    hl_free(context, work.lists);
    return !hl_failed(context);
}
