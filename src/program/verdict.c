#include "program/verdict.h"

#include "program/print.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_t *law_as_json(const hashlife_law *law) {
    return law ? json_pack("{si ss ss ss ss ss? ss?}", "order", (int)law->order, "period",
                           law->period, "from", law->from, "difference", law->difference, "status",
                           law->proved ? "proved" : "checked", "checked_to", law->checked_to,
                           "sampled_to", law->sampled_to)
               : json_null();
}

static json_t *trough_as_json(const hashlife_trough *trough) {
    return trough ? json_pack("{ss ss ss ss}", "population", trough->population, "first",
                              trough->first, "factor", trough->factor, "plus", trough->plus)
                  : json_null();
}

static json_t *exponent_as_json(double exponent) {
    if (exponent < 0)
        return json_null();
    return exponent == (int)exponent ? json_integer((int)exponent) : json_real(exponent);
}

/* Null where neither is proved. */
json_t *add_growth_fields(json_t *object, const hashlife_growth *growth) {
    const hashlife_growth nothing = {.exponent = -1, .lower_exponent = -1, .upper_exponent = -1};
    growth = growth ? growth : &nothing;
    json_t *const fields = json_pack(
        "{ss? so ss? sb so so so so so so ss? ss? ss?}", "class", growth->class_name, "exponent",
        exponent_as_json(growth->exponent), "coefficient", growth->coefficient, "proved",
        growth->proved, "unbounded", json_answer(growth->unbounded), "lower_exponent",
        exponent_as_json(growth->lower_exponent), "upper_exponent",
        exponent_as_json(growth->upper_exponent), "tends_to_infinity",
        json_answer(growth->tends_to_infinity), "returns", trough_as_json(growth->trough), "law",
        law_as_json(growth->law), "generations", growth->generations, "method", growth->method,
        "limit", limit_name(growth->limit));
    const bool ok = json_object_update(object, fields) == 0;
    json_decref(fields);
    if (!ok)
        json_decref(object);
    return ok ? object : NULL;
}

enum { EXPONENT_SIZE = 32 };

/* Three decimals, or as many as keep it from looking whole. `rounded` is round, floor or ceil. */
static const char *spell_rounded(double exponent, double (*rounded)(double),
                                 char text[EXPONENT_SIZE]) {
    double scale = 1e3;
    while (exponent != floor(exponent) && fmod(rounded(exponent * scale), scale) == 0 &&
           scale < 1e15)
        scale *= 10;
    snprintf(text, EXPONENT_SIZE, "%.15g", rounded(exponent * scale) / scale);
    return text;
}

static const char *spell_exponent(double exponent, char text[EXPONENT_SIZE]) {
    return spell_rounded(exponent, round, text);
}

char *spell_formula(const hashlife_growth *growth) {
    const char *const fraction = growth->coefficient ? growth->coefficient : "1";
    const char *const slash = fraction + strcspn(fraction, "/");
    const int shown = slash - fraction == 1 && *fraction == '1' ? 0 : (int)(slash - fraction);
    const size_t size = strlen(fraction) + 2 * (size_t)EXPONENT_SIZE;
    char *const formula = calloc(size, 1);
    char exponent[EXPONENT_SIZE];
    if (!formula)
        return NULL;
    if (growth->growth_class == HASHLIFE_GROWTH_LINEAR ||
        growth->growth_class == HASHLIFE_GROWTH_QUADRATIC)
        snprintf(formula, size, "%.*st%s%s", shown, fraction,
                 growth->growth_class == HASHLIFE_GROWTH_LINEAR ? "" : "²", slash);
    else if (growth->growth_class == HASHLIFE_GROWTH_POWER)
        snprintf(formula, size, "t^%s", spell_exponent(growth->exponent, exponent));
    else if (growth->growth_class == HASHLIFE_GROWTH_LOGARITHMIC)
        snprintf(formula, size, "log t");
    return formula;
}

static void print_law(FILE *stream, const hashlife_law *law) {
    const bool is_single = strcmp(law->period, "1") == 0;
    fputs(law->proved ? "  Proved: from generation " : "  Checked, not proved: from generation ",
          stream);
    print_grouped(stream, law->from);
    if (law->order == 0) {
        fputs(is_single ? " on, the population is constant" : " on, the population repeats",
              stream);
    } else if (strcmp(law->difference, "0") == 0) {
        fputs(" on, its gain depends on the phase, and repeats", stream);
    } else {
        fputs(law->order == 1 ? " on, it gains " : " on, its gain rises by ", stream);
        print_grouped(stream, law->difference);
        fputs(strcmp(law->difference, "1") == 0 ? " cell" : " cells", stream);
    }
    if (!is_single) {
        fputs(" every ", stream);
        print_grouped(stream, law->period);
    }
    write_line(stream, !is_single ? " generations." : law->order ? " every generation." : ".");
    if (law->order == 2)
        fprintf(stream, "    That is, p(t + 2·%s) - 2 p(t + %s) + p(t) = %s.\n", law->period,
                law->period, law->difference);
    if (law->checked_to) {
        write_number(stream, "    It held at every generation up to ", law->checked_to, ",\n");
        write_number(stream, "    and at a few random ones below ", law->sampled_to,
                     ". It may fail at any other.\n");
    }
}

