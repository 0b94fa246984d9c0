/* --stats: what the engine did. */
#ifndef HASHLIFE_PROGRAM_STATISTICS_H
#define HASHLIFE_PROGRAM_STATISTICS_H

#include <hashlife.h>

/* To standard error. */
void print_statistics(const hashlife_statistics *tally);

#endif
