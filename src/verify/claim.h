/* What a certificate says of a pattern's population. Time counts from the starting pattern. */
#ifndef HASHLIFE_VERIFY_CLAIM_H
#define HASHLIFE_VERIFY_CLAIM_H

#include "base/number.h"

/* From `start` on, the difference of this order between populations `period` apart is constant.
 * At order 0 the populations themselves repeat. */
typedef struct hl_law {
    uint32_t order;
    uint64_t period; /* 0 if there is no law */
    uint64_t start;
    int64_t difference;
} hl_law;

typedef struct hl_claim {
    hashlife_growth_class class;
    double exponent;
    mpq_t coefficient; /* 0 if there is none */
    hl_law law;
} hl_claim;

typedef enum hl_method {
    METHOD_NONE,
    METHOD_SUBSTITUTION,
    METHOD_SEPARATION,
    METHOD_FINITE_GRID
} hl_method;

/* As certificates spell them, by value. */
extern const char *const hl_class_names[HASHLIFE_GROWTH_OTHER + 1];
extern const char *const hl_method_names[METHOD_FINITE_GRID + 1];

enum {
    /* Version 2 adds the diagram of a rule file. Without one, version 1 is written. */
    CERTIFICATE_VERSION = 2,
    /* Of any square in a certificate. It also bounds the depth of recursion. */
    DEEPEST_LEVEL = 1000
};

#endif
