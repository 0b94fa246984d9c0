/* The findings, and what all parts of the inquiry do with them. */
#include "analysis/objects/identity.h"
#include "engine/advance/advance.h"

void hl_identity_init(hl_identity *found, const hl_snapshot *start) {
    *found = (hl_identity){.start = start, .engine = start->engine};
    hl_motion_init(&found->motion);
    mpz_init_set_si(found->settles, -1);
    mpz_inits(found->final_population, found->alive_at, NULL);
}

void hl_identity_clear(hl_identity *found) {
    hl_context *const context = found->engine->store.context;
    hl_motion_clear(&found->motion);
    mpz_clears(found->settles, found->final_population, found->alive_at, NULL);
    ARRAY_FREE(context, &found->apgcode);
    hl_census_clear(context, &found->census);
    hl_census_clear(context, &found->emits);
}

bool hl_advance_from(const hl_identity *found, hl_tree *tree, const mpz_t time,
                     const mpz_t distance) {
    mpz_t generation;
    mpz_init(generation);
    mpz_add(generation, found->start->generation, time);
    const bool ok = hl_advance(found->engine, tree, generation, distance);
    mpz_clear(generation);
    return ok;
}
