/* Advancing for `run`: with progress, checkpoints, and a report of how far it came. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_RUN_LONG_H
#define HASHLIFE_PROGRAM_COMMANDS_RUN_LONG_H

#include "program/session.h"

/* Checks --checkpoint and --checkpoint-every. Returns 0 or an exit status. */
int check_checkpoint_options(session *current);

/* Replaces the pattern by the one that --to or --by asks for. Returns 0 or an exit status. It may
 * have arrived even so, if only the last checkpoint failed. */
int take_long_run(session *current, const char *operand, hashlife_pattern **pattern,
                  bool *is_arrived);

#endif
