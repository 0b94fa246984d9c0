#include "cli/monitor.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static const double first_draw_seconds = 0.5;
static const double redraw_seconds = 0.1;

static volatile sig_atomic_t arrived_signal, is_insisting;

static void note_signal(int number) {
    /* Schedulers send SIGTERM more than once, and do not mean to hurry by it. */
    is_insisting = arrived_signal && number == SIGINT;
    arrived_signal = number;
}

void catch_signals(void) {
    /* Without SA_RESTART, a read that waits on a terminal or a pipe ends too. */
    const struct sigaction action = {.sa_handler = note_signal};
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        struct sigaction old;
        /* What nohup or the shell ignores stays ignored. */
        if (sigaction(numbers[index], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[index], &action, NULL);
    }
    /* A file size limit is then a failed write like any other. */
    signal(SIGXFSZ, SIG_IGN);
}

int caught_signal(void) {
    return arrived_signal;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void monitor_start(monitor *watch, const char *subject) {
    watch->subject = subject;
    watch->fraction = watch->waypoint_time = watch->speed = watch->arrival = 0;
    watch->waypoint[0] = '\0';
    watch->started = seconds_now();
    watch->last_drawn = watch->started + first_draw_seconds - redraw_seconds;
}

void monitor_clear_line(monitor *watch) {
    if (watch->line_is_drawn)
        fputs("\r\033[K", stderr);
    watch->line_is_drawn = false;
}

typedef struct short_text {
    char at[32];
} short_text;

static short_text shortened(const char *digits) {
    enum { LONGEST = 12 };
    short_text text;
    if (strlen(digits) <= LONGEST)
        snprintf(text.at, sizeof text.at, "%s", digits);
    else
        snprintf(text.at, sizeof text.at, "%c.%.3se%u", *digits, digits + 1,
                 (unsigned)strlen(digits) - 1);
    return text;
}

static short_text duration(double seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"years", 31557600}, {"days", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}};
    size_t unit = 0;
    while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds)
        unit++;
    short_text text;
    const double count = seconds / units[unit].seconds;
    snprintf(text.at, sizeof text.at, count < 1e6 ? "%.0f %s" : "%.0e %s", count, units[unit].name);
    return text;
}

/* A pattern that turns regular gains speed exponentially, and then nothing can be foretold. So the
 * end is estimated only while the speed holds, and at most a thousand times as far ahead. */
void monitor_pass(monitor *watch, const char *generation, const char *population,
                  const char *goal) {
    const double now = seconds_now();
    const double reached = strtod(generation, NULL);
    const double left = strtod(goal, NULL) - reached;
    snprintf(watch->waypoint, sizeof watch->waypoint, "generation %s, %s cells, ",
             shortened(generation).at, shortened(population).at);
    if (now - watch->waypoint_time < first_draw_seconds)
        return;
    const double speed = watch->waypoint_time > 0
                             ? (reached - watch->waypoint_generation) / (now - watch->waypoint_time)
                             : 0;
    const bool is_steady =
        speed < 2 * watch->speed && watch->speed < 2 * speed && left < 1000 * reached;
    watch->speed = is_steady ? (3 * watch->speed + speed) / 4 : speed;
    watch->arrival = is_steady ? now + left / watch->speed : 0;
    watch->waypoint_time = now;
    watch->waypoint_generation = reached;
}

static void draw_line(monitor *watch, const hashlife_progress *progress, double now) {
    char share[32] = "";
    char left[64] = "";
    if (progress->fraction >= 0) {
        watch->fraction =
            progress->fraction > watch->fraction ? progress->fraction : watch->fraction;
        snprintf(share, sizeof share,
                 watch->waypoint[0] ? "%.1f%%, " : "%.1f%% of the generations, ",
                 100 * watch->fraction);
    }
    if (watch->arrival > now)
        snprintf(left, sizeof left, ", about %s left", duration(watch->arrival - now).at);
    char line[384];
    snprintf(line, sizeof line, "%s%s%zu MiB, %s%s: %s", share, watch->waypoint,
             progress->memory_used >> 20, duration(now - watch->started).at, left, watch->subject);
    /* A line that wraps could not be redrawn. */
    struct winsize size = {0};
    const int width =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    fprintf(stderr, "\r%.*s\033[K", width - 1, line);
    watch->line_is_drawn = true;
}

bool monitor_is_in_time(const monitor *watch) {
    return !arrived_signal && (watch->time_limit <= 0 ||
                               seconds_now() - watch->started < watch->time_limit + watch->grace);
}

bool monitor_poll(const hashlife_progress *progress, void *data) {
    monitor *const watch = data;
    const double now = seconds_now();
    if (watch->on_poll && !watch->on_poll(watch->poll_data))
        return false;
    if (watch->shows_progress && now - watch->last_drawn >= redraw_seconds) {
        watch->last_drawn = now;
        draw_line(watch, progress, now);
    }
    return watch->is_saving ? !is_insisting : monitor_is_in_time(watch);
}
