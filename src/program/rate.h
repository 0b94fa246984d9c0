/* Rates of growth, as users write and read them. */
#ifndef HASHLIFE_PROGRAM_RATE_H
#define HASHLIFE_PROGRAM_RATE_H

#include <hashlife.h>

/* t^exponent * (log t)^log_power. All zero is 1. */
typedef struct rate {
    double exponent, log_power;
} rate;

typedef struct rate_text {
    char at[72];
} rate_text;

/* For a known class. */
static inline rate rate_of(const hashlife_growth *growth) {
    return (rate){growth->exponent, growth->log_power};
}

/* Takes factors such as t, t^1.5, t^(1/3), sqrt(t) and log(t)^2, with stars or blanks between. */
bool read_rate(const char *text, rate *found);

/* The time and the value are both decimal logarithms. The rate's own logarithm is the natural one.
 */
double rate_at(rate own, double time);

/* Three decimals, or as many as keep it from looking whole. `rounded` is round, floor or ceil. */
rate_text spell_exponent(double exponent, double (*rounded)(double));

/* Such as "√t" or "t^1.585 log t". */
rate_text spell_rate(rate own);

/* The same with the coefficient if there is one, as in "22t/7". To be freed; NULL if out of memory.
 */
char *spell_leading_term(const hashlife_growth *growth);

#endif
