/* --stats: what the engine did. */
#ifndef HASHLIFE_CLI_STATISTICS_H
#define HASHLIFE_CLI_STATISTICS_H

#include <hashlife.h>

/* To standard error. */
void print_statistics(const hashlife_statistics *tally);

#endif
