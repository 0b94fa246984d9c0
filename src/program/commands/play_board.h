/* The board of the game for two, in a terminal. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_PLAY_BOARD_H
#define HASHLIFE_PROGRAM_COMMANDS_PLAY_BOARD_H

#include <hashlife.h>

/* Shows the position and, beside it, what the next generation makes of it after `move`, unless that
 * is NULL or illegal. */
void print_board(FILE *stream, hashlife_game *game, const char *move, bool has_colours);

/* "White" or "Black". */
const char *side_name(hashlife_side side);

#endif
