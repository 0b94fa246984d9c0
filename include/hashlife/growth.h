/* Growth. doc/growth.md says what is proved, and how. */
#ifndef HASHLIFE_GROWTH_H
#define HASHLIFE_GROWTH_H

#include "core.h"

typedef enum hashlife_growth_class {
    HASHLIFE_GROWTH_UNKNOWN = 0,
    HASHLIFE_GROWTH_BOUNDED = 1,
    HASHLIFE_GROWTH_LOGARITHMIC = 2,
    HASHLIFE_GROWTH_LINEAR = 3,
    HASHLIFE_GROWTH_QUADRATIC = 4,
    HASHLIFE_GROWTH_POWER = 5,
    HASHLIFE_GROWTH_OTHER = 6 /* such as t log t */
} hashlife_growth_class;

/* For every generation t from `from` on, with P the period and c the difference:
 *   order 0   p(t+P) = p(t)
 *   order 1   p(t+P) = p(t) + c
 *   order 2   p(t+2P) - 2 p(t+P) + p(t) = c
 * The period and the first generation are the least possible. */
typedef struct hashlife_law {
    uint32_t order;
    const char *period, *from, *difference;
    bool proved;
    /* If not, it held at every generation up to the first of these, and at a few random ones up to
     * the second. It may fail anywhere else. Both are NULL if it is proved. */
    const char *checked_to, *sampled_to;
    /* p(t) itself, in UTF-8, as in "t²/768 + a·t + b, with a and b by t mod 960". */
    const char *formula;
} hashlife_law;

/* The population is the same at generation `first`, and at factor * t + plus for each such t. */
typedef struct hashlife_trough {
    const char *population, *first, *factor, *plus;
} hashlife_trough;

/* What a proof consists of. doc/growth.md has the terms. */
typedef struct hashlife_anatomy {
    const char *factor, *side; /* of the substitution and its tiles; NULL unless there is one */
    uint64_t tiles, blocks;
    const char *separate_from; /* the generation; NULL unless it is a separation */
    uint64_t periodic_parts, growing_parts;
} hashlife_anatomy;

/* What a theorem for Coq may claim. */
enum {
    HASHLIFE_CLAIM_UNBOUNDED = 1,
    HASHLIFE_CLAIM_RATE = 2, /* a whole rate that the peaks reach */
    HASHLIFE_CLAIM_LAW = 4,
    HASHLIFE_CLAIM_RETURNS = 8,
    HASHLIFE_CLAIM_LOWER_BOUND = 16, /* at every generation. It may be weaker than the checker's. */
    HASHLIFE_CLAIM_UPPER_BOUND = 32,
    HASHLIFE_CLAIM_PERIOD = 64 /* of the cells themselves */
};

typedef struct hashlife_growth {
    hashlife_growth_class growth_class;
    const char *class_name; /* "linear" and so on */
    /* If so, the population is proved bounded at every generation, or else proved unbounded, with
     * this exponent along `generations`. The class is that of the peaks over all generations, and
     * unknown if others may grow faster. If not, the class and the exponent are only measured. */
    bool proved;
    double exponent;         /* negative if not even measured */
    const char *coefficient; /* the limit of population / t^exponent, as "1/6"; or NULL */
    const hashlife_law *law; /* or NULL */
    const char *generations; /* in words: those for which the class is proved or was measured */
    const char *method;      /* of the proof, as certificates name it; or NULL */
    hashlife_status limit;   /* what cut the search short, if anything did */
    /* Where the proof covers only the generations `offset` + 2^n: that number; else NULL. */
    const char *offset;
    /* Without a proof: measured from 2^first to 2^last generations on. 0 if not even that. */
    uint32_t first_measured, last_measured;
    /* At every large t, the population is between t^(lower - e) and t^(upper + e), for each e > 0.
     * Negative where that is not proved. */
    double lower_exponent, upper_exponent;
    const hashlife_trough *trough;   /* that a sawtooth is proved to return to; or NULL */
    const hashlife_anatomy *anatomy; /* NULL without a proof */
    hashlife_answer unbounded, tends_to_infinity; /* as far as that is proved */
    /* The peaks grow as t^exponent * (log t)^log_power. Negative if the class is unknown. */
    int32_t log_power;
    /* A measured exponent is the simplest fraction within this error. Negative for any other. */
    double exponent_error;
    uint32_t theorem_claims; /* those of the theorem that was last made from this result */
} hashlife_growth;

/* Seeks a proof until the checker has accepted one, the progress callback cancels, or memory runs
 * out. In each case it succeeds, with what it knows by then. Without a callback, an irregular
 * pattern may never end. The caller frees the result, with hashlife_growth_free(). */
HASHLIFE_API hashlife_status hashlife_find_growth(hashlife_pattern *pattern,
                                                  hashlife_growth **growth);

/* For a proved result of hashlife_find_growth(). A path that ends in ".gz" is compressed. */
HASHLIFE_API hashlife_status hashlife_save_certificate(hashlife_growth *growth, const char *path);

/* Whether the pattern's rule and size allow a theorem for Coq. Where there is none to state, this
 * and the next fail with HASHLIFE_ERROR_RANGE and the reason. */
HASHLIFE_API hashlife_status hashlife_check_theorem(hashlife_pattern *pattern);

/* For a result of hashlife_find_growth(): saves a file in which Coq proves what it can of that. If
 * the proof is by parts, and the pattern does not return, it first seeks one of the whole. */
HASHLIFE_API hashlife_status hashlife_save_theorem(hashlife_growth *growth, const char *path);

/* The same two in memory, outside the limit. A zero follows the `size` bytes. The caller releases
 * them with free(). */
HASHLIFE_API hashlife_status hashlife_certificate_to_bytes(hashlife_growth *growth, char **bytes,
                                                           size_t *size);
HASHLIFE_API hashlife_status hashlife_theorem_to_bytes(hashlife_growth *growth, char **bytes,
                                                       size_t *size);

/* Saves a file in which Coq proves the exact population at a generation, less than 2^1000 ahead. */
HASHLIFE_API hashlife_status hashlife_save_population_theorem(hashlife_pattern *pattern,
                                                              const char *generation,
                                                              const char *path);

/* Gets a residue r of a law's period, and c0, c1 and c2 as exact fractions, such as "-7/768". Then
 * p(t) = c0 + c1 t + c2 t^2 at each generation t of that residue at which the law holds. The texts
 * last only for the call. Returning false cancels. */
typedef bool (*hashlife_residue_callback)(uint64_t residue, const char *const coefficients[3],
                                          void *data);

/* Goes through the residues in order, for the law of this pattern. A period over 2^24 is refused
 * with HASHLIFE_ERROR_RANGE. */
HASHLIFE_API hashlife_status hashlife_formula(hashlife_pattern *pattern, const hashlife_law *law,
                                              hashlife_residue_callback callback, void *data);

/* Checks a certificate, gzip or not, without the engine. Gives what it establishes and, unless
 * `start` is NULL, the pattern that it speaks of. The caller frees both. */
HASHLIFE_API hashlife_status hashlife_verify(hashlife_universe *universe, FILE *stream,
                                             const char *name, hashlife_growth **growth,
                                             hashlife_pattern **start);

/* Accepts NULL. Freeing the universe frees its remaining results too. */
HASHLIFE_API void hashlife_growth_free(hashlife_growth *growth);

#endif
