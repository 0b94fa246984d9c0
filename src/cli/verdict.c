#include "cli/verdict.h"

#include "cli/print.h"

#include <string.h>

static json_t *law_as_json(const hashlife_law *law) {
    return law ? json_pack("{si ss ss ss ss}", "order", (int)law->order, "period", law->period,
                           "from", law->from, "difference", law->difference, "status",
                           law->proved ? "proved" : "checked")
               : json_null();
}

json_t *add_growth_fields(json_t *object, const hashlife_growth *growth) {
    const hashlife_growth nothing = {.exponent = -1};
    growth = growth ? growth : &nothing;
    const bool is_whole = growth->exponent == (int)growth->exponent;
    json_t *const fields =
        json_pack("{ss? so ss? sb so so ss? ss? ss?}", "class", growth->class_name, "exponent",
                  growth->exponent < 0 ? json_null()
                  : is_whole           ? json_integer((int)growth->exponent)
                                       : json_real(growth->exponent),
                  "coefficient", growth->coefficient, "proved", growth->proved, "unbounded",
                  growth->proved ? json_boolean(growth->growth_class != HASHLIFE_GROWTH_BOUNDED)
                                 : json_null(),
                  "law", law_as_json(growth->law), "generations", growth->generations, "method",
                  growth->method, "limit", limit_name(growth->limit));
    const bool ok = json_object_update(object, fields) == 0;
    json_decref(fields);
    if (!ok)
        json_decref(object);
    return ok ? object : NULL;
}

void spell_formula(const hashlife_growth *growth, char formula[FORMULA_SIZE]) {
    const char *const fraction =
        growth->coefficient && strlen(growth->coefficient) < FORMULA_SIZE - 8 ? growth->coefficient
                                                                              : "1";
    const char *const slash = fraction + strcspn(fraction, "/");
    const int shown = slash - fraction == 1 && *fraction == '1' ? 0 : (int)(slash - fraction);
    *formula = '\0';
    if (growth->growth_class == HASHLIFE_GROWTH_LINEAR ||
        growth->growth_class == HASHLIFE_GROWTH_QUADRATIC)
        snprintf(formula, FORMULA_SIZE, "%.*st%s%s", shown, fraction,
                 growth->growth_class == HASHLIFE_GROWTH_LINEAR ? "" : "²", slash);
    else if (growth->growth_class == HASHLIFE_GROWTH_POWER)
        snprintf(formula, FORMULA_SIZE, "t^%.4g", growth->exponent);
    else if (growth->growth_class == HASHLIFE_GROWTH_LOGARITHMIC)
        snprintf(formula, FORMULA_SIZE, "log t");
}

static void print_law(const hashlife_law *law) {
    const bool is_single = strcmp(law->period, "1") == 0;
    fputs(law->proved ? "  Proved: from generation "
                      : "  Checked at random far generations, not proved: from generation ",
          stdout);
    print_grouped(stdout, law->from);
    if (law->order == 0) {
        fputs(is_single ? " on, the population is constant" : " on, the population repeats",
              stdout);
    } else if (strcmp(law->difference, "0") == 0) {
        fputs(" on, its gain depends on the phase, and repeats", stdout);
    } else {
        fputs(law->order == 1 ? " on, it gains " : " on, its gain rises by ", stdout);
        print_grouped(stdout, law->difference);
        fputs(strcmp(law->difference, "1") == 0 ? " cell" : " cells", stdout);
    }
    if (!is_single) {
        fputs(" every ", stdout);
        print_grouped(stdout, law->period);
    }
    puts(!is_single ? " generations." : law->order ? " every generation." : ".");
    if (law->order == 2)
        printf("    That is, p(t + 2·%s) - 2 p(t + %s) + p(t) = %s.\n", law->period, law->period,
               law->difference);
}

static void print_proved_class(const hashlife_growth *growth) {
    char formula[FORMULA_SIZE];
    spell_formula(growth, formula);
    puts("  Proved: the population is unbounded.");
    printf("  Proved for %s: ", growth->generations);
    if (growth->growth_class == HASHLIFE_GROWTH_OTHER)
        printf("it grows with exponent %.4g, but not as a plain power of t.\n", growth->exponent);
    else if (growth->coefficient)
        printf("it grows %sly, as %s.\n", growth->exponent == 1 ? "linear" : "quadratical",
               formula);
    else
        printf("its peaks grow as %s, up to a constant factor.\n", formula);
    if (!growth->law || !growth->law->proved)
        puts("  Nothing is proved of the generations in between.");
}

void print_verdict(const hashlife_growth *growth) {
    if (!growth->proved) {
        printf("  Nothing is proved%s%s%s.\n", growth->limit ? " within the " : "",
               growth->limit ? limit_name(growth->limit) : "", growth->limit ? " limit" : "");
        if (growth->exponent >= 0)
            printf("  Measured on %s: the exponent is %.3f, which %s%s.\n", growth->generations,
                   growth->exponent,
                   growth->growth_class == HASHLIFE_GROWTH_POWER ? "looks like a "
                   : growth->growth_class                        ? "looks "
                                                                 : "suggests no class",
                   growth->growth_class ? growth->class_name : "");
    } else if (growth->growth_class == HASHLIFE_GROWTH_BOUNDED) {
        printf("  Proved for all generations: the population is bounded%s.\n",
               strcmp(growth->method, "finite-grid") == 0 ? ", since the grid is finite" : "");
    } else {
        print_proved_class(growth);
    }
    if (growth->law)
        print_law(growth->law);
}

void print_verdict_header(int width) {
    printf("%-*s  %-11s  %-8s  %-14s  %-19s  %s\n", width, "pattern", "class", "exponent",
           "coefficient", "law", "basis");
}

void print_verdict_row(const char *name, int width, const hashlife_growth *growth) {
    static const char *const signs[] = {"", "+", "++"};
    const hashlife_law *const law = growth->law;
    char exponent[16] = "-";
    char rate[64] = "-";
    if (growth->exponent >= 0)
        snprintf(exponent, sizeof exponent, "%.4g", growth->exponent);
    if (law)
        snprintf(rate, sizeof rate, "%s%s%s %s%s", signs[law->order],
                 law->order ? law->difference : "", law->order ? " per" : "period", law->period,
                 law->proved ? "" : " (checked)");
    print_plain(stdout, name);
    printf("%*s  %-11s  %-8s  %-14s  %-19s  %s %s\n", width - (int)strlen(name), "",
           growth->class_name, exponent, growth->coefficient ? growth->coefficient : "-", rate,
           growth->proved ? "proved for" : "measured on", growth->generations);
}
