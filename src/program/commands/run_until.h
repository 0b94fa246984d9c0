/* Advancing for `run --until`. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_RUN_UNTIL_H
#define HASHLIFE_PROGRAM_COMMANDS_RUN_UNTIL_H

#include "program/session.h"

/* These return 0 or an exit status. */

int check_condition(session *current);

/* Replaces the pattern by the first that meets the condition, or else by the last that is known not
 * to. `is_arrived` tells whether the search came to its end. */
int run_until(session *current, const char *operand, hashlife_pattern **pattern,
              hashlife_answer *found, bool *is_arrived);

#endif
