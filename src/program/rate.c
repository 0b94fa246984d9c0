#include "program/rate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_POWER = 100 };

static bool take(const char **text, const char *word) {
    const char *const start = *text + strspn(*text, " ");
    const bool is_there = strncmp(start, word, strlen(word)) == 0;
    *text = is_there ? start + strlen(word) : *text;
    return is_there;
}

/* Not a number if there is none. */
static double take_number(const char **text) {
    char *end = NULL;
    const double number = strtod(*text, &end);
    const bool is_there = end != *text;
    *text = end;
    return is_there ? number : NAN;
}

static double take_power(const char **text) {
    if (take(text, "²"))
        return 2;
    if (!take(text, "^") && !take(text, "**"))
        return 1;
    if (!take(text, "("))
        return take_number(text);
    double power = take_number(text);
    power /= take(text, "/") ? take_number(text) : 1;
    return take(text, ")") ? power : NAN;
}

bool read_rate(const char *text, rate *found) {
    *found = (rate){0};
    do {
        if (take(&text, "sqrt(t)") || take(&text, "√t"))
            found->exponent += 0.5;
        else if (take(&text, "log(t)") || take(&text, "log t") || take(&text, "ln(t)"))
            found->log_power += take_power(&text);
        else if (take(&text, "t"))
            found->exponent += take_power(&text);
        else
            return false;
    } while (take(&text, "*") || text[strspn(text, " ")]);
    return found->exponent >= 0 && found->exponent <= LARGEST_POWER && found->log_power >= 0 &&
           found->log_power <= LARGEST_POWER;
}

double rate_at(rate own, double time) {
    return (own.exponent > 0 ? own.exponent * time : 0) +
           (own.log_power > 0 ? own.log_power * log10(time * M_LN10) : 0);
}

rate_text spell_exponent(double exponent, double (*rounded)(double)) {
    rate_text text;
    double scale = 1e3;
    while (exponent != floor(exponent) && fmod(rounded(exponent * scale), scale) == 0 &&
           scale < 1e15)
        scale *= 10;
    snprintf(text.at, sizeof text.at, "%.15g", rounded(exponent * scale) / scale);
    return text;
}

/* A proved exponent has nine decimals. */
static bool is_whole(double number) {
    return fabs(number - round(number)) < 1e-7;
}

static rate_text spell_power(const char *base, const char *bracketed, double power) {
    rate_text text = {""};
    if (power == 1 || power == 2)
        snprintf(text.at, sizeof text.at, "%s%s", power == 1 ? base : bracketed,
                 power == 1 ? "" : "²");
    else if (is_whole(power - 0.5) && power < 1)
        snprintf(text.at, sizeof text.at, "√%s", bracketed);
    else if (is_whole(3 * power) && !is_whole(power))
        snprintf(text.at, sizeof text.at, "%s^(%.0f/3)", bracketed, 3 * power);
    else if (power > 0)
        snprintf(text.at, sizeof text.at, "%s^%.20s", bracketed, spell_exponent(power, round).at);
    return text;
}

rate_text spell_rate(rate own) {
    rate_text text;
    snprintf(text.at, sizeof text.at, "%.32s%s%.32s", spell_power("t", "t", own.exponent).at,
             own.exponent > 0 && own.log_power > 0   ? " "
             : own.exponent > 0 || own.log_power > 0 ? ""
                                                     : "1",
             spell_power("log t", "(log t)", own.log_power).at);
    return text;
}

char *spell_leading_term(const hashlife_growth *growth) {
    const char *const fraction = growth->coefficient ? growth->coefficient : "1";
    const char *const slash = fraction + strcspn(fraction, "/");
    const int shown = slash - fraction == 1 && *fraction == '1' ? 0 : (int)(slash - fraction);
    char *term = NULL;
    return asprintf(&term, "%.*s%s%s", shown, fraction, spell_rate(rate_of(growth)).at, slash) < 0
               ? NULL
               : term;
}
