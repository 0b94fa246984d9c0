#include "cli/monitor.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static const double first_draw_seconds = 0.5;
static const double redraw_seconds = 0.1;

static volatile sig_atomic_t arrived_signal;

static void note_signal(int number) {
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

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void monitor_start(monitor *watch, const char *subject) {
    watch->subject = subject;
    watch->fraction = 0;
    watch->started = seconds_now();
    watch->last_drawn = watch->started + first_draw_seconds - redraw_seconds;
}

void monitor_clear_line(monitor *watch) {
    if (watch->line_is_drawn)
        fputs("\r\033[K", stderr);
    watch->line_is_drawn = false;
}

static void draw_line(monitor *watch, const hashlife_progress *progress, double elapsed) {
    char share[32] = "";
    if (progress->fraction >= 0) {
        watch->fraction =
            progress->fraction > watch->fraction ? progress->fraction : watch->fraction;
        snprintf(share, sizeof share, "%.1f%% of the generations, ", 100 * watch->fraction);
    }
    char line[256];
    snprintf(line, sizeof line, "%s%.0f s, %zu MiB: %s", share, elapsed,
             progress->memory_used >> 20, watch->subject);
    /* A line that wraps could not be redrawn. */
    struct winsize size = {0};
    const int width =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    fprintf(stderr, "\r%.*s\033[K", width - 1, line);
    watch->line_is_drawn = true;
}

bool monitor_is_in_time(const monitor *watch) {
    return !arrived_signal &&
           (watch->time_limit <= 0 || seconds_now() - watch->started < watch->time_limit);
}

bool monitor_poll(const hashlife_progress *progress, void *data) {
    monitor *const watch = data;
    const double now = seconds_now();
    if (watch->on_poll && !watch->on_poll(watch->poll_data))
        return false;
    if (watch->shows_progress && now - watch->last_drawn >= redraw_seconds) {
        watch->last_drawn = now;
        draw_line(watch, progress, now - watch->started);
    }
    return monitor_is_in_time(watch);
}
