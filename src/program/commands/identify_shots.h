/* identify --probe: what becomes of gliders fired at a pattern. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_IDENTIFY_SHOTS_H
#define HASHLIFE_PROGRAM_COMMANDS_IDENTIFY_SHOTS_H

#include "program/session.h"

#include <jansson.h>

/* Adds the field "probe" to the object, or prints text if that is NULL. Returns 0 or an exit
 * status. */
int report_shots(session *current, const char *operand, hashlife_pattern *pattern, json_t *object);

#endif
