/* What a certificate says of a pattern's population. Time counts from the starting pattern. */
#ifndef HASHLIFE_PROOF_CHECK_CLAIM_H
#define HASHLIFE_PROOF_CHECK_CLAIM_H

#include "base/number.h"

/* From `start` on, the difference of this order between populations `period` apart is constant.
 * At order 0 the populations themselves repeat. */
typedef struct hl_law {
    uint32_t order;
    uint64_t period; /* 0 if there is no law */
    uint64_t start;
    int64_t difference;
    int64_t first[3]; /* the populations at the start, and up to `order` periods later */
} hl_law;

/* The generations after + factor * base^n - lag. Their steps are `lead`, and then `digit`s. */
typedef struct hl_sequence {
    uint32_t base, lead, digit;
    mpq_t factor, lag;
} hl_sequence;

/* The population is the same at `first`, and at factor * t + plus for each such t. The digits that
 * repeat are those of t / unit. */
typedef struct hl_trough {
    mpz_t population; /* 0 if there is none */
    mpz_t first, factor, plus, unit;
} hl_trough;

/* A tiling alone is a substitution if it has base 2 and Hashlife's squares, and else flat. */
typedef enum hl_method {
    METHOD_NONE,
    METHOD_SUBSTITUTION,
    METHOD_SEPARATION,
    METHOD_FINITE_GRID,
    METHOD_FLAT
} hl_method;

#define UNKNOWN_LOG_POWER UINT32_MAX

typedef struct hl_claim {
    bool is_unbounded;
    /* These four hold along the sequence. The class may be unknown though the exponent is not. */
    hashlife_growth_class class;
    double exponent;
    uint32_t log_power; /* of log t, as a factor; UNKNOWN_LOG_POWER if the class is unknown */
    mpq_t coefficient;  /* 0 if there is none */
    hl_sequence along;
    /* These hold at all generations. An exponent is negative if there is none. */
    double lower_exponent, upper_exponent;
    bool tends_to_infinity;
    bool is_regular; /* so the class holds at every generation */
    hl_law law;
    hl_trough trough;
    hl_method method;
    mpz_t after; /* the time of the separation */
} hl_claim;

/* It then claims nothing. */
void hl_claim_init(hl_claim *claim);
void hl_claim_clear(hl_claim *claim);

/* An unknown power of log t may be the higher. Of equal classes, the plainer sequence counts. */
bool hl_claim_is_faster(const hl_claim *first, const hl_claim *second);

/* Takes over the other's class, with all that goes with it, if it is the faster. */
bool hl_claim_keep_faster(hl_claim *kept, const hl_claim *other);

/* Whether no generations outgrow the sequence by any power that the bounds could tell. */
bool hl_claim_has_peaks(const hl_claim *claim);

/* As certificates and verdicts spell them, by value. */
extern const char *const hl_class_names[HASHLIFE_GROWTH_OTHER + 1];

/* No square in a certificate is deeper, which also bounds the depth of recursion. */
enum { CERTIFICATE_VERSION = 4, DEEPEST_LEVEL = 1000 };

#endif
