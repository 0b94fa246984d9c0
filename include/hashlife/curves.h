/* Curves of the population, and the first generation at which it passes a count. */
#ifndef HASHLIFE_CURVES_H
#define HASHLIFE_CURVES_H

#include "core.h"

/* ---- Curves ---- */

typedef struct hashlife_sample {
    const char *generation;
    const char *population;
    const hashlife_rectangle *bounds;     /* NULL unless asked for, and if there are no cells */
    const char *const *state_populations; /* by state, from 1; NULL unless asked for */
    const char *z, *depth;                /* of the bounds, in three dimensions; else NULL */
    const char *births, *deaths; /* on the way to the next generation; NULL unless asked for */
} hashlife_sample;

/* The sample lasts only for the call. Returning false cancels. */
typedef bool (*hashlife_sample_callback)(const hashlife_sample *sample, void *data);

enum {
    HASHLIFE_CURVE_LOGARITHMIC = 1, /* space the points evenly by their logarithm */
    HASHLIFE_CURVE_BOUNDS = 2,
    HASHLIFE_CURVE_STATES = 4,
    HASHLIFE_CURVE_GENERATIONS_ONLY = 8, /* compute nothing: a sample has only its generation */
    HASHLIFE_CURVE_CHANGES = 16          /* births and deaths */
};

/* Samples the pattern's future in order, at `from` (NULL for its own generation), at `to`, and in
 * between: every `every` generations, or else at `points` generations in all, or with NULL and 0 at
 * a few hundred. More than 10^12 samples are refused. Memory does not grow with their number.
 * Far populations come from a proved law, where finding one is quicker. */
HASHLIFE_API hashlife_status hashlife_curve(hashlife_pattern *pattern, const char *from,
                                            const char *to, const char *every, uint64_t points,
                                            uint32_t flags, hashlife_sample_callback callback,
                                            void *data);

/* The same for the cells within a window, unless that is NULL. The whole pattern evolves. */
HASHLIFE_API hashlife_status hashlife_curve_within(hashlife_pattern *pattern,
                                                   const hashlife_rectangle *window,
                                                   const char *from, const char *to,
                                                   const char *every, uint64_t points,
                                                   uint32_t flags,
                                                   hashlife_sample_callback callback, void *data);

/* ---- Questions. doc/questions.md says how they are answered. ---- */

typedef enum hashlife_relation { HASHLIFE_AT_LEAST = 0, HASHLIFE_AT_MOST = 1 } hashlife_relation;

typedef struct hashlife_event {
    hashlife_answer found;
    /* The first at which it holds. If there is none, the last; if unknown, the last that is known
     * not to be it, or else the pattern's own. */
    const char *generation;
    hashlife_status limit; /* what cut the search short, if anything did */
} hashlife_event;

/* Seeks the first generation, from the pattern's own to `last`, at which the population is at least
 * or at most `count`. If `last` is NULL, it is 10^100 generations on. Unless `window` is NULL, only
 * the cells within it count. At a limit it succeeds, with what it knows. The result lives until the
 * pattern is freed or asked again. */
HASHLIFE_API hashlife_status hashlife_until(hashlife_pattern *pattern, hashlife_relation relation,
                                            const char *count, const hashlife_rectangle *window,
                                            const char *last, const hashlife_event **event);

#endif
