#include "cli/voyage.h"

#include "base/lock.h"
#include "cli/print.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double default_interval = 60;

/* Waypoints come this often, and after some minutes less so. It is what a stop loses. */
static const double first_waypoint_seconds = 0.4;
static const double last_waypoint_seconds = 5;

/* Saving and counting may each take about this share of the time. */
static const double affordable_share = 0.05;

typedef struct voyage {
    session *session;
    const char *checkpoint; /* or NULL */
    const char *goal;
    double interval;
    hashlife_pattern *start, *reached;
    bool is_arrived;
    bool is_saved; /* whether the checkpoint holds `reached` */
    double next_save, next_count;
    int failure; /* the exit status of a save */
} voyage;

int check_checkpoint_options(session *current) {
    const char *const path = option_value(current, OPTION_CHECKPOINT);
    const char *fault = NULL;
    double interval = 0;
    if (!path)
        fault = option_value(current, OPTION_CHECKPOINT_EVERY)
                    ? "--checkpoint-every goes with --checkpoint"
                    : NULL;
    else if (!*path || strcmp(path, "-") == 0)
        fault = "--checkpoint needs a file's name";
    else if (current->arguments->operand_count > 1)
        fault = "--checkpoint takes one pattern, not several";
    else if (!option_value(current, OPTION_TO) && !option_value(current, OPTION_BY))
        fault = "--checkpoint needs --to or --by";
    return fault ? usage_error(current->arguments, "%s", fault)
                 : session_seconds(current, OPTION_CHECKPOINT_EVERY, &interval);
}

/* Neither the time limit nor a first signal cuts it short. */
static void save(voyage *trip) {
    monitor *const watch = &trip->session->monitor;
    const double before = hl_seconds_now();
    watch->is_saving = true;
    const hashlife_status status =
        hashlife_save_checkpoint(trip->start, trip->reached, trip->checkpoint);
    trip->failure = session_report(trip->session, status, NULL);
    watch->is_saving = false;
    trip->is_saved = status == HASHLIFE_OK;
    trip->next_save = before + fmax(trip->interval, (hl_seconds_now() - before) / affordable_share);
}

static double waypoint_seconds(const voyage *trip) {
    const monitor *const watch = &trip->session->monitor;
    double seconds = fmin(first_waypoint_seconds + (hl_seconds_now() - watch->started) / 50,
                          last_waypoint_seconds);
    if (watch->time_limit > 0)
        seconds = fmin(seconds, watch->time_limit / 8);
    return trip->checkpoint ? fmin(seconds, trip->interval / 3) : seconds;
}

static bool pass_waypoint(hashlife_pattern *reached, double *seconds, void *data) {
    voyage *const trip = data;
    monitor *const watch = &trip->session->monitor;
    if (trip->reached != trip->start)
        hashlife_pattern_free(trip->reached);
    trip->reached = reached;
    trip->is_saved = false;
    const double now = hl_seconds_now();
    const char *population = NULL;
    if (watch->shows_progress && now >= trip->next_count &&
        hashlife_population(reached, &population) == HASHLIFE_OK) {
        monitor_pass(watch, hashlife_generation(reached), population, trip->goal);
        trip->next_count = now + (hl_seconds_now() - now) / affordable_share;
    }
    if (trip->checkpoint && now >= trip->next_save)
        save(trip);
    *seconds = waypoint_seconds(trip);
    return !trip->failure;
}

static void tell(const char *before, const hashlife_pattern *pattern, const char *between,
                 const char *path) {
    complain("%s generation %s%s%s", before, hashlife_generation(pattern), path ? between : "",
             path ? path : "");
}

static int take_lock(hl_lock *lock, const char *path) {
    const int error = hl_lock_take(lock, path);
    if (error)
        complain("%s: %s", path,
                 error == EWOULDBLOCK ? "another run is using this checkpoint" : strerror(error));
    return error ? EXIT_BAD_DATA : 0;
}

