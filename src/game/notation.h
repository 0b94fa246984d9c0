/* Squares as text: "a1,b2". */
#ifndef HASHLIFE_GAME_NOTATION_H
#define HASHLIFE_GAME_NOTATION_H

#include "game/position.h"

enum { SQUARES_TEXT_SIZE = 4 * LARGEST_BOARD * LARGEST_BOARD + 1 };

/* Commas or blanks part them, and there may be none. */
bool hl_read_squares(hl_context *context, uint32_t board, const char *text, hl_squares_set *set);

/* By file, and then by rank. */
void hl_spell_squares(const hl_squares_set *set, char text[SQUARES_TEXT_SIZE]);

#endif
