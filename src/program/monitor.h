/* Watching a running job: the progress line, the time limit and signals. */
#ifndef HASHLIFE_PROGRAM_MONITOR_H
#define HASHLIFE_PROGRAM_MONITOR_H

#include "base/machine.h"
#include "program/signals.h"

#include <hashlife.h>

typedef struct monitor {
    const char *subject;
    double time_limit; /* 0 for none */
    double grace;      /* seconds added to it for now */
    double started, last_drawn;
    double fraction;
    char waypoint[96];  /* the latest generation and population, in words */
    double generations; /* that the job under way is to advance; or 0 */
    double timed_at, fraction_when_timed;
    double speed; /* in shares of the job per second */
    bool is_steady;
    bool is_saving; /* then only a second interrupt cancels */
    bool shows_progress, line_is_drawn;
    bool (*on_poll)(void *data); /* or NULL; returning false cancels */
    void *poll_data;
} monitor;

/* Notes a state on the way to the goal, for the progress line. */
void monitor_pass(monitor *watch, const char *generation, const char *population);

/* From now on, progress is a share of so many generations. 0 ends that. */
void monitor_expect(monitor *watch, double generations);

typedef struct pace_text {
    char at[96];
} pace_text;

/* As in "2.1e+06 generations/s, about 3 min left". Empty until it is known. */
pace_text monitor_pace(const monitor *watch);

/* Starts the clock for one pattern. */
void monitor_start(monitor *watch, const char *subject);

/* Gives the last phase of a job so much time past the limit, or past now if that is later. */
void monitor_allow(monitor *watch, double seconds);

/* Makes the limit hold for waits on pipes and terminals too, until let_waits_last(). Printing a
 * result is never bounded so: a slow reader must not lose it. */
void monitor_bound_waits(const monitor *watch);

/* To be called before anything else is printed. */
void monitor_clear_line(monitor *watch);

/* Whether neither a signal nor the time limit has come. */
bool monitor_is_in_time(const monitor *watch);

/* The same as a callback. */
bool monitor_goes_on(void *watch);

/* The library's progress callback; `data` is the monitor. */
bool monitor_poll(const hashlife_progress *progress, void *data);

#endif
