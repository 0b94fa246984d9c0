/* Sampling a solid's future. */
#include "engine/count/curve.h"
#include "engine3d/collect.h"
#include "engine3d/step.h"

/* Memory does not grow with the curve: past this, or so many times what a sample has needed, what
 * is remembered goes. */
enum { LEAST_BYTES_KEPT = 64 * 1024 * 1024, SAMPLES_KEPT = 16 };

static bool deliver(const hl_solid *solid, const mpz_t generation, uint32_t wanted,
                    hashlife_sample_callback callback, void *data) {
    hl_context *const context = solid->space->context;
    hl_summary summary = {0};
    char *text = NULL;
    bool ok =
        (!wanted || hl_summarize_solid(solid, &summary)) &&
        WITH_SPACE_RECOVERY(solid->space, (text = hl_number_text(context, generation)) != NULL);
    const char *const states[] = {NULL, summary.population};
    hashlife_sample sample = {.generation = text,
                              .population = summary.population,
                              .state_populations = wanted & SUMMARY_STATES ? states : NULL};
    if (wanted & SUMMARY_BOUNDS) {
        sample.bounds = hl_summary_bounds(&summary);
        sample.z = summary.cuboid.z;
        sample.depth = summary.cuboid.depth;
    }
    ok = ok && (callback(&sample, data) || hl_fail(context, HASHLIFE_CANCELLED, "cancelled"));
    hl_free(context, text);
    hl_summary_clear(context, &summary);
    return ok;
}

bool hl_solid_curve(const hl_snapshot *start, hl_schedule *schedule, uint32_t wanted,
                    hashlife_sample_callback callback, void *data) {
    hl_space *const space = start->solid.space;
    hl_progress *const progress = &space->context->progress;
    hl_solid solid;
    hl_solid_open(&solid, space);
    hl_solid_copy(&solid, &start->solid);
    mpz_t reached;
    mpz_t distance;
    mpz_t whole;
    mpz_inits(reached, distance, whole, NULL);
    mpz_set(reached, start->generation);
    mpz_sub(whole, schedule->to, reached);
    mpz_add_ui(whole, whole, 1);
    uint64_t kept = MAXIMUM(2 * hl_space_bytes_in_use(space), (uint64_t)LEAST_BYTES_KEPT);
    bool ok = true;
    progress->fraction_share = 0;
    do {
        const uint64_t before = hl_space_bytes_in_use(space);
        mpz_sub(distance, schedule->current, reached);
        mpz_set(reached, schedule->current);
        progress->fraction_start += progress->fraction_share;
        progress->fraction_share = hl_number_ratio(distance, whole);
        ok = (!wanted || hl_solid_advance(&solid, distance)) &&
             deliver(&solid, reached, wanted, callback, data);
        const uint64_t after = hl_space_bytes_in_use(space);
        kept = MAXIMUM(kept, SAMPLES_KEPT * (after - MINIMUM(after, before)));
        if (after > kept) {
            hl_space_release(space);
            kept = MAXIMUM(kept, 2 * hl_space_bytes_in_use(space));
        }
    } while (ok && hl_schedule_next(schedule));
    mpz_clears(reached, distance, whole, NULL);
    hl_solid_close(&solid);
    return ok;
}
