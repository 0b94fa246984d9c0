/* Least squares: a rate of growth with its lower terms, fitted to some doublings of a trend. */
#ifndef HASHLIFE_PROOF_SEARCH_FIT_H
#define HASHLIFE_PROOF_SEARCH_FIT_H

#include "proof/search/trend.h"

enum { MOST_LOG_POWER = 2 };

typedef struct hl_doublings {
    const hl_trend *trend;
    uint32_t first, end;
} hl_doublings;

/* t^exponent times a polynomial in log t of this degree; perhaps a multiple of t; and a constant.
 */
typedef struct hl_model {
    double exponent;
    uint32_t log_power;
    bool has_linear_term; /* only without logarithms */
} hl_model;

typedef struct hl_fit {
    hl_model model;
    double terms[MOST_LOG_POWER + 2]; /* the leading one first */
    hl_point origin;                  /* from which times and populations are taken */
    double misfit;                    /* the root of the mean square of the relative errors */
} hl_fit;

hl_fit hl_fit_model(hl_doublings span, hl_model model);

/* The plain power that fits best. Its exponent is negative where growth is slower than log t. */
hl_fit hl_fit_power(hl_doublings span);

/* The relative error at a point. */
double hl_fit_error(const hl_fit *fit, hl_point point);

/* As a logarithm, in absolute units. Not a number unless it is positive. */
double hl_fit_coefficient(const hl_fit *fit);

#endif
