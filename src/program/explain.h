/* Why a claim about growth holds, in words for a class of students. */
#ifndef HASHLIFE_PROGRAM_EXPLAIN_H
#define HASHLIFE_PROGRAM_EXPLAIN_H

#include <hashlife.h>

void print_explanation(FILE *stream, const hashlife_growth *growth);

#endif
