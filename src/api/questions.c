/* The search for an event. */
#include "analysis/events/until.h"
#include "api/handles.h"
#include "engine/store/collect.h"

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
    const hashlife_status limit = hl_take_limit(context);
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
