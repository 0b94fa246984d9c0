#include "proof/check/lines.h"

#include <stdlib.h>
#include <string.h>

bool hl_require(hl_lines *file, bool condition, uint64_t line, const char *fault) {
    /* After an earlier failure, the condition means nothing. */
    if (hl_failed(file->context))
        return false;
    file->line = condition ? file->line : line;
    return condition || hl_fail(file->context, HASHLIFE_ERROR_CERTIFICATE, "%s", fault);
}

bool hl_next_line(hl_lines *file) {
    for (file->count = 0; !hl_failed(file->context) && (!file->count || *file->words[0] == '#');) {
        const bool has_line = file->next ? file->next(file->data, &file->text, &file->line)
                                         : hl_source_line(file->source, &file->text);
        file->line = file->next ? file->line : file->source->line;
        char *rest = NULL;
        file->count = 0;
        if (!hl_expect(file, has_line, "the file ends early") || !file->text.count)
            continue;
        for (const char *word = strtok_r(file->text.items, " \t", &rest);
             word && file->count < MOST_WORDS; word = strtok_r(NULL, " \t", &rest))
            file->words[file->count++] = word;
    }
    return !hl_failed(file->context) && hl_add_work(file->context, 1);
}

bool hl_line_is(const hl_lines *file, const char *form) {
    size_t index = 0;
    for (; *form; index++) {
        const size_t length = strcspn(form, " ");
        if (index == file->count ||
            ((*form < 'A' || *form > 'Z') && (strncmp(file->words[index], form, length) != 0 ||
                                              file->words[index][length] != '\0')))
            return false;
        form += length + (form[length] == ' ');
    }
    return index == file->count && !hl_failed(file->context);
}

bool hl_expect_line(hl_lines *file, const char *form) {
    return hl_line_is(file, form) ||
           hl_fail(file->context, HASHLIFE_ERROR_CERTIFICATE, "expected '%s'", form);
}

bool hl_take_line(hl_lines *file, const char *form) {
    return hl_next_line(file) && hl_expect_line(file, form);
}

static bool expect_digits(hl_lines *file, size_t word, bool has_sign, size_t longest) {
    const char *text = hl_failed(file->context) ? "" : file->words[word];
    text += has_sign && *text == '-';
    const size_t length = strspn(text, "0123456789");
    return hl_expect(file, length && length <= longest && !text[length],
                     "a number is malformed or too long");
}

bool hl_big_word(hl_lines *file, size_t word, bool has_sign, size_t longest, mpz_t number) {
    return expect_digits(file, word, has_sign, longest) &&
           mpz_set_str(number, file->words[word], 10) == 0;
}

int64_t hl_number_word(hl_lines *file, size_t word, int64_t least, int64_t most) {
    const int64_t value =
        expect_digits(file, word, true, 18) ? strtoll(file->words[word], NULL, 10) : least;
    return hl_expect(file, value >= least && value <= most, "a number is out of range") ? value
                                                                                        : least;
}

uint32_t hl_small_word(hl_lines *file, size_t word, uint32_t least, size_t most) {
    return (uint32_t)hl_number_word(file, word, least, (int64_t)MINIMUM(most, (size_t)INT32_MAX));
}

square *hl_square_word(hl_lines *file, size_t word) {
    return file->squares->items[hl_small_word(file, word, 0, file->squares->count - 1)];
}
