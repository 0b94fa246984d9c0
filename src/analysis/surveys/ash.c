#include "analysis/surveys/ash.h"

#include "analysis/objects/identity.h"
#include "engine/advance/advance.h"
#include "engine/count/sampler.h"

enum {
    /* Ages, as powers of two. */
    FIRST_AGE = 9,
    LAST_AGE = 20,
    /* Spaceships that escape along a tube never make the whole return. */
    LAST_TUBE_AGE = 14,
    /* From here on an ending is sought even if the population does not look periodic. */
    SUSPICIOUS_AGE = 15,
    /* A multiple of all the common periods. */
    COMMON_PERIOD = 120,
    /* A soup is given up once it has this many cells more than four times its area. */
    SPARE_CELLS = 8192
};

typedef struct trial {
    hl_sampler sampler;
    hl_separation whole;
    mpz_t age;
    bool has_ended;
} trial;

static bool looks_periodic(trial *work, bool *is_periodic) {
    const hl_snapshot *const soup = work->sampler.start;
    hl_held later;
    mpz_t distance;
    mpz_t population;
    hl_hold(&soup->engine->store, &later, work->sampler.state.tree);
    mpz_init_set_ui(distance, COMMON_PERIOD);
    mpz_init(population);
    const bool ok = hl_advance(soup->engine, &later.tree, work->age, distance) &&
                    hl_population_of(soup->engine, &later.tree, population);
    *is_periodic = mpz_cmp(population, work->sampler.population) == 0;
    mpz_clears(distance, population, NULL);
    hl_release(&soup->engine->store, &later);
    return ok;
}

static bool seek_ending(trial *work, uint32_t age) {
    const hl_tree *const tree = &work->sampler.state.tree;
    bool is_promising = age >= SUSPICIOUS_AGE;
    if (!is_promising && !looks_periodic(work, &is_promising))
        return false;
    if (!is_promising)
        return true;
    return work->whole.engine->rule.grid.surface == SURFACE_UNBOUNDED || tree->root == EMPTY
               ? hl_separate(&work->whole, tree, age, &work->has_ended)
               : hl_separation_add(&work->whole, tree, 1U << age / 2, &work->has_ended);
}

static bool add_up(const trial *work, uint64_t seed, uint64_t record, hl_totals *totals) {
    hl_context *const context = work->whole.engine->store.context;
    const bool may_be_longest = mpz_get_ui(work->age) >= record;
    hl_identity found;
    hl_identity_init(&found, work->sampler.start);
    bool ok = may_be_longest ? hl_describe_ending(&found, &work->whole, work->age)
                             : hl_census_of_parts(&found.census, &work->whole);
    if (ok && may_be_longest)
        hl_totals_note_ending(totals, seed, mpz_get_ui(found.settles));
    const hashlife_tally *const *tally = found.census.listed.items;
    if (!tally)
        hl_totals_note_uncounted(totals, seed);
    for (; ok && tally && *tally; tally++)
        ok = hl_totals_add(
            context, totals,
            (hashlife_find){(*tally)->apgcode, (*tally)->name, (*tally)->count, seed});
    hl_identity_clear(&found);
    return ok;
}

bool hl_count_ash(const hl_snapshot *soup, uint64_t seed, uint64_t area, uint64_t record,
                  hl_totals *totals) {
    const int64_t *const sides = soup->engine->rule.grid.size;
    const uint32_t last_age = !sides[0] == !sides[1] ? LAST_AGE : LAST_TUBE_AGE;
    trial work = {0};
    hl_sampler_open(&work.sampler, soup);
    hl_separation_init(&work.whole, soup->engine);
    mpz_init(work.age);
    bool ok = true;
    for (uint32_t age = FIRST_AGE; ok && !work.has_ended && age <= last_age; age++) {
        mpz_ui_pow_ui(work.age, 2, age);
        ok = hl_sample_at(&work.sampler, work.age);
        if (ok && (uint64_t)hl_number_get(work.sampler.population) > 4 * area + SPARE_CELLS)
            break;
        ok = ok && seek_ending(&work, age);
    }
    if (ok && work.has_ended)
        ok = add_up(&work, seed, record, totals);
    else
        hl_totals_note_uncounted(totals, seed);
    mpz_clear(work.age);
    hl_separation_clear(&work.whole);
    hl_sampler_close(&work.sampler);
    return ok;
}
