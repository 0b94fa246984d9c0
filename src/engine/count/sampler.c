#include "engine/count/sampler.h"

#include "engine/advance/advance.h"
#include "engine/count/curve.h"
#include "engine/store/collect.h"

#include <stdlib.h>

enum { LONGEST_POPULATION = 18 };

void hl_sampler_open(hl_sampler *sampler, const hl_snapshot *start) {
    sampler->start = start;
    hl_hold(&start->engine->store, &sampler->state, start->tree);
    mpz_inits(sampler->time, sampler->population, NULL);
}

void hl_sampler_close(hl_sampler *sampler) {
    mpz_clears(sampler->time, sampler->population, NULL);
    hl_release(&sampler->start->engine->store, &sampler->state);
}

bool hl_sample_at(hl_sampler *sampler, const mpz_t time) {
    const hl_snapshot *const start = sampler->start;
    if (mpz_cmp(time, sampler->time) < 0) {
        mpz_set_ui(sampler->time, 0);
        sampler->state.tree = start->tree;
    }
    mpz_t generation;
    mpz_t distance;
    mpz_inits(generation, distance, NULL);
    mpz_add(generation, start->generation, sampler->time);
    mpz_sub(distance, time, sampler->time);
    mpz_set(sampler->time, time);
    const bool ok = hl_advance(start->engine, &sampler->state.tree, generation, distance) &&
                    hl_population_of(start->engine, &sampler->state.tree, sampler->population);
    mpz_clears(generation, distance, NULL);
    return ok;
}

static bool add_sample(const hashlife_sample *sample, void *data) {
    hl_populations *const list = data;
    list->items[list->count++] = strlen(sample->population) <= LONGEST_POPULATION
                                     ? strtoll(sample->population, NULL, 10)
                                     : -1;
    return true;
}

bool hl_extend_populations(const hl_snapshot *start, const mpz_t first, size_t count,
                           hl_populations *list) {
    hl_store *const store = &start->engine->store;
    hl_schedule schedule;
    hl_schedule_init(&schedule);
    mpz_add(schedule.from, start->generation, first);
    mpz_add_ui(schedule.to, schedule.from, count - 1);
    mpz_add_ui(schedule.from, schedule.from, list->count);
    mpz_set_ui(schedule.step, 1);
    const bool ok =
        WITH_RECOVERY(store, ARRAY_RESERVE(store->context, list, count - list->count)) &&
        hl_schedule_plan(store->context, &schedule, 0, false) &&
        hl_curve(start, NULL, &schedule, SUMMARY_POPULATION, add_sample, list);
    hl_schedule_clear(&schedule);
    return ok;
}
