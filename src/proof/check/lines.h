/* A certificate as lines of words. Once the context records a failure no line matches, and words
 * give the least value allowed. So a reader need only stop where it would use them as indices. */
#ifndef HASHLIFE_PROOF_CHECK_LINES_H
#define HASHLIFE_PROOF_CHECK_LINES_H

#include "base/source.h"
#include "proof/check/squares.h"

/* One more word than any line has. */
enum { MOST_WORDS = 12, LONGEST_NUMBER = 290 };

typedef struct hl_lines {
    hl_context *context;
    hl_source *source;
    const square_list *squares; /* by number */
    /* If set, it gives the lines in place of the source, and is trusted no more than a file. */
    bool (*next)(void *data, hl_text *text, uint64_t *line);
    void *data;
    hl_text text;
    const char *words[MOST_WORDS];
    size_t count;
    uint64_t line; /* the current one, or that which a failure is blamed on */
} hl_lines;

/* These fail unless the condition holds. The second blames the current line. */
bool hl_require(hl_lines *file, bool condition, uint64_t line, const char *fault);
#define hl_expect(file, condition, fault) hl_require(file, condition, (file)->line, fault)

/* Splits the next line that is neither blank nor a comment. */
bool hl_next_line(hl_lines *file);

/* Whether the line has the words of the form, where one in capitals stands for any. The second
 * fails if not, and the third goes to the next line first. */
bool hl_line_is(const hl_lines *file, const char *form);
bool hl_expect_line(hl_lines *file, const char *form);
bool hl_take_line(hl_lines *file, const char *form);

bool hl_big_word(hl_lines *file, size_t word, bool has_sign, size_t longest, mpz_t number);
int64_t hl_number_word(hl_lines *file, size_t word, int64_t least, int64_t most);
uint32_t hl_small_word(hl_lines *file, size_t word, uint32_t least, size_t most);
square *hl_square_word(hl_lines *file, size_t word);

#endif
