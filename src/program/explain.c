#include "program/explain.h"

#include "base/macros.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

/* gmp.h declares its functions on va_list only after stdarg.h. */
#include <gmp.h>
#include <stdlib.h>

enum { LINE_WIDTH = 88 };

/* Prints an indented paragraph, broken at blanks. */
PRINTF_LIKE(2) static void say(FILE *stream, const char *format, ...) {
    char *text = NULL;
    va_list values;
    va_start(values, format);
    gmp_vasprintf(&text, format, values);
    va_end(values);
    size_t column = LINE_WIDTH;
    for (const char *word = text; *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        const bool fits = column + 1 + length <= LINE_WIDTH;
        fprintf(stream, "%s%.*s", fits ? " " : "\n  ", (int)length, word);
        column = (fits ? column + 1 : 2) + length;
        word += length;
    }
    fputc('\n', stream);
    free(text);
}

static void explain_substitution(FILE *stream, const hashlife_growth *growth) {
    const hashlife_anatomy *const proof = growth->anatomy;
    say(stream,
        "Why? Cut the plane into tiles of %s by %s cells, and look at it once in half as many "
        "generations. However long you watch, only %" PRIu64 " kinds of tile turn up, in %" PRIu64
        " arrangements of two by two.",
        proof->side, proof->side, proof->tiles, proof->blocks);
    say(stream,
        "Each kind has an enlargement, made of %s by %s tiles. To see the pattern %s times as "
        "late, "
        "replace every tile by its enlargement. The checker has run the rule on every arrangement "
        "and its enlargement, and found that this stays true from one look to the next. It is true "
        "of the start, so it is true for ever.",
        proof->factor, proof->factor, proof->factor);
}

static void explain_separation(FILE *stream, const hashlife_anatomy *proof) {
    if (proof->periodic_parts + proof->growing_parts == 0) {
        say(stream, "Why? No cell is left at generation %s, and nothing comes of nothing.",
            proof->separate_from);
        return;
    }
    say(stream,
        "Why? At generation %s the pattern consists of %" PRIu64 " part%s that repeat%s, in place "
        "or moving, and %" PRIu64 " that grow%s. Each stays inside a fence whose sides move at a "
        "steady speed. No two fences ever come within two cells of each other, so each part lives "
        "as if it were alone, and their populations add up.",
        proof->separate_from, proof->periodic_parts, proof->periodic_parts == 1 ? "" : "s",
        proof->periodic_parts == 1 ? "s" : "", proof->growing_parts,
        proof->growing_parts == 1 ? "s" : "");
    if (proof->growing_parts)
        say(stream,
            "What grows is made of only %" PRIu64 " kinds of tile, however long you watch. Each "
            "kind has an enlargement, and replacing every tile by that gives the part at a later "
            "time. The checker has run the rule on all %" PRIu64 " arrangements of two by two "
            "tiles, and found that this stays true for ever.",
            proof->tiles, proof->blocks);
}

static void explain_counting(FILE *stream, const hashlife_growth *growth) {
    const char *const factor = growth->anatomy->factor;
    if (growth->growth_class == HASHLIFE_GROWTH_BOUNDED) {
        say(stream, "So no new cells pile up: the count of each kind only goes round in a cycle.");
        return;
    }
    if (growth->exponent == 0 || !factor)
        say(stream,
            "Counting the tiles after each enlargement shows that there are more and more of them, "
            "so the population passes any number.");
    else
        say(stream,
            "Counting the tiles after each enlargement shows that at %s times the age there come "
            "to "
            "be about %s^%.4g times as many. So the population passes any number.",
            factor, factor, growth->exponent);
    if (growth->trough)
        say(stream,
            "Yet it does not tend to infinity. At generation %s it has %s cells, and at about %s "
            "times that age it consists of exactly the same tiles again, only further apart. The "
            "same then happens again and again: those are the dips between the teeth.",
            growth->trough->first, growth->trough->population, growth->trough->factor);
    else if (growth->lower_exponent > 0)
        say(stream,
            "The count rises at the times in between too, so the population never falls back for "
            "long: it tends to infinity.");
}

void print_explanation(FILE *stream, const hashlife_growth *growth) {
    const hashlife_anatomy *const proof = growth->anatomy;
    if (!proof) {
        say(stream,
            "There is no proof to explain. A curve that has risen so far may still fall, as when a "
            "gun is hit by a glider from far away, so what is measured is only a guess.");
        return;
    }
    if (proof->factor)
        explain_substitution(stream, growth);
    else if (proof->separate_from)
        explain_separation(stream, proof);
    else
        say(stream,
            "Why? The grid has only so many cells, and no more than all of them can be alive.");
    if (proof->tiles)
        explain_counting(stream, growth);
    if (growth->law)
        say(stream,
            "The period %s is that of the number of cells. 'hashlife identify' gives the period of "
            "their arrangement, which may differ: a glider always has 5 cells, but takes 4 "
            "generations to regain its shape, and what a gun emits may have a period of its own.",
            growth->law->period);
}
