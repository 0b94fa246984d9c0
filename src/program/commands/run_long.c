#include "program/commands/run_long.h"

#include "program/print.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double default_interval = 60;

/* Waypoints come this often, and after some minutes less so. It is what a stop loses. */
static const double first_waypoint_seconds = 0.4;
static const double last_waypoint_seconds = 5;

/* Saving and counting may each take about this share of the time. */
static const double affordable_share = 0.05;

typedef struct long_run {
    session *session;
    hashlife_long_run *run;
    const char *checkpoint; /* or NULL */
    double interval, next_save, next_count;
    int failure; /* the exit status of a save */
} long_run;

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
static void save(long_run *job) {
    monitor *const watch = &job->session->monitor;
    const double before = hl_seconds_now();
    watch->is_saving = true;
    job->failure = session_report(job->session, hashlife_long_run_save(job->run), NULL);
    watch->is_saving = false;
    job->next_save = before + fmax(job->interval, (hl_seconds_now() - before) / affordable_share);
}

static double waypoint_seconds(const long_run *job) {
    const monitor *const watch = &job->session->monitor;
    double seconds = fmin(first_waypoint_seconds + (hl_seconds_now() - watch->started) / 50,
                          last_waypoint_seconds);
    if (watch->time_limit > 0)
        seconds = fmin(seconds, watch->time_limit / 8);
    return job->checkpoint ? fmin(seconds, job->interval / 3) : seconds;
}

static bool pass_waypoint(hashlife_long_run *run, double *seconds, void *data) {
    long_run *const job = data;
    monitor *const watch = &job->session->monitor;
    hashlife_pattern *const reached = hashlife_long_run_reached(run);
    const double now = hl_seconds_now();
    const char *population = NULL;
    if (watch->shows_progress && now >= job->next_count &&
        hashlife_population(reached, &population) == HASHLIFE_OK) {
        monitor_pass(watch, hashlife_generation(reached), population);
        job->next_count = now + (hl_seconds_now() - now) / affordable_share;
    }
    if (job->checkpoint && now >= job->next_save)
        save(job);
    *seconds = waypoint_seconds(job);
    return !job->failure;
}

static void tell(const long_run *job, const char *before, const char *between) {
    const char *const path = job->checkpoint;
    complain("%s generation %s%s%s", before,
             hashlife_generation(hashlife_long_run_reached(job->run)), path ? between : "",
             path ? path : "");
}

static int go_on(long_run *job, const char *operand, bool *is_arrived) {
    session *const current = job->session;
    const bool has_resumed = hashlife_long_run_is_saved(job->run);
    if (has_resumed && !option_value(current, OPTION_QUIET))
        tell(job, "resuming at", " from ");
    job->next_save = hl_seconds_now() + job->interval;
    monitor_expect(&current->monitor,
                   strtod(hashlife_long_run_goal(job->run), NULL) -
                       strtod(hashlife_generation(hashlife_long_run_reached(job->run)), NULL));
    const hashlife_status status =
        hashlife_long_run_advance(job->run, waypoint_seconds(job), pass_waypoint, job);
    const pace_text pace = monitor_pace(&current->monitor);
    monitor_expect(&current->monitor, 0);
    if (job->failure) {
        tell(job, "reached", ", but could not save it in ");
        return job->failure;
    }
    const int stop = session_report(
        current, status, has_resumed && status == HASHLIFE_ERROR_RANGE ? job->checkpoint : operand);
    *is_arrived = !stop;
    if (stop && stop < EXIT_LIMIT)
        return stop;
    save(job);
    if (stop)
        tell(job, "reached", job->failure ? ", but could not save it in " : ", saved in ");
    if (stop && *pace.at)
        complain("it was going at %s", pace.at);
    return stop ? stop : job->failure;
}

int take_long_run(session *current, const char *operand, hashlife_pattern **pattern,
                  bool *is_arrived) {
    long_run job = {.session = current,
                    .checkpoint = option_value(current, OPTION_CHECKPOINT),
                    .interval = default_interval};
    const char *const by = option_value(current, OPTION_BY);
    session_seconds(current, OPTION_CHECKPOINT_EVERY, &job.interval);
    const hashlife_status opened = hashlife_long_run_open(
        *pattern, by ? by : option_value(current, OPTION_TO), by, job.checkpoint, &job.run);
    if (opened != HASHLIFE_OK)
        return session_report(current, opened, job.checkpoint ? NULL : operand);
    const int status = go_on(&job, operand, is_arrived);
    hashlife_pattern *const reached = hashlife_long_run_close(job.run);
    if (reached != *pattern)
        hashlife_pattern_free(*pattern);
    *pattern = reached;
    return status;
}
