/* What a pattern is, in words. */
#ifndef HASHLIFE_PROGRAM_IDENTITY_H
#define HASHLIFE_PROGRAM_IDENTITY_H

#include <hashlife.h>

/* In sentences and tables, each line indented. The period is NULL unless one was claimed. */
void print_identity(FILE *stream, const hashlife_identity *what, const char *claimed_period);

#endif
