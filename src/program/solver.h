/* CaDiCaL, within limits of memory and time. */
#ifndef HASHLIFE_PROGRAM_SOLVER_H
#define HASHLIFE_PROGRAM_SOLVER_H

#include <hashlife.h>

typedef struct sat {
    hashlife_solver calls;
    size_t memory_cap; /* for what it needs beyond the memory that it shares with this process */
    hashlife_progress_callback on_progress; /* while it waits; returning false stops it */
    void *data;
    /* The universe's own callback should then cancel: there is no use in making more of a formula
     * that nobody will solve. */
    bool is_out_of_memory;
} sat;

/* Returns false in a build without it. The solver is not to be moved. */
bool sat_open(sat *solver, size_t memory_cap, hashlife_progress_callback on_progress, void *data);

#endif
