/* Characters, the same in every locale: the host program's must not change how files are read. */
#ifndef HASHLIFE_BASE_TEXT_H
#define HASHLIFE_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool hl_is_digit(int character) {
    return character >= '0' && character <= '9';
}

static inline bool hl_is_lower(int character) {
    return character >= 'a' && character <= 'z';
}

static inline bool hl_is_upper(int character) {
    return character >= 'A' && character <= 'Z';
}

static inline bool hl_is_letter(int character) {
    return hl_is_lower(character) || hl_is_upper(character);
}

static inline bool hl_is_letter_or_digit(int character) {
    return hl_is_letter(character) || hl_is_digit(character);
}

static inline bool hl_is_blank(int character) {
    return character == ' ' || character == '\t';
}

static inline bool hl_is_space(int character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline bool hl_is_visible(int character) {
    return character > ' ' && character <= '~';
}

static inline char hl_to_lower(char character) {
    return (char)(hl_is_upper(character) ? character - 'A' + 'a' : character);
}

static inline char hl_to_upper(char character) {
    return (char)(hl_is_lower(character) ? character - 'a' + 'A' : character);
}

/* These ignore the case of letters. */
bool hl_starts_with(const char *text, const char *start);
bool hl_same_words(const char *first, const char *second);

/* Whether `text` starts with `word`, in either case. If so, moves past it and any blanks. */
bool hl_take_word(const char **text, const char *word);

/* What follows the first line. */
const char *hl_next_line_of(const char *text);

/* How many lines end before `end`. */
uint64_t hl_count_lines(const char *text, const char *end);

/* That of the UTF-8 character that starts the text, or 0 if none does. */
size_t hl_character_size(const char *text, size_t left);

/* Replaces each control character, which could steer a terminal, by '?'. That includes the C1
 * controls, in UTF-8 or as stray bytes. Returns the new size, which is no greater. */
size_t hl_disarm(char *text, size_t size);

/* The same for a string. */
void hl_disarm_string(char *text);

#endif
