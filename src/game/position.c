#include "game/position.h"

#include "base/random.h"

uint32_t hl_count_squares(const hl_squares_set *set, uint32_t board) {
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < board; rank++)
        count += (uint32_t)__builtin_popcount(set->ranks[rank]);
    return count;
}

hashlife_side hl_winner(const hl_terms *terms, const hl_position *position) {
    const uint32_t white = hl_count_squares(&position->pieces[WHITE], terms->board);
    const uint32_t black = hl_count_squares(&position->pieces[BLACK], terms->board);
    const bool is_out_of_turns = terms->turns && position->moves / 2 >= terms->turns;
    if (position->moves == 0 || (white && black && !is_out_of_turns))
        return HASHLIFE_NEITHER;
    return white == black ? HASHLIFE_BOTH : white > black ? HASHLIFE_WHITE : HASHLIFE_BLACK;
}

/* For each file, whether it has at least so many neighbours. */
typedef struct tally {
    uint32_t one, two, three, four;
} tally;

static tally count_neighbours(uint32_t below, uint32_t own, uint32_t above) {
    const uint32_t neighbours[] = {below << 1, below,      below >> 1, own << 1,
                                   own >> 1,   above << 1, above,      above >> 1};
    tally sum = {0};
    for (size_t index = 0; index < LENGTH_OF(neighbours); index++) {
        const uint32_t next = neighbours[index];
        sum = (tally){sum.one | next, sum.two | (sum.one & next), sum.three | (sum.two & next),
                      sum.four | (sum.three & next)};
    }
    return sum;
}

void hl_evolve_pieces(uint32_t board, hl_squares_set pieces[2]) {
    uint32_t all[LARGEST_BOARD + 2] = {0};
    uint32_t white[LARGEST_BOARD + 2] = {0};
    for (uint32_t rank = 0; rank < board; rank++) {
        white[rank + 1] = pieces[WHITE].ranks[rank];
        all[rank + 1] = pieces[WHITE].ranks[rank] | pieces[BLACK].ranks[rank];
    }
    for (uint32_t rank = 0; rank < board; rank++) {
        const uint32_t own = all[rank + 1];
        const tally around = count_neighbours(all[rank], own, all[rank + 2]);
        const uint32_t alive =
            (around.three | (around.two & own)) & ~around.four & ((1U << board) - 1);
        const uint32_t whitened =
            count_neighbours(white[rank], white[rank + 1], white[rank + 2]).two;
        pieces[WHITE].ranks[rank] = alive & (white[rank + 1] | (whitened & ~own));
        pieces[BLACK].ranks[rank] = alive & ~pieces[WHITE].ranks[rank];
    }
}

void hl_make_move(const hl_terms *terms, hl_position *position, const hl_squares_set *move) {
    for (uint32_t rank = 0; rank < terms->board; rank++)
        position->pieces[hl_side_to_move(position)].ranks[rank] |= move->ranks[rank];
    if (position->placements) {
        position->placements--;
    } else {
        hl_evolve_pieces(terms->board, position->pieces);
        position->moves++;
    }
}

bool hl_check_move(hl_context *context, const hl_terms *terms, const hl_position *position,
                   const hl_squares_set *move) {
    const uint32_t count = hl_count_squares(move, terms->board);
    if (hl_winner(terms, position))
        return hl_fail(context, HASHLIFE_ERROR_INPUT, "the game is over");
    if (position->placements && count != 1)
        return hl_fail(context, HASHLIFE_ERROR_INPUT, "the opening is placed one piece at a time");
    if (count > terms->pieces)
        return hl_fail(context, HASHLIFE_ERROR_INPUT, "a move adds at most %u piece%s",
                       terms->pieces, terms->pieces > 1 ? "s" : "");
    for (uint32_t rank = 0; rank < terms->board; rank++) {
        const uint32_t taken = move->ranks[rank] & (position->pieces[WHITE].ranks[rank] |
                                                    position->pieces[BLACK].ranks[rank]);
        if (taken)
            return hl_fail(context, HASHLIFE_ERROR_INPUT, "%c%u is taken",
                           'a' + __builtin_ctz(taken), rank + 1);
    }
    return true;
}

static void scatter(uint32_t board, uint32_t count, uint64_t *state, hl_position *position) {
    *position = (hl_position){0};
    for (uint32_t placed = 0; placed < count;) {
        const uint32_t file = hl_random(state) % board;
        const uint32_t rank = hl_random(state) % board;
        const bool is_centre = 2 * file + 1 == board && 2 * rank + 1 == board;
        if (is_centre || hl_has_square(&position->pieces[WHITE], file, rank) ||
            hl_has_square(&position->pieces[BLACK], file, rank))
            continue;
        position->pieces[WHITE].ranks[rank] |= 1U << file;
        position->pieces[BLACK].ranks[board - 1 - rank] |= 1U << (board - 1 - file);
        placed++;
    }
}

/* Of a few, the one that is liveliest some generations on, so that the game does not end at once.
 */
void hl_deal(uint32_t board, uint32_t count, uint64_t seed, hl_position *position) {
    enum { TRIES = 16, GENERATIONS = 6 };
    uint32_t most = 0;
    for (uint32_t attempt = 0; attempt < TRIES; attempt++) {
        hl_position dealt;
        scatter(board, count, &seed, &dealt);
        hl_position later = dealt;
        for (uint32_t generation = 0; generation < GENERATIONS; generation++)
            hl_evolve_pieces(board, later.pieces);
        const uint32_t left = hl_count_squares(&later.pieces[WHITE], board);
        if (left >= most) {
            most = left;
            *position = dealt;
        }
    }
}
