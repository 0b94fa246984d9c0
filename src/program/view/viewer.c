#include "program/view/viewer.h"

#include "program/print.h"

#include <stdlib.h>

static bool note_progress(const hashlife_progress *progress, void *data) {
    viewer *const own = data;
    /* A frame that is being drawn must not hold up the work. */
    if (pthread_mutex_trylock(&own->showing) == 0) {
        own->fraction = progress->fraction;
        own->memory_used = progress->memory_used;
        snprintf(own->activity, sizeof own->activity, "%s", progress->activity);
        pthread_mutex_unlock(&own->showing);
    }
    return !(own->is_cancelled && own->may_cancel) && !own->is_closing &&
           (own->deadline <= 0 || hl_seconds_now() < own->deadline);
}

static void note_warning(const char *message, void *data) {
    json_array_append_new(((viewer *)data)->warnings, json_text(message));
}

void viewer_open(viewer *own, session *current) {
    *own = (viewer){.session = current,
                    .acting = PTHREAD_MUTEX_INITIALIZER,
                    .showing = PTHREAD_MUTEX_INITIALIZER,
                    .warnings = json_array()};
}

static void drop_version(const version *old) {
    if (old->now != old->start)
        hashlife_pattern_free(old->now);
    hashlife_pattern_free(old->start);
}

void viewer_close(viewer *own) {
    hashlife_scene_free(own->scene);
    json_decref(own->state);
    json_decref(own->warnings);
    json_decref(own->gallery);
}

static json_t *looks_as_json(const hashlife_pattern *pattern) {
    json_t *const looks = json_array();
    for (uint32_t state = 0; state < hashlife_state_count(pattern); state++) {
        const uint8_t *const colour = hashlife_state_colour(pattern, state);
        const char *const name = hashlife_state_name(pattern, state);
        json_array_append_new(
            looks,
            json_pack("{so so}", "name", name ? json_text(name) : json_null(), "colour",
                      colour ? json_pack("[iii]", colour[0], colour[1], colour[2]) : json_null()));
    }
    return looks;
}

/* Comments may be far longer than anyone would read here, and they go with every state. */
static json_t *comments_as_json(const hashlife_pattern *pattern) {
    char start[4096];
    snprintf(start, sizeof start, "%s", hashlife_comments(pattern));
    return json_text(start);
}

/* Shows a version, which is to be at this place among so many. */
static hashlife_status show(viewer *own, const version *shown, size_t index, size_t count) {
    hashlife_pattern *const now = shown->now;
    const char *population = NULL;
    const hashlife_rectangle *box = NULL;
    hashlife_scene *scene = NULL;
    hashlife_status status = hashlife_population(now, &population);
    status = status ? status : hashlife_bounds(now, &box);
    status = status ? status : hashlife_scene_new(now, &scene);
    if (status)
        return status;
    json_t *const state = json_pack(
        "{so sI ss so so ss ss ss so sb sb}", "name", json_text(shown->name), "version",
        (json_int_t)shown->number, "rule", hashlife_rule(now), "comments", comments_as_json(now),
        "states", looks_as_json(now), "start", hashlife_generation(shown->start), "generation",
        hashlife_generation(now), "population", population, "bounds",
        box ? json_pack("{ss ss ss ss}", "x", box->x, "y", box->y, "width", box->width, "height",
                        box->height)
            : json_null(),
        "can_undo", index > 0, "can_redo", index + 1 < count);
    pthread_mutex_lock(&own->showing);
    hashlife_scene_free(own->scene);
    json_decref(own->state);
    own->scene = scene;
    own->state = state;
    own->has_states = hashlife_state_count(now) > 2;
    pthread_mutex_unlock(&own->showing);
    return HASHLIFE_OK;
}

