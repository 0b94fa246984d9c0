/* Advancing patterns. */
#include "engine/advance/advance.h"
#include "api/handles.h"
#include "engine/store/held.h"
#include "engine3d/advance.h"

/* A pattern like `start` at a later generation, still with the cells of the start; NULL on failure.
 */
static hashlife_pattern *later_pattern(const hashlife_pattern *start, const mpz_t distance) {
    hashlife_pattern *const later = hl_pattern_copy(start);
    if (later) {
        mpz_add(later->snapshot.generation, later->snapshot.generation, distance);
        hl_number_check_size(hl_context_of(&start->snapshot), later->snapshot.generation);
    }
    return later;
}

typedef struct advancing {
    hashlife_pattern *start;
    hashlife_waypoint_callback callback;
    void *data;
    hl_waypoints waypoints;
} advancing;

static bool hand_over(advancing *work, hashlife_pattern *reached) {
    hl_context *const context = &work->start->universe->engines.context;
    if (hl_pattern_deliver(context, reached, &reached) != HASHLIFE_OK)
        return false;
    const bool goes_on = work->callback(reached, &work->waypoints.seconds, work->data);
    hl_clear_failure(context);
    return goes_on || hl_fail(context, HASHLIFE_CANCELLED, "cancelled");
}

static bool pass_waypoint(void *data, hl_tree tree, const mpz_t distance) {
    advancing *const work = data;
    hl_store *const store = &work->start->snapshot.engine->store;
    hl_held held;
    hl_hold(store, &held, tree);
    hashlife_pattern *const reached = later_pattern(work->start, distance);
    if (reached)
        reached->snapshot.tree = held.tree;
    hl_release(store, &held);
    return hand_over(work, reached);
}

static bool pass_solid(void *data, const hl_solid *solid, const mpz_t distance) {
    advancing *const work = data;
    hashlife_pattern *const reached = later_pattern(work->start, distance);
    if (reached)
        hl_solid_copy(&reached->snapshot.solid, solid);
    return hand_over(work, reached);
}

static hashlife_status advance_pattern(advancing *work, const char *number, bool absolute,
                                       hashlife_pattern **result) {
    hashlife_pattern *const pattern = work->start;
    hl_context *const context = hl_enter_pattern(pattern);
    hashlife_pattern *advanced = NULL;
    mpz_t distance;
    mpz_init(distance);
    if (hl_number_parse(context, number, distance) && absolute &&
        hl_check_future(context, pattern, distance, number))
        mpz_sub(distance, distance, pattern->snapshot.generation);
    if (!hl_failed(context))
        advanced = later_pattern(pattern, distance);
    work->waypoints.observer = (hl_observer){work->callback ? pass_waypoint : NULL, work};
    if (advanced && !hl_failed(context) && hl_is_solid(&pattern->snapshot))
        hl_advance_solid_via(&advanced->snapshot.solid, distance, &work->waypoints.seconds,
                             work->callback ? pass_solid : NULL, work);
    else if (advanced && !hl_failed(context))
        hl_advance_via(pattern->snapshot.engine, &advanced->snapshot.tree,
                       pattern->snapshot.generation, distance, &work->waypoints);
    mpz_clear(distance);
    return hl_pattern_deliver(context, advanced, result);
}

hashlife_status hashlife_advance_by(hashlife_pattern *pattern, const char *distance,
                                    hashlife_pattern **result) {
    return advance_pattern(&(advancing){.start = pattern}, distance, false, result);
}

hashlife_status hashlife_advance_to(hashlife_pattern *pattern, const char *generation,
                                    hashlife_pattern **result) {
    return advance_pattern(&(advancing){.start = pattern}, generation, true, result);
}

hashlife_status hashlife_advance_via(hashlife_pattern *pattern, const char *generation,
                                     double seconds, hashlife_waypoint_callback callback,
                                     void *data, hashlife_pattern **result) {
    advancing work = {pattern, callback, data, {.seconds = seconds}};
    return advance_pattern(&work, generation, true, result);
}
