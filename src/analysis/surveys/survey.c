/* Each member of the team is a *cook*, with a context, a share of the memory and an engine of its
 * own, so cooks share nothing but a counter. They work in rounds, and only whole rounds are added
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
    /* Fewer cooks work than would leave each less than this. */
    LEAST_SHARE = 8 * 1024 * 1024,
    NAP_NANOSECONDS = 200000
};

/* Rounds grow until they take this long. It is what a stop loses. */
static const double round_seconds = 0.25;

typedef struct kitchen kitchen;

typedef struct cook {
    kitchen *place;
    hl_engines engines;
    hl_totals totals; /* of this round */
} cook;

struct kitchen {
    hl_context *context;
    const hl_rule *rule;
    hl_soup soup; /* the first of this round */
    uint64_t round;
    _Atomic uint64_t taken, record;
    _Atomic uint32_t busy;
    atomic_bool is_stopped;
    cook *cooks;
};

/* The first cook is the calling thread, and so speaks for the caller. */
static bool may_go_on(const hashlife_progress *progress, void *data) {
    const cook *const own = data;
    kitchen *const place = own->place;
    (void)progress;
    if (own == place->cooks && !hl_poll(place->context))
        place->is_stopped = true;
    return !place->is_stopped;
}

static bool taste(cook *own, uint64_t offset) {
    kitchen *const place = own->place;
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
    kitchen *const place = data;
    cook *const own = &place->cooks[member.index];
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

static bool close_round(kitchen *place, uint32_t cooks, hl_totals *totals) {
    hl_context *const context = place->context;
    for (const cook *own = place->cooks; own < place->cooks + cooks; own++) {
        const hl_call *const call = &own->engines.context.call;
        if (call->status && call->status != HASHLIFE_CANCELLED)
            hl_record_failure(context, call->status, "%s", call->message);
    }
    for (uint32_t index = 0; index < cooks; index++)
        if (hl_failed(context) || !hl_totals_prepare(context, totals, &place->cooks[index].totals))
            return false;
    for (cook *own = place->cooks; own < place->cooks + cooks; own++) {
        hl_totals_merge(context, totals, &own->totals);
        hl_totals_clear(&own->engines.context, &own->totals);
    }
    return true;
}

static bool run_rounds(kitchen *place, uint32_t cooks, uint64_t last_seed, hl_totals *totals,
                       uint64_t *done) {
    const double started = hl_seconds_now();
    const double all = (double)(last_seed - place->soup.seed) + 1;
    for (uint64_t planned = cooks;;) {
        const double before = hl_seconds_now();
        const uint64_t others = last_seed - place->soup.seed;
        place->round = MINIMUM(planned - 1, others) + 1;
        place->taken = 0;
        place->busy = cooks;
        hl_team_run(place->context, cooks, work_round, place);
        if (!close_round(place, cooks, totals))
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

static void dismiss(hl_context *context, cook *own) {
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
    const uint32_t cooks = (uint32_t)MAXIMUM(MINIMUM(members, spare / LEAST_SHARE), 1U);
    kitchen place = {.context = context, .rule = &engine->rule, .soup = soup};
    place.cooks = hl_allocate(context, cooks, sizeof *place.cooks);
    if (!place.cooks)
        return false;
    for (cook *own = place.cooks; own < place.cooks + cooks; own++)
        *own = (cook){&place,
                      {.context = {.budget = {.memory_limit = spare / cooks, .threads = 1},
                                   .progress = {.on_progress = may_go_on, .progress_data = own},
                                   .hash_keys = context->hash_keys},
                       .settings = *engine->settings,
                       .collect_always = engine->store.collect_always},
                      {0}};
    context->budget.memory_limit -= spare;
    const bool ok = run_rounds(&place, cooks, last_seed, totals, done);
    context->budget.memory_limit += spare;
    for (uint32_t index = 0; index < cooks; index++)
        dismiss(context, &place.cooks[index]);
    hl_free(context, place.cooks);
    return ok;
}
