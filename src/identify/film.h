/* Successive generations of a small pattern, and the objects in them.
 *
 * Two cells belong to one object if they touch, if one is in the neighbourhood that makes the
 * other, or if between them they prevent a birth. So each object evolves as it would alone, and
 * what merely lies close, like the blocks of a bi-block, counts apart. */
#ifndef HASHLIFE_IDENTIFY_FILM_H
#define HASHLIFE_IDENTIFY_FILM_H

#include "identify/cells.h"

enum { MOST_FILMED_CELLS = 1 << 24 };

/* All zero but for the engine is empty. Under a rule that strobes, frame 0 is an even generation.
 */
typedef struct hl_film {
    hl_engine *engine;
    hl_cells cells;
    ARRAY(size_t) ends; /* of each frame's cells */
    bool is_loop;       /* the last frame is the first again, perhaps elsewhere */
} hl_film;

static inline size_t hl_frame_begin(const hl_film *film, size_t frame) {
    return frame ? film->ends.items[frame - 1] : 0;
}

static inline size_t hl_frame_size(const hl_film *film, size_t frame) {
    return film->ends.items[frame] - hl_frame_begin(film, frame);
}

static inline const hl_cell *hl_frame(const hl_film *film, size_t frame) {
    return film->cells.items + hl_frame_begin(film, frame);
}

/* Films a tree from an even generation. Clears `fits` if that takes too many cells. May collect. */
bool hl_shoot(hl_film *film, hl_tree tree, uint64_t frames, bool *fits);

void hl_film_clear(hl_film *film);

/* One object, from the frame in which it was found on. */
typedef struct hl_object {
    hl_film film;
    uint32_t period; /* 0 if it does not return within the film */
    int32_t shift[2];
    /* Over the cells of one period. Their quotient is a centre that moves steadily. */
    int64_t coordinate_sums[2], cell_count;
} hl_object;

/* The object lasts only for the call. */
typedef bool (*hl_object_callback)(const hl_object *object, void *data);

/* Calls back with each object of the middle frame, of a film with an odd number. The frames before
 * it show what its sparks came from. In a loop, which has all of the past, it is the first frame.
 */
bool hl_find_objects(const hl_film *film, hl_object_callback callback, void *data);

#endif
