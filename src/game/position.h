/* The rules of the game for two. */
#ifndef HASHLIFE_GAME_POSITION_H
#define HASHLIFE_GAME_POSITION_H

#include "base/context.h"

enum { LARGEST_BOARD = 26, WHITE = 0, BLACK = 1 };

/* By rank, with a bit for each file. */
typedef struct hl_squares_set {
    uint32_t ranks[LARGEST_BOARD];
} hl_squares_set;

typedef struct hl_terms {
    uint32_t board, pieces, turns;
} hl_terms;

typedef struct hl_position {
    hl_squares_set pieces[2];
    uint32_t moves, placements;
} hl_position;

static inline bool hl_has_square(const hl_squares_set *set, uint32_t file, uint32_t rank) {
    return set->ranks[rank] >> file & 1;
}

uint32_t hl_count_squares(const hl_squares_set *set, uint32_t board);

/* Placements come in pairs, so White also makes the first move. */
static inline uint32_t hl_side_to_move(const hl_position *position) {
    return (position->moves + position->placements) % 2;
}

/* Neither while the game goes on, as it does at least until the first move. */
hashlife_side hl_winner(const hl_terms *terms, const hl_position *position);

/* One generation. */
void hl_evolve_pieces(uint32_t board, hl_squares_set pieces[2]);

/* The move must be legal. */
void hl_make_move(const hl_terms *terms, hl_position *position, const hl_squares_set *move);

/* Fails, with the reason, unless it is. */
bool hl_check_move(hl_context *context, const hl_terms *terms, const hl_position *position,
                   const hl_squares_set *move);

/* So many each, on at most half of the board. Black's are White's, turned half round. */
void hl_deal(uint32_t board, uint32_t count, uint64_t seed, hl_position *position);

#endif
