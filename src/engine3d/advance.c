#include "engine3d/advance.h"

#include "base/machine.h"
#include "engine3d/step.h"

enum { FIRST_LEG_LOG = 5 };

/* A jump costs at least as much as its length has bits. So once a longer leg needs no more of the
 * kernel, the bits double, and all such legs together cost no more than the last. */
bool hl_advance_solid_via(hl_solid *solid, const mpz_t distance, const double *seconds,
                          hl_solid_observer see, void *data) {
    if (!see)
        return hl_solid_advance(solid, distance);
    hl_progress *const progress = &solid->space->context->progress;
    mpz_t done;
    mpz_t leg;
    mpz_inits(done, leg, NULL);
    bool ok = true;
    uint64_t work_before = 0;
    for (uint32_t bits = FIRST_LEG_LOG; ok && solid->root && mpz_cmp(done, distance) < 0;) {
        const double start = hl_seconds_now();
        const uint64_t blocks = progress->statistics.blocks_solved;
        mpz_sub(leg, distance, done);
        if (!hl_number_fits(leg, bits))
            mpz_ui_pow_ui(leg, 2, bits);
        progress->fraction_start = hl_number_ratio(done, distance);
        progress->fraction_share = hl_number_ratio(leg, distance);
        mpz_add(done, done, leg);
        ok = hl_solid_advance(solid, leg);
        const double taken = hl_seconds_now() - start;
        const uint64_t work = progress->statistics.blocks_solved - blocks;
        bits += work <= work_before ? bits : taken < *seconds / 4;
        work_before = work;
        ok = ok && (mpz_cmp(done, distance) == 0 || see(data, solid, done));
    }
    mpz_clears(done, leg, NULL);
    return ok;
}
