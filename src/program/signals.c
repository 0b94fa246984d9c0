#include "program/signals.h"

#include <math.h>
#include <signal.h>
#include <stddef.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

enum { MICROSECONDS = 1000000, RING_MICROSECONDS = 100000, FARTHEST_ALARM_SECONDS = 100000000 };

static volatile sig_atomic_t arrived_signal, is_insisting, is_alarm_set;

/* A timer that the parent process left running. */
static struct itimerval inherited;

static void note_signal(int number) {
    if (number == SIGALRM && is_alarm_set && !arrived_signal)
        return;
    /* Schedulers send their signals more than once, and do not mean to hurry by it. */
    if (arrived_signal && number == SIGINT)
        is_insisting = true;
    if (!arrived_signal)
        arrived_signal = number;
    /* A wait may begin just after the signal, so it is interrupted again. */
    alarm(1);
}

void catch_signals(void) {
    /* Without SA_RESTART, a wait on a terminal or a pipe ends too. */
    const struct sigaction action = {.sa_handler = note_signal};
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2, SIGALRM};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        struct sigaction old;
        /* What nohup or the shell ignores stays ignored. */
        if (numbers[index] == SIGALRM ||
            (sigaction(numbers[index], NULL, &old) == 0 && old.sa_handler != SIG_IGN))
            sigaction(numbers[index], &action, NULL);
    }
    /* A file size limit is then a failed write like any other. */
    signal(SIGXFSZ, SIG_IGN);
}

int caught_signal(void) {
    return arrived_signal;
}

bool is_user_insisting(void) {
    return is_insisting;
}

void die_by_signal(void) {
    if (!arrived_signal)
        return;
    /* SIGXCPU would leave a core file. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(arrived_signal, SIG_DFL);
    raise(arrived_signal);
}

void interrupt_waits_after(double seconds) {
    double whole = 0;
    const double part = modf(fmin(fmax(seconds, 1e-3), FARTHEST_ALARM_SECONDS), &whole);
    const struct itimerval timer = {
        .it_interval = {0, RING_MICROSECONDS},
        .it_value = {(time_t)whole, (suseconds_t)(part * (double)MICROSECONDS)}};
    struct itimerval *const old = is_alarm_set ? NULL : &inherited;
    is_alarm_set = true;
    setitimer(ITIMER_REAL, &timer, old);
}

void let_waits_last(void) {
    if (is_alarm_set && !arrived_signal)
        setitimer(ITIMER_REAL, &inherited, NULL);
    is_alarm_set = false;
}
