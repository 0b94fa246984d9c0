/* A made-up clock for the program. It starts at $UPTIME seconds, and each reading takes $TICK. So a
 * time limit falls at the same point of the work, however busy the machine is. */
#include <stdint.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's name for a replacement */
double __wrap_hl_seconds_now(void);

double __wrap_hl_seconds_now(void) {
    static uint64_t readings;
    const char *const uptime = getenv("UPTIME");
    const char *const tick = getenv("TICK");
    return (uptime ? strtod(uptime, NULL) : 1) +
           (tick ? strtod(tick, NULL) : 0) *
               (double)__atomic_fetch_add(&readings, 1, __ATOMIC_RELAXED);
}
/* NOLINTEND(bugprone-reserved-identifier) */
