#include "proof/check/track.h"

void hl_track_init(hl_track *track) {
    hl_motion_init(&track->motion);
    mpz_init(track->stride);
    for (size_t axis = 0; axis < 2; axis++)
        mpq_inits(track->velocity[axis], track->low[axis], track->high[axis], NULL);
}

void hl_track_clear(hl_track *track) {
    hl_motion_clear(&track->motion);
    mpz_clear(track->stride);
    for (size_t axis = 0; axis < 2; axis++)
        mpq_clears(track->velocity[axis], track->low[axis], track->high[axis], NULL);
}

void hl_track_include(hl_track *track, const mpz_t generation, uint32_t axis, const mpz_t least,
                      const mpz_t greatest) {
    mpq_set_num(track->velocity[axis], track->motion.shift[axis]);
    mpq_set_den(track->velocity[axis], track->motion.period);
    mpq_canonicalize(track->velocity[axis]);
    mpq_t edge;
    mpq_init(edge);
    for (int side = -1; side <= 1; side += 2) {
        /* Until the next look, the cells and the box each move at most a cell a generation. */
        mpz_ptr top = mpq_numref(edge);
        mpz_sub_ui(top, track->stride, 1);
        mpz_mul_si(top, top, 2L * side);
        mpz_add(top, top, side < 0 ? least : greatest);
        mpz_mul(top, top, track->motion.period);
        mpz_submul(top, track->motion.shift[axis], generation);
        mpq_set_den(edge, track->motion.period);
        mpq_canonicalize(edge);
        mpq_ptr kept = side < 0 ? track->low[axis] : track->high[axis];
        const int order = mpq_cmp(edge, kept);
        if (mpz_sgn(generation) == 0 || (side < 0 ? order < 0 : order > 0))
            mpq_set(kept, edge);
    }
    mpq_clear(edge);
}

static bool keep_sides(const hl_track *first, const hl_track *second) {
    mpq_t gap;
    mpq_init(gap);
    bool apart = false;
    for (uint32_t way = 0; way < 4 && !apart; way++) {
        const uint32_t axis = way % 2;
        const hl_track *const ahead = way < 2 ? first : second;
        const hl_track *const behind = way < 2 ? second : first;
        mpq_sub(gap, ahead->low[axis], behind->high[axis]);
        apart = mpq_cmp_ui(gap, 2, 1) > 0 &&
                mpq_cmp(ahead->velocity[axis], behind->velocity[axis]) >= 0;
    }
    mpq_clear(gap);
    return apart;
}

/* Along each axis and side, the boxes are near from some time on, or until some time. */
bool hl_tracks_stay_apart(const hl_track *first, const hl_track *second) {
    if (keep_sides(first, second))
        return true;
    mpq_t from;
    mpq_t until;
    mpq_t time;
    mpq_t speed;
    mpq_inits(from, until, time, speed, NULL);
    bool ends = false;
    for (uint32_t way = 0; way < 4; way++) {
        const uint32_t axis = way % 2;
        const hl_track *const ahead = way < 2 ? first : second;
        const hl_track *const behind = way < 2 ? second : first;
        mpq_sub(speed, ahead->velocity[axis], behind->velocity[axis]);
        if (mpq_sgn(speed) == 0)
            continue;
        mpq_set_ui(time, 2, 1);
        mpq_add(time, time, behind->high[axis]);
        mpq_sub(time, time, ahead->low[axis]);
        mpq_div(time, time, speed);
        if (mpq_sgn(speed) < 0 && mpq_cmp(time, from) > 0)
            mpq_set(from, time);
        if (mpq_sgn(speed) > 0 && (!ends || mpq_cmp(time, until) < 0))
            mpq_set(until, time);
        ends |= mpq_sgn(speed) > 0;
    }
    const bool apart = ends && mpq_cmp(until, from) < 0;
    mpq_clears(from, until, time, speed, NULL);
    return apart;
}