static int resume(voyage *trip) {
    session *const current = trip->session;
    hashlife_pattern *saved = NULL;
    const int status = session_report(
        current, hashlife_load_checkpoint(trip->start, trip->checkpoint, &saved), NULL);
    if (!saved)
        return status;
    trip->reached = saved;
    trip->is_saved = true;
    if (!option_value(current, OPTION_QUIET))
        tell("resuming at", saved, " from ", trip->checkpoint);
    return 0;
}

static int sail(voyage *trip, const char *operand) {
    session *const current = trip->session;
    /* The library needs it to the end, whatever is reached meanwhile. */
    hashlife_pattern *const origin = trip->reached;
    hashlife_pattern *end = NULL;
    trip->reached = trip->start;
    trip->next_save = hl_seconds_now() + trip->interval;
    const hashlife_status status =
        hashlife_advance_via(origin, trip->goal, waypoint_seconds(trip), pass_waypoint, trip, &end);
    const bool has_resumed = origin != trip->start;
    if (trip->reached == trip->start)
        trip->reached = origin;
    else if (has_resumed)
        hashlife_pattern_free(origin);
    if (trip->failure) {
        tell("reached", trip->reached, ", but could not save it in ", trip->checkpoint);
        return trip->failure;
    }
    const int stop =
        session_report(current, status,
                       has_resumed && status == HASHLIFE_ERROR_RANGE ? trip->checkpoint : operand);
    if (end) {
        trip->is_saved &= strcmp(hashlife_generation(end), hashlife_generation(trip->reached)) == 0;
        if (trip->reached != trip->start)
            hashlife_pattern_free(trip->reached);
        trip->reached = end;
        trip->is_arrived = true;
    } else if (stop < EXIT_LIMIT) {
        return stop;
    }
    if (trip->checkpoint && !trip->is_saved)
        save(trip);
    if (stop)
        tell("reached", trip->reached,
             trip->is_saved ? ", saved in " : ", but could not save it in ", trip->checkpoint);
    return stop ? stop : trip->failure;
}

/* In plain digits, to be freed. --by counts from the start, not from a checkpoint. */
static int find_goal(session *current, const hashlife_pattern *start, const char *operand,
                     char **goal) {
    char *const given =
        session_decimal(current, option_value(current, OPTION_TO) ? OPTION_TO : OPTION_BY);
    char *sum = NULL;
    const char *decimal = NULL;
    const bool has_sum =
        given &&
        asprintf(&sum, "%s+%s", option_value(current, OPTION_TO) ? "0" : hashlife_generation(start),
                 given) >= 0;
    free(given);
    if (!has_sum)
        return report_no_memory();
    const int status =
        session_report(current, hashlife_check_number(current->universe, sum, &decimal), operand);
    free(sum);
    *goal = status ? NULL : strdup(decimal);
    return status || *goal ? status : report_no_memory();
}

int make_voyage(session *current, const char *operand, hashlife_pattern **pattern,
                bool *is_arrived) {
    voyage trip = {.session = current,
                   .checkpoint = option_value(current, OPTION_CHECKPOINT),
                   .interval = default_interval,
                   .start = *pattern,
                   .reached = *pattern};
    char *goal = NULL;
    session_seconds(current, OPTION_CHECKPOINT_EVERY, &trip.interval);
    int status = find_goal(current, trip.start, operand, &goal);
    trip.goal = goal;
    hl_lock lock = {.beside = -1, .linked = -1};
    if (status == 0 && trip.checkpoint)
        status = take_lock(&lock, trip.checkpoint);
    if (status == 0 && trip.checkpoint)
        status = resume(&trip);
    if (status == 0)
        status = sail(&trip, operand);
    hl_lock_release(&lock);
    free(goal);
    if (trip.reached != trip.start)
        hashlife_pattern_free(trip.start);
    *pattern = trip.reached;
    *is_arrived = trip.is_arrived;
    return status;
}
