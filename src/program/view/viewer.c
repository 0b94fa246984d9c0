#include "program/view/viewer.h"

#include "program/print.h"

#include <stdlib.h>

static bool note_progress(const hashlife_progress *progress, void *data) {
    studio *const own = data;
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
    json_array_append_new(((studio *)data)->warnings, json_text(message));
}

void studio_open(studio *own, session *current) {
    *own = (studio){.session = current,
                    .acting = PTHREAD_MUTEX_INITIALIZER,
                    .showing = PTHREAD_MUTEX_INITIALIZER,
                    .warnings = json_array()};
}

static void drop_take(const take *old) {
    if (old->now != old->start)
        hashlife_pattern_free(old->now);
    hashlife_pattern_free(old->start);
}

void studio_close(studio *own) {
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

/* Shows a take, which is to be at this place among so many. */
static hashlife_status show(studio *own, const take *shown, size_t index, size_t count) {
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
        "{so sI ss so so ss ss ss so sb sb}", "name", json_text(shown->name), "take",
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

hashlife_status studio_begin_take(studio *own, hashlife_pattern *start, const char *name) {
    take next = {start, start, ++own->takes_begun, ""};
    const size_t kept = own->count ? own->current + 1 : 0;
    snprintf(next.name, sizeof next.name, "%s", name ? name : studio_take(own)->name);
    const hashlife_status status = show(own, &next, kept, kept + 1);
    if (status) {
        drop_take(&next);
        return status;
    }
    while (own->count > kept)
        drop_take(&own->takes[--own->count]);
    if (own->count == MOST_TAKES) {
        drop_take(own->takes);
        memmove(own->takes, own->takes + 1, --own->count * sizeof *own->takes);
    }
    own->current = own->count++;
    *studio_take(own) = next;
    return HASHLIFE_OK;
}

hashlife_status studio_move_to(studio *own, hashlife_pattern *now) {
    take *const current = studio_take(own);
    take next = *current;
    next.now = now;
    const hashlife_status status = show(own, &next, own->current, own->count);
    hashlife_pattern *const unused = status ? now : current->now;
    current->now = status ? current->now : now;
    if (unused != current->start && unused != current->now)
        hashlife_pattern_free(unused);
    return status;
}

hashlife_status studio_choose_take(studio *own, size_t index) {
    const hashlife_status status = show(own, &own->takes[index], index, own->count);
    own->current = status ? own->current : index;
    return status;
}

static void set_busy(studio *own, bool is_busy) {
    pthread_mutex_lock(&own->showing);
    own->is_busy = is_busy;
    own->is_cancelled = false;
    own->fraction = -1;
    own->activity[0] = '\0';
    pthread_mutex_unlock(&own->showing);
}

void studio_limit_time(studio *own, double seconds) {
    own->deadline = seconds > 0 ? hl_seconds_now() + seconds : 0;
}

reply studio_act(studio *own, reply (*action)(studio *own, const request *asked),
                 const request *asked) {
    hashlife_universe *const universe = own->session->universe;
    pthread_mutex_lock(&own->acting);
    set_busy(own, true);
    own->may_cancel = true;
    studio_limit_time(own, own->session->monitor.time_limit);
    hashlife_on_progress(universe, note_progress, own);
    hashlife_on_warning(universe, note_warning, own);
    const char *const seen = argument(asked, "take");
    const reply answer =
        seen && *seen && strtoull(seen, NULL, 10) != studio_take(own)->number
            ? error_reply(STATUS_CONFLICT,
                          "another page has changed the pattern; this one now shows it too")
            : action(own, asked);
    json_array_clear(own->warnings);
    hashlife_tidy(universe);
    set_busy(own, false);
    pthread_mutex_unlock(&own->acting);
    return answer;
}

static json_t *copy_state(studio *own) {
    pthread_mutex_lock(&own->showing);
    json_t *const state = json_deep_copy(own->state);
    pthread_mutex_unlock(&own->showing);
    return state;
}

reply studio_outcome(studio *own, hashlife_status status) {
    if (status == HASHLIFE_CANCELLED)
        return error_reply(STATUS_UNPROCESSABLE,
                           own->is_cancelled ? "cancelled" : "stopped at the time limit");
    if (status)
        return error_reply(STATUS_UNPROCESSABLE, hashlife_message(own->session->universe));
    json_t *const state = copy_state(own);
    json_object_set(state, "warnings", own->warnings);
    return json_reply(STATUS_OK, state);
}

reply studio_state(studio *own, const request *asked) {
    (void)asked;
    return json_reply(STATUS_OK, copy_state(own));
}

reply studio_progress(studio *own, const request *asked) {
    (void)asked;
    pthread_mutex_lock(&own->showing);
    json_t *const progress =
        json_pack("{sb so so sI}", "busy", own->is_busy, "fraction",
                  own->fraction >= 0 ? json_real(own->fraction) : json_null(), "activity",
                  json_text(own->activity), "memory", (json_int_t)own->memory_used);
    pthread_mutex_unlock(&own->showing);
    return json_reply(STATUS_OK, progress);
}

reply studio_cancel(studio *own, const request *asked) {
    pthread_mutex_lock(&own->showing);
    own->is_cancelled = own->is_busy;
    pthread_mutex_unlock(&own->showing);
    return studio_progress(own, asked);
}
