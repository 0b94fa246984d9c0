/* No output may replace an input, or another output. */
#ifndef HASHLIFE_CLI_COLLISIONS_H
#define HASHLIFE_CLI_COLLISIONS_H

#include "cli/options.h"

/* Returns 0 or an exit status. */
int check_collisions(const arguments *parsed);

#endif
