/* A player that looks ahead. */
#ifndef HASHLIFE_GAME_COMPUTER_H
#define HASHLIFE_GAME_COMPUTER_H

#include "game/position.h"

enum { DEEPEST_LOOK = 32 };

/* As hashlife_game_choose(), in a game that is not over. */
bool hl_choose_move(hl_context *context, const hl_terms *terms, const hl_position *position,
                    uint32_t depth, double seconds, uint64_t seed, hl_squares_set *move);

#endif
