#include "cli/sat.h"

#ifdef HAVE_CADICAL
#include <ccadical.h>

/* The solver allocates as it likes, and in bursts. So it is stopped well short of the cap. */
static const double usable_share = 0.7;
static const double weighing_seconds = 0.002;

static bool is_within_memory(void *data) {
    sat *const solver = data;
    if (seconds_now() >= solver->next_weighing) {
        solver->next_weighing = seconds_now() + weighing_seconds;
        solver->is_out_of_memory =
            (double)resident_bytes() > usable_share * (double)solver->session->memory_cap;
    }
    return !solver->is_out_of_memory;
}

static int must_stop(void *data) {
    sat *const solver = data;
    const hashlife_progress progress = {
        -1, solver->session->monitor.shows_progress ? resident_bytes() : 0};
    return !monitor_poll(&progress, &solver->session->monitor);
}

static void *open_solver(void *data) {
    CCaDiCaL *const solver = ccadical_init();
    ccadical_set_terminate(solver, data, must_stop);
    ccadical_set_option(solver, "quiet", 1);
    /* Dead cells first: sparse predecessors are the likelier, and the nicer. */
    ccadical_set_option(solver, "phase", 0);
    return solver;
}

static void add_literal(void *solver, int literal) {
    ccadical_add(solver, literal);
}

static int solve(void *solver) {
    return ccadical_solve(solver);
}

static int value_of(void *solver, int literal) {
    return ccadical_val(solver, literal);
}

static void close_solver(void *solver) {
    ccadical_release(solver);
}

bool sat_open(sat *solver, session *current) {
    *solver =
        (sat){{open_solver, add_literal, solve, value_of, close_solver, solver}, current, 0, false};
    current->monitor.on_poll = is_within_memory;
    current->monitor.poll_data = solver;
    return true;
}
#else
bool sat_open(sat *solver, session *current) {
    *solver = (sat){.session = current};
    return false;
}
#endif
