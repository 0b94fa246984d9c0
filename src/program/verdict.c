#include "program/verdict.h"

#include "program/print.h"
#include "program/rate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_t *law_as_json(const hashlife_law *law) {
    return law ? json_pack("{si ss ss ss ss ss? ss? ss}", "order", (int)law->order, "period",
                           law->period, "from", law->from, "difference", law->difference, "status",
                           law->proved ? "proved" : "checked", "checked_to", law->checked_to,
                           "sampled_to", law->sampled_to, "formula", law->formula)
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
    const hashlife_growth nothing = {.exponent = -1,
                                     .lower_exponent = -1,
                                     .upper_exponent = -1,
                                     .log_power = -1,
                                     .exponent_error = -1};
    growth = growth ? growth : &nothing;
    json_t *const fields =
        json_pack("{ss? so so so ss? sb so so so so so so ss? ss? ss?}", "class",
                  growth->class_name, "exponent", exponent_as_json(growth->exponent), "log_power",
                  exponent_as_json(growth->log_power), "exponent_error",
                  exponent_as_json(growth->exponent_error), "coefficient", growth->coefficient,
                  "proved", growth->proved, "unbounded", json_answer(growth->unbounded),
                  "lower_exponent", exponent_as_json(growth->lower_exponent), "upper_exponent",
                  exponent_as_json(growth->upper_exponent), "tends_to_infinity",
                  json_answer(growth->tends_to_infinity), "returns", trough_as_json(growth->trough),
                  "law", law_as_json(growth->law), "generations", growth->generations, "method",
                  growth->method, "limit", limit_name(growth->limit));
    const bool ok = json_object_update(object, fields) == 0;
    json_decref(fields);
    if (!ok)
        json_decref(object);
    return ok ? object : NULL;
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
    if (law->order || is_single)
        fprintf(stream, "    So at generation t, p(t) = %s.\n", law->formula);
    if (law->checked_to) {
        write_number(stream, "    It held at every generation up to ", law->checked_to, ",\n");
        write_number(stream, "    and at a few random ones below ", law->sampled_to,
                     ". It may fail at any other.\n");
    }
}

static void print_bounds(FILE *stream, const hashlife_growth *growth) {
    const rate_text rounded[] = {spell_exponent(growth->lower_exponent, floor),
                                 spell_exponent(growth->upper_exponent, ceil)};
    const char *const lower = rounded[0].at;
    const char *const upper = rounded[1].at;
    if (growth->upper_exponent == 0)
        write_line(stream,
                   "  Proved for all large generations: it grows more slowly than any power of t.");
    else if (strcmp(lower, upper) == 0)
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
    char *const spelt = spell_leading_term(growth);
    const char *const formula = spelt ? spelt : "(out of memory)";
    write_line(stream, growth->tends_to_infinity == HASHLIFE_YES
                           ? "  Proved: the population is unbounded, and tends to infinity."
                           : "  Proved: the population is unbounded.");
    fprintf(stream, "  Proved for %s: ", growth->generations);
    if (growth->growth_class == HASHLIFE_GROWTH_UNKNOWN)
        fprintf(stream,
                "the highest populations among them have exponent %s or more.\n"
                "    The class over all generations is not known.\n",
                spell_exponent(growth->exponent, round).at);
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

static void print_measurement(FILE *stream, const hashlife_growth *growth) {
    const rate_text exponent = spell_exponent(growth->exponent, round);
    fprintf(stream, "  Measured on %s: ", growth->generations);
    if (growth->growth_class == HASHLIFE_GROWTH_BOUNDED)
        write_line(stream, "it has set no record for long, and looks bounded.");
    else if (growth->growth_class && growth->exponent == 0)
        fprintf(stream, "it grows as %s.\n", spell_rate(rate_of(growth)).at);
    else if (growth->growth_class)
        fprintf(stream, "it grows as %s, with exponent %s ± %.1g.\n",
                spell_rate(rate_of(growth)).at, exponent.at, growth->exponent_error);
    else if (growth->exponent == 0 && growth->exponent_error < 0.1)
        write_line(stream, "it grows very slowly, if at all.");
    else
        fprintf(stream, "its peaks have exponent %s ± %.1g, but no simple rate fits.\n",
                exponent.at, growth->exponent_error);
}

void print_verdict(FILE *stream, const hashlife_growth *growth) {
    if (!growth->proved) {
        fprintf(stream, "  Nothing is proved%s%s%s.\n", growth->limit ? " within the " : "",
                growth->limit ? limit_name(growth->limit) : "", growth->limit ? " limit" : "");
        if (growth->exponent >= 0)
            print_measurement(stream, growth);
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
    printf("%-*s  %-11s  %-8s  %-9s  %-14s  %-19s  %s\n", width, "pattern", "class", "exponent",
           "log power", "coefficient", "law", "basis");
}

void print_verdict_row(const char *name, int width, const hashlife_growth *growth) {
    const hashlife_law *const law = growth->law;
    char log_power[16] = "-";
    char gain[96] = "-";
    if (growth->log_power >= 0)
        snprintf(log_power, sizeof log_power, "%d", growth->log_power);
    if (law && (law->order == 0 || strcmp(law->difference, "0") == 0))
        snprintf(gain, sizeof gain, "%speriod %s%s", law->order ? "gain of " : "", law->period,
                 law->proved ? "" : " (checked)");
    else if (law)
        snprintf(gain, sizeof gain, "%s+%s per %s%s", law->order == 2 ? "gain " : "",
                 law->difference, law->period, law->proved ? "" : " (checked)");
    const int used = print_plain(stdout, name);
    printf("%*s  %-11s  %-8s  %-9s  %-14s  %-19s  %s %s\n", width - used, "", growth->class_name,
           growth->exponent >= 0 ? spell_exponent(growth->exponent, round).at : "-", log_power,
           growth->coefficient ? growth->coefficient : "-", gain,
           growth->proved ? "proved for" : "measured on", growth->generations);
}
