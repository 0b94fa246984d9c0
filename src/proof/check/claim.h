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

/* The generations after + step * w, where w is `lead` and then any number of `digit` in `base`,
 * less `lag`. */
typedef struct hl_sequence {
    uint32_t base, lead, digit;
    uint32_t multiple; /* for a substitution: they are this odd number times 2^n, less the lag */
    mpz_t after, step, lag;
} hl_sequence;

/* The population is the same at `first`, and at factor * t + plus for each such t. The digits that
 * repeat are those of t / unit. */
typedef struct hl_trough {
    mpz_t population; /* 0 if there is none */
    mpz_t first, factor, plus, unit;
} hl_trough;

static inline void hl_trough_swap(hl_trough *first, hl_trough *second) {
    const hl_trough spare = *first;
    *first = *second;
    *second = spare;
}

/* The size of a proof. */
typedef struct hl_anatomy {
    uint32_t zoom; /* digits to a substitution */
    size_t tiles, blocks, periodic_parts, growing_parts;
} hl_anatomy;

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
    hl_anatomy anatomy;
} hl_claim;

/* It then claims nothing. */
void hl_claim_init(hl_claim *claim);
void hl_claim_clear(hl_claim *claim);
void hl_claim_swap(hl_claim *first, hl_claim *second);

bool hl_claim_is_faster(const hl_claim *first, const hl_claim *second);

/* Takes over the other's class, with all that goes with it, if it is the faster. The order in which
 * claims come makes no difference. */
bool hl_claim_keep_faster(hl_claim *kept, const hl_claim *other);

/* Whether no generations outgrow the sequence by any power that the bounds could tell. */
bool hl_claim_has_peaks(const hl_claim *claim);

typedef enum hl_method {
    METHOD_NONE,
    METHOD_SUBSTITUTION,
    METHOD_SEPARATION,
    METHOD_FINITE_GRID,
    METHOD_FLAT
} hl_method;

/* As certificates spell them, by value. */
extern const char *const hl_class_names[HASHLIFE_GROWTH_OTHER + 1];
extern const char *const hl_method_names[METHOD_FLAT + 1];

enum {
    CERTIFICATE_VERSION = 3,
    /* Of any square in a certificate. It also bounds the depth of recursion. */
    DEEPEST_LEVEL = 1000
};

#endif
