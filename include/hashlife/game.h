/* The game for two. doc/variants.md has its rules. Squares are named as in chess, and several
 * are joined by commas. */
#ifndef HASHLIFE_GAME_H
#define HASHLIFE_GAME_H

#include "core.h"

typedef struct hashlife_game hashlife_game;

typedef enum hashlife_side {
    HASHLIFE_NEITHER = 0,
    HASHLIFE_WHITE = 1,
    HASHLIFE_BLACK = 2,
    HASHLIFE_BOTH = 3
} hashlife_side;

/* On an empty board, with 1 to 26 squares a side. A move adds up to `pieces`. The game ends after
 * `turns` moves each, unless that is 0. The caller frees it, before its universe. */
HASHLIFE_API hashlife_status hashlife_game_new(hashlife_universe *universe, uint32_t board,
                                               uint32_t pieces, uint32_t turns,
                                               hashlife_game **game);

/* Accepts NULL. */
HASHLIFE_API void hashlife_game_free(hashlife_game *game);

/* Each of these starts the game afresh: from the squares given; from `count` pieces each at random,
 * in mirror image; or from an empty board, on which the players first place so many, one by one. */
HASHLIFE_API hashlife_status hashlife_game_set_up(hashlife_game *game, const char *white,
                                                  const char *black);
HASHLIFE_API hashlife_status hashlife_game_deal(hashlife_game *game, uint32_t count, uint64_t seed);
HASHLIFE_API hashlife_status hashlife_game_await_pieces(hashlife_game *game, uint32_t count);

/* A move is squares, or "pass". An illegal one fails with HASHLIFE_ERROR_INPUT. */
HASHLIFE_API hashlife_status hashlife_game_play(hashlife_game *game, const char *move);

/* Takes back the latest move or placement. False if there is none. */
HASHLIFE_API bool hashlife_game_undo(hashlife_game *game);

typedef struct hashlife_position {
    uint32_t board;
    const char *white, *black; /* sorted by file, and then by rank */
    uint32_t white_count, black_count;
    uint32_t moves;       /* made so far, without placements */
    uint32_t placements;  /* still to come before the first move */
    hashlife_side next;   /* neither, once the game is over */
    hashlife_side winner; /* both for a draw */
} hashlife_position;

/* Valid until the game is changed or asked again. */
HASHLIFE_API const hashlife_position *hashlife_game_position(hashlife_game *game);

/* Both count from 0. */
HASHLIFE_API hashlife_side hashlife_game_piece(const hashlife_game *game, uint32_t file,
                                               uint32_t rank);

/* Chooses a move by looking up to `depth` moves ahead, from 1 to 32. Unless `seconds` is 0, it
 * stops by then with the best so far. Otherwise the position, the depth and the seed decide it. The
 * text is valid until the next choice. */
HASHLIFE_API hashlife_status hashlife_game_choose(hashlife_game *game, uint32_t depth,
                                                  double seconds, uint64_t seed, const char **move);

#endif
