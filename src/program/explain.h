/* Why a pattern grows as it does, in words for a newcomer. */
#ifndef HASHLIFE_PROGRAM_EXPLAIN_H
#define HASHLIFE_PROGRAM_EXPLAIN_H

#include <hashlife.h>

/* Identifying the pattern for an explanation may take so long. */
enum { EXPLAINING_SECONDS = 5 };

bool is_worth_identifying(const hashlife_growth *growth);

/* `what` is the pattern's identity, or NULL. */
void print_explanation(FILE *stream, const hashlife_growth *growth, const hashlife_identity *what);

#endif