static void print_bounds(FILE *stream, const hashlife_growth *growth) {
    char lower[EXPONENT_SIZE];
    char upper[EXPONENT_SIZE];
    spell_rounded(growth->lower_exponent, floor, lower);
    spell_rounded(growth->upper_exponent, ceil, upper);
    if (strcmp(lower, upper) == 0)
        fprintf(stream, "  Proved for all large generations: its exponent tends to %s.\n", upper);
    else if (growth->lower_exponent > 0)
        fprintf(stream,
                "  Proved for all large generations: its exponent stays between %s and %s.\n",
                lower, upper);
    else
        fprintf(stream, "  Proved for all large generations: its exponent does not exceed %s.\n",
                upper);
}

static void print_trough(FILE *stream, const hashlife_trough *trough) {
    write_number(stream, "  Proved: it is a sawtooth, which returns to ", trough->population,
                 strcmp(trough->population, "1") == 0 ? " cell for ever:\n" : " cells for ever:\n");
    write_number(stream, "    at generation ", trough->first, ", and from each such t again at ");
    fprintf(stream, "%s t", trough->factor);
    if (strcmp(trough->plus, "0") != 0)
        fprintf(stream, " %c %s", *trough->plus == '-' ? '-' : '+',
                trough->plus + (*trough->plus == '-'));
    write_line(stream, ".");
}

static void print_proved_class(FILE *stream, const hashlife_growth *growth) {
    char *const spelt = spell_formula(growth);
    const char *const formula = spelt ? spelt : "(out of memory)";
    char exponent[EXPONENT_SIZE];
    spell_exponent(growth->exponent, exponent);
    write_line(stream, growth->tends_to_infinity == HASHLIFE_YES
                           ? "  Proved: the population is unbounded, and tends to infinity."
                           : "  Proved: the population is unbounded.");
    fprintf(stream, "  Proved for %s: ", growth->generations);
    if (growth->growth_class == HASHLIFE_GROWTH_UNKNOWN)
        fprintf(stream,
                "the highest populations among them have exponent %s or more.\n"
                "    The class over all generations is not known.\n",
                exponent);
    else if (growth->growth_class == HASHLIFE_GROWTH_OTHER)
        fprintf(stream, "it grows with exponent %s, but not as a plain power of t.\n", exponent);
    else if (growth->coefficient)
        fprintf(stream, "it grows %sly, as %s.\n", growth->exponent == 1 ? "linear" : "quadratical",
                formula);
    else
        fprintf(stream, "its peaks%s grow as %s, up to a constant factor.\n",
                strchr(growth->generations, '^') ? " among them" : "", formula);
    if (!growth->law || !growth->law->proved)
        print_bounds(stream, growth);
    if (growth->trough)
        print_trough(stream, growth->trough);
    free(spelt);
}

void print_verdict(FILE *stream, const hashlife_growth *growth) {
    if (!growth->proved) {
        fprintf(stream, "  Nothing is proved%s%s%s.\n", growth->limit ? " within the " : "",
                growth->limit ? limit_name(growth->limit) : "", growth->limit ? " limit" : "");
        if (growth->exponent >= 0)
            fprintf(stream, "  Measured on %s: the exponent of the peaks is %.3f, which %s%s.\n",
                    growth->generations, growth->exponent,
                    growth->growth_class == HASHLIFE_GROWTH_POWER ? "looks like a "
                    : growth->growth_class                        ? "looks "
                                                                  : "suggests no class",
                    growth->growth_class ? growth->class_name : "");
    } else if (growth->growth_class == HASHLIFE_GROWTH_BOUNDED) {
        fprintf(stream, "  Proved for all generations: the population is bounded%s.\n",
                strcmp(growth->method, "finite-grid") == 0 ? ", since the grid is finite" : "");
    } else {
        print_proved_class(stream, growth);
    }
    if (growth->law)
        print_law(stream, growth->law);
}

void print_verdict_header(int width) {
    printf("%-*s  %-11s  %-8s  %-14s  %-19s  %s\n", width, "pattern", "class", "exponent",
           "coefficient", "law", "basis");
}

void print_verdict_row(const char *name, int width, const hashlife_growth *growth) {
    const hashlife_law *const law = growth->law;
    char exponent[EXPONENT_SIZE] = "-";
    char rate[96] = "-";
    if (growth->exponent >= 0)
        spell_exponent(growth->exponent, exponent);
    if (law && (law->order == 0 || strcmp(law->difference, "0") == 0))
        snprintf(rate, sizeof rate, "%speriod %s%s", law->order ? "gain of " : "", law->period,
                 law->proved ? "" : " (checked)");
    else if (law)
        snprintf(rate, sizeof rate, "%s+%s per %s%s", law->order == 2 ? "gain " : "",
                 law->difference, law->period, law->proved ? "" : " (checked)");
    const int used = print_plain(stdout, name);
    printf("%*s  %-11s  %-8s  %-14s  %-19s  %s %s\n", width - used, "", growth->class_name,
           exponent, growth->coefficient ? growth->coefficient : "-", rate,
           growth->proved ? "proved for" : "measured on", growth->generations);
}
