/* The memo: what a reaction becomes in a step, wherever and whenever it happens.
 *
 * The key is the reaction's *shape*, and the background in a window that holds all that its trace
 * reads. That is known only once it has been traced. So each shape has a first window, and where
 * that proves too small, its contents lead to a wider one. Coordinates count from the shape's
 * corner. */
#ifndef HASHLIFE_ENGINE_REACTIONS_OUTCOMES_H
#define HASHLIFE_ENGINE_REACTIONS_OUTCOMES_H

#include "engine/reactions/ground.h"
#include "engine/reactions/records.h"

/* A larger reaction is chaos, which other algorithms are for. */
enum { LARGEST_REACTION = 400 };

typedef struct hl_shape hl_shape;
typedef struct hl_outcome hl_outcome;

typedef struct hl_piece {
    hl_shape *shape;
    hl_outcome *latest; /* that it has had, and mostly has again; or NULL */
    int32_t x, y;
} hl_piece;

/* Differences from the background. */
struct hl_shape {
    hl_bitmap cells;
    hl_piece alone;
    hl_outcome *in_the_open; /* for an empty first window; or NULL */
    uint32_t glider;         /* its kind, or NO_GLIDER */
};

typedef enum hl_fate {
    FATE_CHANGES,
    FATE_GLIDES,  /* a glider, with no background within two cells */
    FATE_RETURNS, /* it is the same after the step */
    FATE_STAYS,   /* and after each generation */
    FATE_UNKNOWN  /* without a wider window, which is its `reach` */
} hl_fate;

/* The window's words lie just before it. */
struct hl_outcome {
    hl_area window;
    hl_area reach; /* around the neighbours of all differences before the end of the step */
    hl_shape *shape;
    /* The latest that it came near, where that was, and the answer of hl_find_meeting(). */
    const hl_outcome *partner;
    int32_t right, down;
    hl_piece *joined;
    hl_fate fate;
    uint32_t piece_count;
    hl_piece pieces[];
};

static inline hl_bitmap hl_window_of(hl_outcome *outcome) {
    return (hl_bitmap){outcome->window, (uint64_t *)outcome - hl_area_words(outcome->window)};
}

/* With its records' context and the next two fields set, and all else zero, it is empty. */
typedef struct hl_outcomes {
    hl_records records;
    const hl_next_states *states;
    const hl_gliders *gliders;
    uint64_t traced;
    bool has_met_chaos; /* a reaction that is too large */
    /* Scratch. */
    hl_trace traces[2];
    hl_bitmap_words key, shape_key;
    hl_components components;
    ARRAY(hl_area) groups;
    ARRAY(uint32_t) group_of;
    ARRAY(hl_piece) pieces;
} hl_outcomes;

void hl_outcomes_free(hl_outcomes *memo);

/* These return NULL on failure. */

/* The bitmap has no empty border, and may lie anywhere. */
hl_shape *hl_shape_of(hl_outcomes *memo, const hl_bitmap *cells);
hl_shape *hl_shape_of_component(hl_outcomes *memo, const hl_components *found,
                                const hl_component *component);

/* For a shape at (x, y). */
hl_outcome *hl_find_outcome(hl_outcomes *memo, hl_shape *shape, const hl_ground *ground, int64_t x,
                            int64_t y);

/* The one reaction that two are if they meet in this step, with the second (right, down) from the
 * first. Its shape is NULL if they do not. */
hl_piece *hl_find_meeting(hl_outcomes *memo, hl_outcome *first, hl_outcome *second, int32_t right,
                          int32_t down);

/* Traces so many generations of an outcome, in the first or second of the memo's traces. */
const hl_trace *hl_retrace(hl_outcomes *memo, hl_outcome *outcome, uint32_t generations,
                           size_t which);

#endif
