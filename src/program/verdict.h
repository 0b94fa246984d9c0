/* What growth and verify say of a pattern. */
#ifndef HASHLIFE_PROGRAM_VERDICT_H
#define HASHLIFE_PROGRAM_VERDICT_H

#include <hashlife.h>
#include <jansson.h>

/* Adds the fields to the object and returns it. Without a result they are all null. */
json_t *add_growth_fields(json_t *object, const hashlife_growth *growth);

/* In sentences, each on an indented line. */
void print_verdict(FILE *stream, const hashlife_growth *growth);

/* As a table, whose first column is so wide. */
void print_verdict_header(int width);
void print_verdict_row(const char *name, int width, const hashlife_growth *growth);

#endif
