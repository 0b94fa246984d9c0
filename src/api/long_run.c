/* Long runs. They are built on the public calls alone. */
#include "api/handles.h"
#include "base/lock.h"

#include <errno.h>

struct hashlife_long_run {
    hashlife_pattern *start, *reached;
    hashlife_pattern *origin; /* of the advance under way, which needs it to the end; or NULL */
    char *goal, *checkpoint;
    hl_lock lock;
    bool is_saved;
    hashlife_long_run_callback callback;
    void *data;
};

static bool set_goal(hl_context *context, hashlife_long_run *run, const char *number,
                     bool is_distance) {
    mpz_t goal;
    mpz_init(goal);
    if (hl_number_parse(context, number, goal) && is_distance)
        mpz_add(goal, goal, run->start->snapshot.generation);
    if (!hl_failed(context) && hl_number_check_size(context, goal))
        run->goal = hl_number_text(context, goal);
    mpz_clear(goal);
    return run->goal != NULL;
}

static bool resume(hl_context *context, hashlife_long_run *run, const char *path) {
    const int error = hl_lock_take(&run->lock, path);
    if (error == EWOULDBLOCK)
        return hl_fail(context, HASHLIFE_ERROR_OUTPUT, "%s: another run is using this checkpoint",
                       path);
    if (error)
        return hl_fail_system(context, HASHLIFE_ERROR_OUTPUT, path, error);
    hashlife_pattern *saved = NULL;
    run->checkpoint = hl_format(context, "%s", path);
    if (!run->checkpoint || hashlife_load_checkpoint(run->start, path, &saved) != HASHLIFE_OK)
        return false;
    run->is_saved = saved != NULL;
    run->reached = saved ? saved : run->start;
    return true;
}

hashlife_status hashlife_long_run_open(hashlife_pattern *start, const char *number,
                                       bool is_distance, const char *checkpoint,
                                       hashlife_long_run **run) {
    hl_context *const context = hl_enter_pattern(start);
    *run = hl_allocate(context, 1, sizeof **run);
    if (!*run)
        return context->call.status;
    (*run)->start = (*run)->reached = start;
    (*run)->lock.beside = (*run)->lock.linked = -1;
    if (!set_goal(context, *run, number, is_distance) ||
        (checkpoint && !resume(context, *run, checkpoint))) {
        hashlife_long_run_close(*run);
        *run = NULL;
    }
    return context->call.status;
}

const char *hashlife_long_run_goal(const hashlife_long_run *run) {
    return run->goal;
}

hashlife_pattern *hashlife_long_run_reached(const hashlife_long_run *run) {
    return run->reached;
}

bool hashlife_long_run_is_saved(const hashlife_long_run *run) {
    return run->is_saved;
}

hashlife_status hashlife_long_run_save(hashlife_long_run *run) {
    const hl_context *const context = hl_enter(run->start->universe);
    if (run->checkpoint && !run->is_saved)
        run->is_saved =
            hashlife_save_checkpoint(run->start, run->reached, run->checkpoint) == HASHLIFE_OK;
    return context->call.status;
}

static void release(const hashlife_long_run *run, hashlife_pattern *pattern) {
    if (pattern != run->start && pattern != run->origin && pattern != run->reached)
        hashlife_pattern_free(pattern);
}

static void move_on(hashlife_long_run *run, hashlife_pattern *next) {
    hashlife_pattern *const before = run->reached;
    run->is_saved &= mpz_cmp(next->snapshot.generation, before->snapshot.generation) == 0;
    run->reached = next;
    release(run, before);
}

static bool pass_waypoint(hashlife_pattern *reached, double *seconds, void *data) {
    hashlife_long_run *const run = data;
    move_on(run, reached);
    return !run->callback || run->callback(run, seconds, run->data);
}

hashlife_status hashlife_long_run_advance(hashlife_long_run *run, double seconds,
                                          hashlife_long_run_callback callback, void *data) {
    hashlife_pattern *const origin = run->origin = run->reached;
    hashlife_pattern *end = NULL;
    run->callback = callback;
    run->data = data;
    const hashlife_status status =
        hashlife_advance_via(origin, run->goal, seconds, pass_waypoint, run, &end);
    if (end)
        move_on(run, end);
    run->origin = NULL;
    release(run, origin);
    return status;
}

hashlife_pattern *hashlife_long_run_close(hashlife_long_run *run) {
    hl_context *const context = &run->start->universe->engines.context;
    hashlife_pattern *const reached = run->reached;
    hl_lock_release(&run->lock);
    hl_free(context, run->goal);
    hl_free(context, run->checkpoint);
    hl_free(context, run);
    return reached;
}
