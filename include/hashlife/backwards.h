/* Life backwards. doc/backwards.md has the details. */
#ifndef HASHLIFE_BACKWARDS_H
#define HASHLIFE_BACKWARDS_H

#include "core.h"

/* Any incremental SAT solver, in the terms of IPASIR. The caller stops it at its own limits. */
typedef struct hashlife_solver {
    void *(*open)(void *data); /* NULL if out of memory */
    void (*add)(void *solver, int literal);
    int (*solve)(void *solver);              /* 10 if satisfiable, 20 if not, 0 if stopped */
    int (*value)(void *solver, int literal); /* positive if it is true */
    void (*close)(void *solver);
    void *data;
} hashlife_solver;

enum { HASHLIFE_USUAL_MARGIN = -1 };

typedef struct hashlife_ancestry {
    hashlife_answer exists;     /* within the margin */
    hashlife_answer orphan;     /* no surroundings could produce the pattern's bounding box */
    hashlife_answer is_minimal; /* yes only if that was sought, and proved */
    int32_t margin;
    hashlife_status limit; /* what cut the search short, if anything did */
} hashlife_ancestry;

/* Seeks a pattern that, after `generations`, is exactly this one, with all its cells within
 * `margin` of this one's bounding box. At a limit it succeeds, with what it knows. `*predecessor`
 * is NULL if none was found, and else the caller frees it. `*ancestry` lives until this pattern is
 * freed or searched again. */
HASHLIFE_API hashlife_status hashlife_find_predecessor(hashlife_pattern *pattern,
                                                       uint32_t generations, int32_t margin,
                                                       bool fewest_cells,
                                                       const hashlife_solver *solver,
                                                       const hashlife_ancestry **ancestry,
                                                       hashlife_pattern **predecessor);

/* Saves that question as a DIMACS formula. A path that ends in ".gz" is compressed. */
HASHLIFE_API hashlife_status hashlife_save_formula(hashlife_pattern *pattern, uint32_t generations,
                                                   int32_t margin, const char *path);

typedef struct hashlife_witness {
    size_t example; /* the index of the pattern that has the neighbourhood */
    const char *x, *y;
} hashlife_witness;

typedef struct hashlife_lesson {
    const char *rule;   /* the simplest that fits; NULL if none does */
    const char *family; /* "life-like", "isotropic" or "general" */
    const char *const
        *undetermined; /* the transitions that the examples never show; ends with NULL */
    /* If no rule fits: a neighbourhood, as "010/110/001", and two cells that have it. */
    const char *neighbourhood;
    const hashlife_witness *lives, *dies;
} hashlife_lesson;

/* Finds the two-state rule that takes each pattern to the next, on the unbounded plane. They share
 * a universe; their own rules are ignored. The result lives until the first pattern is freed or
 * learnt from again. */
HASHLIFE_API hashlife_status hashlife_learn(hashlife_pattern *const *patterns, size_t count,
                                            const hashlife_lesson **lesson);

#endif
