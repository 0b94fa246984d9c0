/* CaDiCaL aborts when it cannot allocate, and looks at the clock only now and then. So it runs in a
 * child process, which may die or be killed.
 *
 * The child is sent literals, and SOLVE. It answers with its verdict and, if that is SATISFIABLE,
 * a byte for each variable. */
#include "program/solver.h"

#ifdef HAVE_CADICAL

#include "base/machine.h"

#include <ccadical.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SOLVE = INT32_MIN, SATISFIABLE = 10, BATCH = 4096, POLL_MILLISECONDS = 20 };

/* The solver allocates as it likes, and in bursts. So it is stopped well short of the cap. */
static const double usable_share = 0.7;
static const double weighing_seconds = 0.002;

/* ---- The child ---- */

typedef struct leash {
    pid_t parent;
    size_t memory_cap;
    size_t inherited; /* resident from the start, and not the solver's doing */
    double next_weighing;
} leash;

static int check_leash(void *data) {
    leash *const limits = data;
    if (hl_seconds_now() < limits->next_weighing)
        return 0;
    limits->next_weighing = hl_seconds_now() + weighing_seconds;
    if (getppid() != limits->parent ||
        (double)hl_resident_bytes(getpid()) - (double)limits->inherited >
            usable_share * (double)limits->memory_cap)
        _exit(1);
    return 0;
}

/* A signal to the whole group is the parent's to act on, and an abort is its to explain. */
static void withdraw(void) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
}

static _Noreturn void serve(int channel, leash limits) {
    FILE *const requests = fdopen(channel, "r");
    FILE *const answers = fdopen(dup(channel), "w");
    withdraw();
    limits.inherited = hl_resident_bytes(getpid());
    CCaDiCaL *const solver = ccadical_init();
    ccadical_set_terminate(solver, &limits, check_leash);
    ccadical_set_option(solver, "quiet", 1);
    /* Dead cells first: sparse predecessors are the likelier, and the nicer. */
    ccadical_set_option(solver, "phase", 0);
    int32_t literal = 0;
    int32_t variables = 0;
    for (uint32_t count = 0; requests && answers && fread(&literal, sizeof literal, 1, requests);
         count++) {
        if (count % BATCH == 0)
            check_leash(&limits);
        if (literal != SOLVE) {
            variables = abs(literal) > variables ? abs(literal) : variables;
            ccadical_add(solver, literal);
            continue;
        }
        const int verdict = ccadical_solve(solver);
        fputc(verdict, answers);
        for (int32_t variable = 1; verdict == SATISFIABLE && variable <= variables; variable++)
            fputc(ccadical_val(solver, variable) > 0, answers);
        fflush(answers);
    }
    _exit(0);
}

/* ---- The parent ---- */

typedef struct child {
    sat *owner;
    pid_t process;
    int channel;
    bool is_stopped;
    size_t variables, count;
    uint8_t *values; /* from variable 1 */
    int32_t batch[BATCH];
} child;

/* Moves all the bytes, unless a limit comes first. A child that is gone has run out of memory. */
static bool transfer(child *solver, void *bytes, size_t size, bool is_sending) {
    for (size_t done = 0; done < size && !solver->is_stopped;) {
        char *const rest = (char *)bytes + done;
        const ssize_t moved =
            is_sending ? send(solver->channel, rest, size - done, MSG_DONTWAIT | MSG_NOSIGNAL)
                       : recv(solver->channel, rest, size - done, MSG_DONTWAIT);
        if (moved > 0) {
            done += (size_t)moved;
        } else if (moved < 0 && (errno == EAGAIN || errno == EINTR)) {
            poll(&(struct pollfd){solver->channel, is_sending ? POLLOUT : POLLIN, 0}, 1,
                 POLL_MILLISECONDS);
            const hashlife_progress progress = {-1, hl_resident_bytes(solver->process), "solving"};
            solver->is_stopped = !solver->owner->on_progress(&progress, solver->owner->data);
        } else {
            solver->is_stopped = solver->owner->is_out_of_memory = true;
        }
    }
    return !solver->is_stopped;
}

static void add_literal(void *data, int literal) {
    child *const solver = data;
    if (literal != SOLVE && (size_t)abs(literal) > solver->variables)
        solver->variables = (size_t)abs(literal);
    solver->batch[solver->count++] = literal;
    if (solver->count == BATCH || literal == SOLVE) {
        transfer(solver, solver->batch, solver->count * sizeof *solver->batch, true);
        solver->count = 0;
    }
}

static int solve(void *data) {
    child *const solver = data;
    uint8_t verdict = 0;
    add_literal(solver, SOLVE);
    if (!transfer(solver, &verdict, 1, false) || verdict != SATISFIABLE)
        return verdict;
    free(solver->values);
    solver->values = malloc(solver->variables + 1);
    solver->owner->is_out_of_memory |= !solver->values;
    return solver->values && transfer(solver, solver->values, solver->variables, false) ? verdict
                                                                                        : 0;
}

static int value_of(void *data, int literal) {
    const child *const solver = data;
    return solver->values[abs(literal) - 1] == (literal > 0) ? 1 : -1;
}

static void close_solver(void *data) {
    child *const solver = data;
    close(solver->channel);
    if (solver->process > 0) {
        kill(solver->process, SIGKILL);
        while (waitpid(solver->process, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    free(solver->values);
    free(solver);
}

static void *open_solver(void *data) {
    sat *const owner = data;
    const leash limits = {getpid(), owner->memory_cap, 0, 0};
    child *const solver = calloc(1, sizeof *solver);
    int ends[2];
    if (!solver || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        free(solver);
        return NULL;
    }
    solver->owner = owner;
    solver->channel = ends[0];
    solver->process = fork();
    close(ends[solver->process != 0]);
    if (solver->process == 0)
        serve(ends[1], limits);
    if (solver->process > 0)
        return solver;
    close_solver(solver);
    return NULL;
}

bool sat_open(sat *solver, size_t memory_cap, hashlife_progress_callback on_progress, void *data) {
    *solver = (sat){{open_solver, add_literal, solve, value_of, close_solver, solver},
                    memory_cap,
                    on_progress,
                    data,
                    false};
    return true;
}

#else

bool sat_open(sat *solver, size_t memory_cap, hashlife_progress_callback on_progress, void *data) {
    *solver = (sat){.memory_cap = memory_cap, .on_progress = on_progress, .data = data};
    return false;
}

#endif
