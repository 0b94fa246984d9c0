/* Writing a file for Coq: a first page with the claims, and then the development and its data. */
#ifndef HASHLIFE_PROOF_COQ_SCRIPT_H
#define HASHLIFE_PROOF_COQ_SCRIPT_H

#include "engine/universe/snapshot.h"
#include "proof/coq/form.h"
#include "proof/search/draft.h"

/* The optional parts of the development. */
enum { NEEDS_COUNTS = 1, NEEDS_PERIODS = 2, NEEDS_LAWS = 4, NEEDS_RETURNS = 8, NEEDS_BOUNDS = 16 };

/* All zero but for the context is empty. Nothing is added once that has failed. */
typedef struct hl_script {
    hl_context *context;
    uint32_t needs;
    hl_text data;     /* definitions and lemmas */
    hl_text claims;   /* as the first page states them */
    hl_text theorems; /* the same, with their proofs */
    hl_text names;    /* of those, each with its zero */
} hl_script;

void hl_script_clear(hl_script *out);

#define ADD_LINE(script, ...) hl_spell_line((script)->context, &(script)->data, __VA_ARGS__)

void hl_add(hl_script *out, const char *text);
void hl_add_number(hl_script *out, const char *before, int64_t number);

/* Lists of numbers are defined in pieces. Opens and closes the next of `count` such lists; and then
 * names all pieces. */
void hl_open_item(hl_script *out, const char *name, size_t index);
void hl_close_item(hl_script *out, size_t index, size_t count);
void hl_add_pieces(hl_script *out, const char *name, size_t count);

void hl_add_listing(hl_script *out, const char *name, const hl_listing *listing);
void hl_add_listings(hl_script *out, const char *name, const hl_listing *listings, size_t count);

/* These two free their texts, which are NULL after a failure. The first adds a lemma that an
 * expression computes to true. */
void hl_add_check(hl_script *out, const char *name, char *expression);
void hl_add_claim(hl_script *out, const char *name, char *words, char *statement, char *proof);

/* Appends a start's live cells, in reading order. */
bool hl_list_start(const hl_snapshot *start, hl_dots *dots);

/* The whole file. The comments are the pattern's. */
bool hl_spell_script(const hl_script *out, const hl_snapshot *start, const char *comments,
                     hl_text *text);

/* A bit for each number of neighbours with which a cell of this state is alive next. Negative if
 * more than their number matters. */
int32_t hl_counts_of(const hl_rule *rule, bool is_alive);

#endif
