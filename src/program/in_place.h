/* Saving a result over the file that its pattern came from, without losing what else that has. */
#ifndef HASHLIFE_PROGRAM_IN_PLACE_H
#define HASHLIFE_PROGRAM_IN_PLACE_H

#include "program/session.h"

/* These return 0 or an exit status. */

/* Refuses -o if it names the operand's file, and that has more than the pattern. */
int refuse_loss(session *current, const char *operand, const hashlife_pattern *pattern);

/* The same, unless only History's marks are left out. `marked` then gets the pattern with them. */
int keep_marks(session *current, const char *operand, const hashlife_pattern *pattern,
               hashlife_pattern **marked);

#endif
