#include "proof/check/lines.h"

#include <stdlib.h>
#include <string.h>

bool hl_expect(hl_lines *file, bool condition, const char *fault) {
    return hl_require(file->proof, condition, file->source->line, fault);
}

bool hl_next_line(hl_lines *file) {
    for (file->count = 0; file->count == 0 || *file->words[0] == '#';) {
        if (!hl_expect(file, hl_source_line(file->source, &file->text), "the file ends early") ||
            !hl_add_work(file->context, 1))
            return false;
        char *rest = NULL;
        file->count = 0;
        for (const char *word = file->text.count ? strtok_r(file->text.items, " \t", &rest) : NULL;
             word && file->count < MOST_WORDS; word = strtok_r(NULL, " \t", &rest))
            file->words[file->count++] = word;
    }
    return true;
}

bool hl_line_matches(const hl_lines *file, const char *form) {
    size_t index = 0;
    for (; *form; index++) {
        const size_t length = strcspn(form, " ");
        if (index == file->count ||
            ((*form < 'A' || *form > 'Z') && (strlen(file->words[index]) != length ||
                                              strncmp(file->words[index], form, length) != 0)))
            return false;
        form += length + (form[length] == ' ');
    }
    return index == file->count;
}

bool hl_expect_line(hl_lines *file, const char *form) {
    char fault[128];
    const bool ok = hl_line_matches(file, form);
    if (!ok)
        snprintf(fault, sizeof fault, "expected '%s'", form);
    return hl_expect(file, ok, fault);
}

bool hl_take_line(hl_lines *file, const char *form) {
    return hl_next_line(file) && hl_expect_line(file, form);
}

bool hl_is_digits(const char *word, size_t longest) {
    const size_t length = strlen(word);
    return length && length <= longest && strspn(word, "0123456789") == length;
}

bool hl_big_word(hl_lines *file, size_t word, bool has_sign, size_t longest, mpz_t number) {
    const char *const text = file->words[word];
    return hl_expect(file, hl_is_digits(text + (has_sign && *text == '-'), longest),
                     "a number is malformed or too long") &&
           mpz_set_str(number, text, 10) == 0;
}

uint64_t hl_number_word(hl_lines *file, size_t word, uint64_t least, uint64_t most) {
    const uint64_t value = strtoull(file->words[word], NULL, 10);
    return hl_expect(file, hl_is_digits(file->words[word], 19) && value >= least && value <= most,
                     "a number is malformed or out of range")
               ? value
               : 0;
}

square *hl_square_word(hl_lines *file, size_t word) {
    return file->proof->squares
        .items[hl_number_word(file, word, 0, file->proof->squares.count - 1)];
}

int64_t hl_coordinate_word(hl_lines *file, size_t word) {
    const char *const text = file->words[word];
    return hl_expect(file, hl_is_digits(text + (*text == '-'), 18),
                     "a number is malformed or too long")
               ? strtoll(text, NULL, 10)
               : 0;
}

bool hl_expect_latest(hl_lines *file) {
    return hl_expect(file, file->version >= 3, "that needs version 3");
}
