/* A certificate as lines of words. All of these blame the current line for a failure. */
#ifndef HASHLIFE_PROOF_CHECK_LINES_H
#define HASHLIFE_PROOF_CHECK_LINES_H

#include "proof/check/certificate.h"

/* One more word than any line has. */
enum { MOST_WORDS = 11, LONGEST_NUMBER = 290 };

typedef struct hl_lines {
    hl_certificate *proof;
    hl_context *context;
    hl_source *source;
    hl_text text;
    const char *words[MOST_WORDS];
    size_t count;
    uint64_t version, rule_line;
} hl_lines;

bool hl_expect(hl_lines *file, bool condition, const char *fault);

/* Splits the next line that is neither blank nor a comment. */
bool hl_next_line(hl_lines *file);

/* Whether the line has the words of the form, where one in capitals stands for any. The second
 * fails if not, and the third goes to the next line first. */
bool hl_line_matches(const hl_lines *file, const char *form);
bool hl_expect_line(hl_lines *file, const char *form);
bool hl_take_line(hl_lines *file, const char *form);

bool hl_is_digits(const char *word, size_t longest);
bool hl_big_word(hl_lines *file, size_t word, bool has_sign, size_t longest, mpz_t number);

/* These give 0 or NULL on failure. A coordinate has at most 18 digits. */
uint64_t hl_number_word(hl_lines *file, size_t word, uint64_t least, uint64_t most);
int64_t hl_coordinate_word(hl_lines *file, size_t word);
square *hl_square_word(hl_lines *file, size_t word);

/* For what only version 3 has. */
bool hl_expect_latest(hl_lines *file);

/* Reads the lines of the method, and the one after them. */
bool hl_read_method(hl_lines *file);

#endif
