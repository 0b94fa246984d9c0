/* CaDiCaL, within the session's limits. */
#ifndef HASHLIFE_CLI_SAT_H
#define HASHLIFE_CLI_SAT_H

#include "cli/session.h"

typedef struct sat {
    hashlife_solver calls;
    session *session;
    bool is_out_of_memory;
} sat;

/* Returns false if the program was built without it. The solver is not to be moved. */
bool sat_open(sat *solver, session *current);

#endif
