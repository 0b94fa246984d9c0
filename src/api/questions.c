/* Events and surveys. */
#include "api/handles.h"
#include "question/until.h"
#include "store/collect.h"
#include "survey/survey.h"

/* A limit is one of the findings. Gives it, and clears the failure if it is one. */
static hashlife_status take_limit(hl_context *context) {
    const hashlife_status status = context->call.status;
    if (status != HASHLIFE_CANCELLED && status != HASHLIFE_ERROR_MEMORY)
        return HASHLIFE_OK;
    hl_clear_failure(context);
    return status;
}

typedef struct event_handle {
    hashlife_event shown;
    char generation[];
} event_handle;

static bool read_last(hl_context *context, const hashlife_pattern *pattern, const char *text,
                      mpz_t last) {
    if (text)
        return hl_number_parse(context, text, last) &&
               hl_check_future(context, pattern, last, text);
    mpz_ui_pow_ui(last, 10, 100);
    mpz_add(last, last, pattern->snapshot.generation);
    return true;
}

/* Room for the answer is taken first, so that there is one even at the memory limit. */
static event_handle *seek_event(hashlife_pattern *pattern, const hl_box *window, hl_goal goal,
                                const mpz_t last) {
    hl_context *const context = hl_context_of(&pattern->snapshot);
    event_handle *handle = NULL;
    if (!WITH_RECOVERY(&pattern->snapshot.engine->store,
                       (handle = hl_allocate(
                            context, 1, sizeof *handle + mpz_sizeinbase(last, 10) + 2)) != NULL))
        return NULL;
    mpz_t generation;
    mpz_init(generation);
    const bool ok = hl_find_event(&pattern->snapshot, window, goal, last, generation);
    const hashlife_answer found = mpz_cmp(generation, last) > 0 ? HASHLIFE_NO
                                  : ok                          ? HASHLIFE_YES
                                                                : HASHLIFE_UNKNOWN;
    if (found != HASHLIFE_YES && mpz_cmp(generation, pattern->snapshot.generation) > 0)
        mpz_sub_ui(generation, generation, 1);
    const hashlife_status limit = take_limit(context);
    handle->shown = (hashlife_event){found, mpz_get_str(handle->generation, 10, generation),
                                     found ? HASHLIFE_OK : limit};
    mpz_clear(generation);
    hl_attach(context, &pattern->event, (hl_attachment){handle, hl_free});
    return handle;
}

hashlife_status hashlife_until(hashlife_pattern *pattern, hashlife_relation relation,
                               const char *count, const hashlife_rectangle *window,
                               const char *last, const hashlife_event **event) {
    hl_context *const context = hl_enter_pattern(pattern);
    const event_handle *handle = NULL;
    hl_box box;
    mpz_t wanted;
    mpz_t end;
    hl_box_init(&box);
    mpz_inits(wanted, end, NULL);
    if ((uint32_t)relation > HASHLIFE_AT_MOST)
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT, "there is no relation %d",
                          (int)relation);
    else if (hl_number_parse(context, count, wanted) && read_last(context, pattern, last, end) &&
             (!window || hl_read_rectangle(context, window, &box)) &&
             hl_require_dimensions(pattern, 2, "the search for an event"))
        handle = seek_event(pattern, window ? &box : NULL, (hl_goal){relation, wanted}, end);
    if (handle && !hl_failed(context))
        *event = &handle->shown;
    mpz_clears(wanted, end, NULL);
    hl_box_clear(&box);
    return context->call.status;
}

typedef struct survey_handle {
    hashlife_survey_result shown;
    hl_totals totals;
    char *soup, *rule;
    char settles[24];
} survey_handle;

static void release_survey(hl_context *context, void *data) {
    survey_handle *const handle = data;
    hl_totals_clear(context, &handle->totals);
    hl_free(context, handle->soup);
    hl_free(context, handle->rule);
    hl_free(context, handle);
}

static bool read_soup(hl_context *context, const char *text, hl_soup *soup) {
    if (hl_parse_soup(context, text, soup) && (soup->has_seed || soup->size[2]))
        hl_record_failure(context, soup->size[2] ? HASHLIFE_ERROR_RANGE : HASHLIFE_ERROR_ARGUMENT,
                          soup->size[2]
                              ? "a survey is only for the plane, and this soup has three dimensions"
                              : "a survey chooses the seeds, so the soup must have none");
    if (hl_failed(context))
        hl_prefix_failure(context, "%.200s", text);
    return !hl_failed(context);
}

static void show_survey(survey_handle *handle) {
    hashlife_survey_result *const shown = &handle->shown;
    const hl_totals *const totals = &handle->totals;
    snprintf(handle->settles, sizeof handle->settles, "%ju", (uintmax_t)(totals->longest - 1));
    shown->soup = handle->soup;
    shown->rule = handle->rule;
    shown->census = totals->listed.items;
    shown->longest_seed = totals->longest_seed;
    shown->longest_settles = totals->longest ? handle->settles : NULL;
    shown->uncounted = totals->uncounted;
    shown->uncounted_seeds = totals->uncounted_seeds;
    shown->uncounted_seed_count = (size_t)MINIMUM(totals->uncounted, MOST_UNCOUNTED_SEEDS);
}

static bool take_survey(hashlife_pattern *empty, hl_soup soup, uint64_t first_seed,
                        uint64_t last_seed, survey_handle *handle) {
    hl_context *const context = hl_context_of(&empty->snapshot);
    if (!hl_require_dimensions(empty, 2, "a survey") ||
        !(handle->soup = hl_spell_soup(context, &soup)) ||
        !(handle->rule = hl_format(context, "%s", hashlife_rule(empty))) ||
        !hl_totals_list(context, &handle->totals))
        return false;
    const int64_t *const sides = empty->snapshot.engine->rule.grid.size;
    if ((sides[0] && soup.size[0] > sides[0]) || (sides[1] && soup.size[1] > sides[1]))
        hl_warn(context, "the soup is larger than the grid; what lies outside vanishes");
    soup.has_seed = true;
    soup.seed = handle->shown.first_seed = first_seed;
    hl_engines_release(&empty->universe->engines, empty->snapshot.engine);
    hl_survey(empty->snapshot.engine, soup, last_seed, &handle->totals, &handle->shown.soups);
    handle->shown.limit = take_limit(context);
    return !hl_failed(context) && hl_totals_list(context, &handle->totals);
}

hashlife_status hashlife_survey(hashlife_universe *universe, const char *soup, const char *rule,
                                uint64_t first_seed, uint64_t last_seed,
                                const hashlife_survey_result **result) {
    hl_context *const context = hl_enter(universe);
    hl_soup kind;
    if (last_seed < first_seed)
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT, "the last seed is before the first");
    hashlife_pattern *const empty = !hl_failed(context) && read_soup(context, soup, &kind)
                                        ? hl_pattern_under(universe, rule)
                                        : NULL;
    survey_handle *const handle = empty ? hl_allocate(context, 1, sizeof *handle) : NULL;
    if (handle && take_survey(empty, kind, first_seed, last_seed, handle)) {
        show_survey(handle);
        hl_attach(context, &universe->survey, (hl_attachment){handle, release_survey});
        *result = &handle->shown;
    } else if (handle) {
        release_survey(context, handle);
    }
    hashlife_pattern_free(empty);
    return context->call.status;
}
