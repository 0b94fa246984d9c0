#include "program/monitor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"

static const double first_draw_seconds = 0.5;
static const double redraw_seconds = 0.1;

void monitor_start(monitor *watch, const char *subject) {
    watch->subject = subject;
    watch->grace = 0;
    monitor_expect(watch, 0);
    watch->waypoint[0] = '\0';
    watch->started = hl_seconds_now();
    watch->last_drawn = watch->started + first_draw_seconds - redraw_seconds;
}

void monitor_allow(monitor *watch, double seconds) {
    watch->grace = fmax(hl_seconds_now() - watch->started - watch->time_limit, 0) + seconds;
}

void monitor_bound_waits(const monitor *watch) {
    if (watch->time_limit > 0)
        interrupt_waits_after(watch->started + watch->time_limit + watch->grace - hl_seconds_now());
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

void monitor_pass(monitor *watch, const char *generation, const char *population) {
    snprintf(watch->waypoint, sizeof watch->waypoint, "generation %s, %s cells, ",
             shortened(generation).at, shortened(population).at);
}

void monitor_expect(monitor *watch, double generations) {
    watch->generations = isfinite(generations) ? generations : 0;
    watch->fraction = watch->fraction_when_timed = watch->speed = 0;
    watch->timed_at = hl_seconds_now();
}

static void note_fraction(monitor *watch, double fraction, double now) {
    const double seconds = now - watch->timed_at;
    watch->fraction = fmax(fraction, watch->fraction);
    if (seconds < (watch->speed > 0 ? first_draw_seconds : redraw_seconds / 2) ||
        watch->fraction <= watch->fraction_when_timed)
        return;
    const double speed = (watch->fraction - watch->fraction_when_timed) / seconds;
    watch->is_steady = speed < 2 * watch->speed && watch->speed < 2 * speed;
    watch->speed = watch->is_steady ? (3 * watch->speed + speed) / 4 : speed;
    watch->timed_at = now;
    watch->fraction_when_timed = watch->fraction;
}

/* A pattern that turns regular gains speed exponentially. So an end is foretold only while the
 * speed holds, and at most a thousand times as far ahead. */
pace_text monitor_pace(const monitor *watch) {
    pace_text text = {""};
    const bool is_sure = watch->is_steady && 1000 * watch->fraction > 1;
    if (watch->speed * watch->generations > 0)
        snprintf(text.at, sizeof text.at, "%.3g generations/s, %s%s left%s",
                 watch->speed * watch->generations, is_sure ? "about " : "",
                 duration(fmax((1 - watch->fraction) / watch->speed, 1)).at,
                 is_sure ? "" : " at that rate");
    return text;
}

static void draw_line(monitor *watch, const hashlife_progress *progress, double now) {
    const pace_text pace = monitor_pace(watch);
    char share[32] = "";
    if (progress->fraction >= 0)
        snprintf(share, sizeof share,
                 watch->generations > 0 ? "%.1f%%, " : "%.1f%% of the generations, ",
                 100 * watch->fraction);
    char line[384];
    snprintf(line, sizeof line, "%s%s%s%s%s%s%zu MiB, %s%s%s", share, pace.at, *pace.at ? ", " : "",
             watch->waypoint, progress->activity, *progress->activity ? ", " : "",
             progress->memory_used >> 20, duration(now - watch->started).at,
             watch->subject ? ": " : "", watch->subject ? watch->subject : "");
    hl_disarm_string(line);
    /* A line that wraps could not be redrawn. */
    struct winsize size = {0};
    const int width =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    fprintf(stderr, "\r%.*s\033[K", width - 1, line);
    watch->line_is_drawn = true;
}

bool monitor_is_in_time(const monitor *watch) {
    return !caught_signal() && (watch->time_limit <= 0 || hl_seconds_now() - watch->started <
                                                              watch->time_limit + watch->grace);
}

bool monitor_goes_on(void *watch) {
    return monitor_is_in_time(watch);
}

bool monitor_poll(const hashlife_progress *progress, void *data) {
    monitor *const watch = data;
    const double now = hl_seconds_now();
    if (watch->on_poll && !watch->on_poll(watch->poll_data))
        return false;
    if (!watch->is_saving)
        note_fraction(watch, progress->fraction, now);
    if (watch->shows_progress && now - watch->last_drawn >= redraw_seconds) {
        watch->last_drawn = now;
        draw_line(watch, progress, now);
    }
    return watch->is_saving ? !is_user_insisting() : monitor_is_in_time(watch);
}
