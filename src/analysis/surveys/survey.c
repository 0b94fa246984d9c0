/* Each member of the team is a *worker*, with a context, a share of the memory and an engine of its
 * own, so workers share nothing but a counter. They work in rounds, and only whole rounds are added
 * to the totals: the seeds that are counted always follow each other. */
#include "analysis/surveys/survey.h"

#include "analysis/surveys/ash.h"
#include "base/machine.h"
#include "base/team.h"
#include "engine/store/collect.h"
#include "formats/format.h"

#include <stdatomic.h>
#include <time.h>

enum {
    /* Soups have little in common, and a small store stays in the processor's cache. */
    STORE_BYTES = 4 * 1024 * 1024,
    /* Fewer workers work than would leave each less than this. */
    LEAST_SHARE = 8 * 1024 * 1024,
    NAP_NANOSECONDS = 200000
};

/* Rounds grow until they take this long. It is what a stop loses. */
static const double round_seconds = 0.25;

typedef struct crew crew;

typedef struct worker {
    crew *place;
    hl_engines engines;
    hl_totals totals; /* of this round */
} worker;

struct crew {
    hl_context *context;
    const hl_rule *rule;
    hl_soup soup; /* the first of this round */
    uint64_t round;
    _Atomic uint64_t taken, record;
    _Atomic uint32_t busy;
    atomic_bool is_stopped;
    worker *workers;
};

/* The first worker is the calling thread, and so speaks for the caller. */
static bool may_go_on(const hashlife_progress *progress, void *data) {
    const worker *const own = data;
    crew *const place = own->place;
    (void)progress;
    if (own == place->workers && !hl_poll(place->context))
        place->is_stopped = true;
    return !place->is_stopped;
}

static bool taste(worker *own, uint64_t offset) {
    crew *const place = own->place;
    hl_context *const context = &own->engines.context;
    hl_soup soup = place->soup;
    soup.seed += offset;
    const hl_reading how = {.rule = place->rule->name, .known = place->rule->file};
    hl_snapshot start;
    hl_snapshot_init(&start);
    char *const text = hl_spell_soup(context, &soup);
    const bool ok = text && hl_make_pattern(&own->engines, text, how, &start) &&
                    hl_count_ash(&start, soup.seed, (uint64_t)soup.size[0] * soup.size[1],
                                 place->record, &own->totals);
    /* Any soup's last generation will do, so a lost race only costs time. */
    if (own->totals.longest > place->record + 1)
        place->record = own->totals.longest - 1;
    hl_engine *const engine = start.engine;
    hl_snapshot_clear(context, &start);
    hl_free(context, text);
    if (ok && hl_store_bytes_in_use(&engine->store) > STORE_BYTES)
        hl_collect(&engine->store, 0);
    return ok;
}

static void work_round(void *data, hl_member member) {
    crew *const place = data;
    worker *const own = &place->workers[member.index];
    for (uint64_t offset = place->taken++; offset < place->round; offset = place->taken++) {
        if (!taste(own, offset)) {
            place->is_stopped = true;
            break;
        }
    }
    place->busy--;
    while (member.index == 0 && place->busy && may_go_on(NULL, own))
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
}

static bool close_round(crew *place, uint32_t workers, hl_totals *totals) {
    hl_context *const context = place->context;
    for (const worker *own = place->workers; own < place->workers + workers; own++) {
        const hl_call *const call = &own->engines.context.call;
        if (call->status && call->status != HASHLIFE_CANCELLED)
            hl_record_failure(context, call->status, "%s", call->message);
    }
    for (uint32_t index = 0; index < workers; index++)
        if (hl_failed(context) ||
            !hl_totals_prepare(context, totals, &place->workers[index].totals))
            return false;
    for (worker *own = place->workers; own < place->workers + workers; own++) {
        hl_totals_merge(context, totals, &own->totals);
        hl_totals_clear(&own->engines.context, &own->totals);
    }
    return true;
}

static bool run_rounds(crew *place, uint32_t workers, uint64_t last_seed, hl_totals *totals,
                       uint64_t *done) {
    const double started = hl_seconds_now();
    const double all = (double)(last_seed - place->soup.seed) + 1;
    for (uint64_t planned = workers;;) {
        const double before = hl_seconds_now();
        const uint64_t others = last_seed - place->soup.seed;
        place->round = MINIMUM(planned - 1, others) + 1;
        place->taken = 0;
        place->busy = workers;
        hl_team_run(place->context, workers, work_round, place);
        if (!close_round(place, workers, totals))
            return false;
        *done += place->round;
        if (place->round > others)
            return true;
        place->soup.seed += place->round;
        planned *= hl_seconds_now() - before < round_seconds ? 2 : 1;
        hl_set_activity(place->context, "%ju of %.0f soups, %.0f a second; the longest lasts %ju",
                        (uintmax_t)*done, all, (double)*done / (hl_seconds_now() - started),
                        (uintmax_t)place->record);
    }
}

static void dismiss(hl_context *context, worker *own) {
    hashlife_statistics *const sum = &context->progress.statistics;
    const hashlife_statistics *const part = &own->engines.context.progress.statistics;
    sum->nodes_asked += part->nodes_asked;
    sum->nodes_solved += part->nodes_solved;
    sum->blocks_asked += part->blocks_asked;
    sum->blocks_solved += part->blocks_solved;
    sum->tiles_stepped += part->tiles_stepped;
    sum->fine_solved += part->fine_solved;
    sum->collections += part->collections;
    hl_totals_clear(&own->engines.context, &own->totals);
    hl_engines_release(&own->engines, NULL);
}

bool hl_survey(hl_engine *engine, hl_soup soup, uint64_t last_seed, hl_totals *totals,
               uint64_t *done) {
    hl_context *const context = engine->store.context;
    hl_collect_everything(&engine->store);
    const uint32_t members = hl_team_gather(context);
    /* The rest is for the totals. */
    const size_t spare = hl_memory_left(context) / 4 * 3;
    const uint32_t workers = (uint32_t)MAXIMUM(MINIMUM(members, spare / LEAST_SHARE), 1U);
    crew place = {.context = context, .rule = &engine->rule, .soup = soup};
    place.workers = hl_allocate(context, workers, sizeof *place.workers);
    if (!place.workers)
        return false;
    for (worker *own = place.workers; own < place.workers + workers; own++)
        *own = (worker){&place,
                        {.context = {.budget = {.memory_limit = spare / workers, .threads = 1},
                                     .progress = {.on_progress = may_go_on, .progress_data = own},
                                     .hash_keys = context->hash_keys},
                         .settings = *engine->settings,
                         .collect_always = engine->store.collect_always},
                        {0}};
    context->budget.memory_limit -= spare;
    const bool ok = run_rounds(&place, workers, last_seed, totals, done);
    context->budget.memory_limit += spare;
    for (uint32_t index = 0; index < workers; index++)
        dismiss(context, &place.workers[index]);
    hl_free(context, place.workers);
    return ok;
}
