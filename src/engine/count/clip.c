#include "engine/count/clip.h"

/* An edge's code counts the quarters that it has come in from its own side: none if it misses what
 * the node owns, and PAST if it has passed all of that. */
enum { CODE_BITS = 3, PAST = 4, QUARTER_OF_BLOCK = BLOCK_SIDE / 4 };

const hl_window *hl_window_init(hl_window *window, const hl_box *box) {
    mpz_inits(window->edges[0], window->edges[1], window->edges[2], window->edges[3], NULL);
    for (uint32_t edge = 0; box && edge < 4; edge++) {
        const uint32_t axis = edge % 2;
        mpz_add_ui(window->edges[edge], edge < 2 ? BOX_LOW(box, axis) : BOX_HIGH(box, axis),
                   edge / 2);
        mpz_sub_ui(window->edges[edge], window->edges[edge], axis ? ROOT_CENTRE_Y : 0);
    }
    return box ? window : NULL;
}

void hl_window_clear(hl_window *window) {
    for (uint32_t edge = 0; edge < 4; edge++)
        mpz_clear(window->edges[edge]);
}

/* From -1, for all before the node, to 3, for all after what it owns. */
static int32_t quarter_of(hl_clip clip, uint32_t edge) {
    const int32_t code = (int32_t)(clip >> CODE_BITS * edge & ((1U << CODE_BITS) - 1));
    return edge < 2 ? code - 1 : 3 - code;
}

static hl_clip clip_of(const int32_t quarters[4]) {
    hl_clip clip = CLIP_INSIDE;
    for (uint32_t edge = 0; edge < 4; edge++) {
        const int32_t code = edge < 2 ? quarters[edge] + 1 : 3 - quarters[edge];
        if (code >= PAST)
            return CLIP_OUTSIDE;
        clip |= (uint32_t)MAXIMUM(code, 0) << CODE_BITS * edge;
    }
    return clip;
}

hl_clip hl_clip_of_tree(const hl_window *window, uint32_t level) {
    if (!window)
        return CLIP_INSIDE;
    int32_t quarters[4];
    mpz_t place;
    mpz_init(place);
    for (uint32_t edge = 0; edge < 4; edge++) {
        mpz_fdiv_q_2exp(place, window->edges[edge], level - 1);
        quarters[edge] =
            1 + (hl_number_fits(place, 2) ? (int32_t)mpz_get_si(place) : 4 * mpz_sgn(place));
    }
    mpz_clear(place);
    return clip_of(quarters);
}

hl_clip hl_clip_of_part(const hl_window *window, hl_clip clip, uint32_t level, uint32_t half,
                        uint32_t corner) {
    if (clip == CLIP_INSIDE)
        return clip;
    int32_t quarters[4];
    for (uint32_t edge = 0; edge < 4; edge++)
        quarters[edge] = 2 * quarter_of(clip, edge) + mpz_tstbit(window->edges[edge], level - 3) -
                         (int32_t)(half + 2 * (corner >> edge % 2 & 1));
    return clip_of(quarters);
}

uint32_t hl_count_clipped(const hl_window *window, hl_clip clip, const uint32_t *centre,
                          uint32_t planes) {
    uint32_t places[4];
    for (uint32_t edge = 0; edge < 4; edge++) {
        const int32_t place = (quarter_of(clip, edge) - 1) * QUARTER_OF_BLOCK +
                              (int32_t)mpz_fdiv_ui(window->edges[edge], QUARTER_OF_BLOCK);
        places[edge] = (uint32_t)MINIMUM(MAXIMUM(place, 0), LEAF_SIDE);
    }
    uint32_t count = 0;
    for (uint32_t row = places[1]; places[0] < places[2] && row < places[3]; row++)
        count += (uint32_t)__builtin_popcount(hl_leaf_live(centre, planes, row) &
                                              hl_leaf_columns(places[0], places[2] - places[0]));
    return count;
}
