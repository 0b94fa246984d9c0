#include "program/explain.h"

#include "base/macros.h"
#include "program/rate.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* gmp.h declares its functions on va_list only after stdarg.h. */
#include <gmp.h>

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

typedef struct phrase {
    char at[320];
} phrase;

/* As in "8 × block, 6 × glider and 3 other objects". */
static phrase list_objects(const hashlife_tally *const *tallies) {
    enum { MOST_NAMED = 4 };
    phrase text = {""};
    size_t used = 0;
    uint64_t others = 0;
    for (size_t index = 0; tallies[index]; index++) {
        const hashlife_tally *const own = tallies[index];
        if (index >= MOST_NAMED)
            others += own->count;
        else
            used += (size_t)snprintf(text.at + used, sizeof text.at - used, "%s%" PRIu64 "%s%.32s",
                                     !index               ? ""
                                     : tallies[index + 1] ? ", "
                                                          : " and ",
                                     own->count, own->count == 1 ? " " : " × ",
                                     own->name ? own->name : own->apgcode);
    }
    if (others)
        snprintf(text.at + used, sizeof text.at - used, " and %" PRIu64 " other object%s", others,
                 others == 1 ? "" : "s");
    return text;
}

static void describe_emitter(FILE *stream, const hashlife_identity *what) {
    const bool has_list = what->emits && *what->emits;
    const phrase output = has_list ? list_objects(what->emits) : (phrase){"the same as last time"};
    if (what->kind == HASHLIFE_KIND_BREEDER)
        say(stream, "It is a breeder: what it makes goes on making more.%s%s%s%s%s",
            has_list && what->emits_span ? " In each span of " : "",
            has_list && what->emits_span ? what->emits_span : "",
            has_list && what->emits_span ? " generations there are " : "",
            has_list && what->emits_span ? output.at : "",
            has_list && what->emits_span ? " more made than in the span before." : "");
    else if (what->kind == HASHLIFE_KIND_REPLICATOR)
        say(stream,
            "It is a replicator: at generation %s it is %u copies of itself. Each does the "
            "same, "
            "but copies that meet may wipe each other out.",
            what->period, what->copies);
    else if (what->period && what->speed)
        say(stream,
            "It is a %s: every %s generations its engine is as it was, but has moved by (%s, %s), "
            "which is %s. Each time it %s %s.",
            hashlife_kind_name(what->kind), what->period, what->dx, what->dy, what->speed,
            what->kind == HASHLIFE_KIND_RAKE ? "sends off" : "leaves behind", output.at);
    else if (what->period)
        say(stream, "It is a %s: every %s generations it is as it was, and has sent off %s.",
            hashlife_kind_name(what->kind), what->period, output.at);
}

static void describe_ending(FILE *stream, const hashlife_identity *what) {
    if (what->kind == HASHLIFE_KIND_DIES)
        say(stream, "No cell is left at generation %s, and nothing comes of nothing.",
            what->settles);
    else if (what->kind == HASHLIFE_KIND_SETTLES && what->census && *what->census)
        say(stream, "By generation %s it has settled into %s.", what->settles,
            list_objects(what->census).at);
    else if (what->kind == HASHLIFE_KIND_STILL_LIFE)
        say(stream, "It is a still life: nothing ever changes.");
    else if (what->period)
        say(stream, "Every %s generations it is as it was%s.", what->period,
            what->speed ? ", only further on" : "");
}

static void add_up_law(FILE *stream, const hashlife_growth *growth, const hashlife_identity *what) {
    const hashlife_law *const law = growth->law;
    char *const term = spell_leading_term(growth);
    const char *const total = growth->coefficient && term ? term : "a multiple of t";
    if (law->order == 1)
        say(stream,
            "Nothing that it has made is lost, so the count rises by %s every %s generations. In t "
            "generations that adds up to about %s cells.",
            law->difference, law->period, total);
    else if (strcmp(law->difference, "0") != 0)
        say(stream,
            "So the gain over %s generations is itself %s higher each time. Such gains add up as "
            "1 + 2 + 3 + ... does, to about %s cells in t generations.",
            law->period, law->difference, growth->coefficient ? total : "a multiple of t²");
    else
        say(stream,
            "What it has made keeps changing, so the gain over %s generations depends on where "
            "they start. From each start it is steady, and adds up to a multiple of t.",
            law->period);
    if (what && what->period && !what->emits_span && strcmp(what->period, law->period) != 0)
        say(stream,
            "The count has period %s, not %s: it also depends on the phases of what has been made, "
            "and different arrangements may have equally many cells.",
            law->period, what->period);
    free(term);
}

static void add_up_rate(FILE *stream, const hashlife_growth *growth) {
    const hashlife_trough *const trough = growth->trough;
    const char *const factor = trough ? trough->factor : growth->anatomy->factor;
    const rate_text spelt = spell_rate(rate_of(growth));
    if (trough)
        say(stream,
            "It is a sawtooth: it builds something up, and takes all of it down again, to %s "
            "cells. "
            "Then it has the same parts as before, only further apart, so the next round takes "
            "about %s times as long and builds more. The peaks pass any number, but the dips "
            "never rise.",
            trough->population, factor);
    else if (growth->exponent == 0)
        say(stream,
            "It works in rounds, each longer than the last by a fixed factor, and every round "
            "leaves "
            "a little more behind. By generation t there have been about log t rounds, so the "
            "population passes any number, though ever more slowly.");
    else if (factor)
        say(stream,
            "It is like itself at every scale: at %s times the age, it is built on the same plan "
            "from "
            "about %.4g times as many pieces.",
            factor, pow(strtod(factor, NULL), growth->exponent));
    else
        say(stream,
            "It falls into parts that never meet, of which %" PRIu64 " keep%s growing. The fastest "
            "decides the rate.",
            growth->anatomy->growing_parts, growth->anatomy->growing_parts == 1 ? "s" : "");
    if (growth->growth_class && growth->exponent > 0)
        say(stream, "That is why its peaks grow as %s.", spelt.at);
}

static void describe_check(FILE *stream, const hashlife_anatomy *proof) {
    if (proof->tiles)
        say(stream,
            "The checker has run the rule on each of the %" PRIu64 " situations that ever arise%s, "
            "and found that they lead only to each other.",
            proof->blocks, proof->separate_from ? " in parts that it saw can never meet" : "");
    else if (proof->periodic_parts)
        say(stream,
            "The checker has run %s through its period, and found that no two can ever meet.",
            proof->periodic_parts == 1 ? "its one part" : "each part");
}

bool is_worth_identifying(const hashlife_growth *growth) {
    return growth->proved && (growth->exponent > 0 || growth->log_power == 0);
}

void print_explanation(FILE *stream, const hashlife_growth *growth, const hashlife_identity *what) {
    const hashlife_anatomy *const proof = growth->anatomy;
    if (!proof) {
        say(stream,
            "There is no proof to explain. A curve that has risen so far may still fall, as when a "
            "gun is hit by a glider from far away, so what is measured is only a guess.");
        return;
    }
    if (what && what->kind)
        (what->kind > HASHLIFE_KIND_SETTLES ? describe_emitter : describe_ending)(stream, what);
    if (!proof->factor && !proof->separate_from)
        say(stream, "The grid has only so many cells, and no more than all of them can be alive.");
    else if (growth->unbounded == HASHLIFE_NO)
        say(stream, "Nothing piles up, so the population is bounded.");
    else if (growth->law && growth->law->proved)
        add_up_law(stream, growth, what);
    else
        add_up_rate(stream, growth);
    describe_check(stream, proof);
}