hashlife_status viewer_begin_version(viewer *own, hashlife_pattern *start, const char *name) {
    version next = {start, start, ++own->versions_begun, ""};
    const size_t kept = own->count ? own->current + 1 : 0;
    snprintf(next.name, sizeof next.name, "%s", name ? name : viewer_version(own)->name);
    const hashlife_status status = show(own, &next, kept, kept + 1);
    if (status) {
        drop_version(&next);
        return status;
    }
    while (own->count > kept)
        drop_version(&own->versions[--own->count]);
    if (own->count == MOST_VERSIONS) {
        drop_version(own->versions);
        memmove(own->versions, own->versions + 1, --own->count * sizeof *own->versions);
    }
    own->current = own->count++;
    *viewer_version(own) = next;
    return HASHLIFE_OK;
}

hashlife_status viewer_move_to(viewer *own, hashlife_pattern *now) {
    version *const current = viewer_version(own);
    version next = *current;
    next.now = now;
    const hashlife_status status = show(own, &next, own->current, own->count);
    hashlife_pattern *const unused = status ? now : current->now;
    current->now = status ? current->now : now;
    if (unused != current->start && unused != current->now)
        hashlife_pattern_free(unused);
    return status;
}

hashlife_status viewer_choose_version(viewer *own, size_t index) {
    const hashlife_status status = show(own, &own->versions[index], index, own->count);
    own->current = status ? own->current : index;
    return status;
}

static void set_busy(viewer *own, bool is_busy) {
    pthread_mutex_lock(&own->showing);
    own->is_busy = is_busy;
    own->is_cancelled = false;
    own->fraction = -1;
    own->activity[0] = '\0';
    pthread_mutex_unlock(&own->showing);
}

void viewer_limit_time(viewer *own, double seconds) {
    own->deadline = seconds > 0 ? hl_seconds_now() + seconds : 0;
}

reply viewer_act(viewer *own, reply (*action)(viewer *own, const request *asked),
                 const request *asked) {
    hashlife_universe *const universe = own->session->universe;
    pthread_mutex_lock(&own->acting);
    set_busy(own, true);
    own->may_cancel = true;
    viewer_limit_time(own, own->session->monitor.time_limit);
    hashlife_on_progress(universe, note_progress, own);
    hashlife_on_warning(universe, note_warning, own);
    const char *const seen = argument(asked, "version");
    const reply answer =
        seen && *seen && strtoull(seen, NULL, 10) != viewer_version(own)->number
            ? error_reply(STATUS_CONFLICT,
                          "another page has changed the pattern; this one now shows it too")
            : action(own, asked);
    json_array_clear(own->warnings);
    hashlife_tidy(universe);
    set_busy(own, false);
    pthread_mutex_unlock(&own->acting);
    return answer;
}

static json_t *copy_state(viewer *own) {
    pthread_mutex_lock(&own->showing);
    json_t *const state = json_deep_copy(own->state);
    pthread_mutex_unlock(&own->showing);
    return state;
}

reply viewer_outcome(viewer *own, hashlife_status status) {
    if (status == HASHLIFE_CANCELLED)
        return error_reply(STATUS_UNPROCESSABLE,
                           own->is_cancelled ? "cancelled" : "stopped at the time limit");
    if (status)
        return error_reply(STATUS_UNPROCESSABLE, hashlife_message(own->session->universe));
    json_t *const state = copy_state(own);
    json_object_set(state, "warnings", own->warnings);
    return json_reply(STATUS_OK, state);
}

reply viewer_state(viewer *own, const request *asked) {
    (void)asked;
    return json_reply(STATUS_OK, copy_state(own));
}

reply viewer_progress(viewer *own, const request *asked) {
    (void)asked;
    pthread_mutex_lock(&own->showing);
    json_t *const progress =
        json_pack("{sb so so sI}", "busy", own->is_busy, "fraction",
                  own->fraction >= 0 ? json_real(own->fraction) : json_null(), "activity",
                  json_text(own->activity), "memory", (json_int_t)own->memory_used);
    pthread_mutex_unlock(&own->showing);
    return json_reply(STATUS_OK, progress);
}

reply viewer_cancel(viewer *own, const request *asked) {
    pthread_mutex_lock(&own->showing);
    own->is_cancelled = own->is_busy;
    pthread_mutex_unlock(&own->showing);
    return viewer_progress(own, asked);
}
