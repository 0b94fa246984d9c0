/* Why a claim about growth holds, in words for a class of students. */
#ifndef HASHLIFE_CLI_EXPLAIN_H
#define HASHLIFE_CLI_EXPLAIN_H

#include <hashlife.h>

void print_explanation(FILE *stream, const hashlife_growth *growth);

#endif
