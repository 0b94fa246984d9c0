/* How differences from a still background evolve, generation by generation. */
#ifndef HASHLIFE_ENGINE_REACTIONS_TRACE_H
#define HASHLIFE_ENGINE_REACTIONS_TRACE_H

#include "engine/reactions/bitmap.h"
#include "rules/rule.h"

enum {
    STEP_GENERATIONS = 16,
    /* A cell's next state depends on a difference only if that is its neighbour, and then on its
     * other neighbours too. So a generation reads the background this far from the differences. */
    READ_MARGIN = 2
};

typedef struct hl_next_states {
    bool is_life;
    bool by_rows[NEIGHBOURHOODS]; /* three bits from each row, the northern and western lowest */
} hl_next_states;

/* For a two-state rule that does not strobe. */
void hl_list_next_states(const hl_rule *rule, bool is_life, hl_next_states *states);

/* All zero is a fresh one. All its bitmaps have the same area, which light cannot leave. */
typedef struct hl_trace {
    hl_bitmap_words storage;
    hl_bitmap background;
    hl_area boxes[STEP_GENERATIONS + 1]; /* around the differences */
} hl_trace;

/* The differences are those of a bitmap with no empty border. The caller then fills in the
 * background. */
bool hl_trace_begin(hl_context *context, hl_trace *trace, const hl_bitmap *differences);

/* Reads the background only within READ_MARGIN of the boxes before the last. */
void hl_trace_run(hl_trace *trace, const hl_next_states *states, uint32_t generations);

static inline hl_bitmap hl_trace_at(const hl_trace *trace, uint32_t generation) {
    const hl_bitmap background = trace->background;
    return (hl_bitmap){background.area,
                       background.words + (generation + 1) * hl_area_words(background.area)};
}

/* Whether, before the end of the step, a cell is ever the neighbour of differences of both. If not,
 * then by induction each evolves as if the other were not there. The second is moved. */
bool hl_traces_meet(const hl_trace *first, const hl_trace *second, int32_t right, int32_t down);

#endif
