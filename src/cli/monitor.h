/* Watching a running job: the progress line, the time limit and signals. */
#ifndef HASHLIFE_CLI_MONITOR_H
#define HASHLIFE_CLI_MONITOR_H

#include <hashlife.h>

typedef struct monitor {
    const char *subject;
    double time_limit; /* 0 for none */
    double grace;      /* seconds added to it for now */
    double started, last_drawn;
    double fraction;
    char waypoint[96]; /* the latest generation and population, in words */
    double waypoint_time, waypoint_generation, speed;
    double arrival; /* the time when it should end; 0 if the speed is too unsteady to tell */
    bool is_saving; /* then only a second interrupt cancels */
    bool shows_progress, line_is_drawn;
    bool (*on_poll)(void *data); /* or NULL; returning false cancels */
    void *poll_data;
} monitor;

/* From now on SIGINT, SIGTERM and SIGHUP cancel the work, so that no partial file stays behind. */
void catch_signals(void);

/* The signal that has arrived, or 0. */
int caught_signal(void);

double seconds_now(void);

/* Notes a state on the way to the goal, for the progress line. */
void monitor_pass(monitor *watch, const char *generation, const char *population, const char *goal);

/* Starts the clock for one pattern. */
void monitor_start(monitor *watch, const char *subject);

/* To be called before anything else is printed. */
void monitor_clear_line(monitor *watch);

/* Whether neither a signal nor the time limit has come. */
bool monitor_is_in_time(const monitor *watch);

/* The library's progress callback; `data` is the monitor. */
bool monitor_poll(const hashlife_progress *progress, void *data);

#endif
