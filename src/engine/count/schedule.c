#include "engine/count/schedule.h"

#define MOST_SAMPLES INT64_C(1000000000000)

enum {
    MOST_DEFAULT_STEPS = 1000,
    DEFAULT_LOGARITHMIC_POINTS = 250,
    /* Logarithmic points are rounded correctly up to this many bits, so that powers of ten come out
     * whole. Beyond, they are as good a choice of generations, only not as round. */
    MOST_PRECISION = 2048,
    GUARD_BITS = 128
};

void hl_schedule_init(hl_schedule *schedule) {
    *schedule = (hl_schedule){0};
    mpz_inits(schedule->from, schedule->to, schedule->step, schedule->current, NULL);
    mpf_init2(schedule->ideal, GUARD_BITS);
    mpf_init2(schedule->ratio, GUARD_BITS);
}

void hl_schedule_clear(hl_schedule *schedule) {
    mpz_clears(schedule->from, schedule->to, schedule->step, schedule->current, NULL);
    mpf_clears(schedule->ideal, schedule->ratio, NULL);
}

/* The least of 1, 2, 5, 10, 20 ... that is long enough. */
static void choose_round_step(mpz_t step, const mpz_t span) {
    mpz_t least;
    mpz_init(least);
    mpz_cdiv_q_ui(least, span, MOST_DEFAULT_STEPS);
    const size_t digits = mpz_sizeinbase(least, 10);
    mpz_ui_pow_ui(step, 10, digits > 2 ? digits - 2 : 0);
    for (uint32_t turn = 0; mpz_cmp(step, least) < 0; turn++) {
        mpz_mul_ui(step, step, turn % 3 == 1 ? 5 : 4);
        mpz_divexact_ui(step, step, 2);
    }
    mpz_clear(least);
}

/* Generation 0 has no logarithm, so from there the spacing starts with the second point, at 1. */
static void plan_logarithmic(hl_schedule *schedule) {
    const size_t size = mpz_sizeinbase(schedule->to, 2);
    const size_t precision = MINIMUM(size, (size_t)MOST_PRECISION) + GUARD_BITS;
    const bool from_zero = mpz_sgn(schedule->from) == 0;
    const uint64_t intervals = schedule->points - 1 - from_zero;
    mpf_t root;
    mpf_init2(root, precision);
    mpf_set_prec(schedule->ideal, precision);
    mpf_set_prec(schedule->ratio, precision);
    mpf_set_z(schedule->ideal, schedule->from);
    if (from_zero)
        mpf_set_ui(schedule->ideal, 1);
    mpf_set_z(root, schedule->to);
    mpf_div(root, root, schedule->ideal);
    /* Raises the root to 1 / intervals, one binary digit of that at a time. */
    mpf_set_ui(schedule->ratio, 1);
    uint64_t remainder = 1;
    for (size_t bit = 0; bit < precision && intervals; bit++, remainder *= 2) {
        if (remainder >= intervals) {
            remainder -= intervals;
            mpf_mul(schedule->ratio, schedule->ratio, root);
        }
        mpf_sqrt(root, root);
    }
    if (from_zero)
        mpf_div(schedule->ideal, schedule->ideal, schedule->ratio);
    mpf_clear(root);
}

static bool check_size(hl_context *context, const hl_schedule *schedule, const mpz_t span) {
    mpz_t most;
    mpz_init(most);
    hl_number_set(most, MOST_SAMPLES);
    mpz_mul(most, most, schedule->step);
    const bool fits = mpz_cmp(span, most) <= 0;
    mpz_clear(most);
    return (fits && schedule->points <= MOST_SAMPLES + 1) ||
           hl_fail(context, HASHLIFE_ERROR_ARGUMENT,
                   "that would be more than 10^12 samples; take longer steps or fewer points");
}

bool hl_schedule_plan(hl_context *context, hl_schedule *schedule, uint64_t points,
                      bool logarithmic) {
    const bool has_step = mpz_sgn(schedule->step) != 0;
    if (has_step && (points || logarithmic))
        return hl_fail(context, HASHLIFE_ERROR_ARGUMENT,
                       "samples go by a step or by points, not both");
    if (points == 1)
        return hl_fail(context, HASHLIFE_ERROR_ARGUMENT, "a curve needs at least 2 points");
    mpz_set(schedule->current, schedule->from);
    schedule->points = points || !logarithmic ? points : DEFAULT_LOGARITHMIC_POINTS;
    mpz_t span;
    mpz_init(span);
    mpz_sub(span, schedule->to, schedule->from);
    if (schedule->points) {
        hl_number_set(schedule->step, (int64_t)MINIMUM(schedule->points - 1, (uint64_t)INT64_MAX));
        if (mpz_cmp(span, schedule->step) > 0) {
            schedule->spacing = logarithmic ? SPACING_LOGARITHMIC : SPACING_EVEN;
            mpz_cdiv_q(schedule->step, span, schedule->step);
        } else {
            schedule->points = 0;
            mpz_set_ui(schedule->step, 1);
        }
    } else if (!has_step) {
        choose_round_step(schedule->step, span);
    }
    const bool ok = check_size(context, schedule, span);
    if (ok && schedule->spacing == SPACING_LOGARITHMIC)
        plan_logarithmic(schedule);
    mpz_clear(span);
    return ok;
}

static void find_point(hl_schedule *schedule, mpz_t next) {
    mpz_t count;
    mpz_init(count);
    if (schedule->spacing == SPACING_EVEN) {
        mpz_sub(next, schedule->to, schedule->from);
        hl_number_set(count, (int64_t)schedule->index);
        mpz_mul(next, next, count);
        hl_number_set(count, (int64_t)schedule->points - 1);
        mpz_fdiv_q(next, next, count);
        mpz_add(next, next, schedule->from);
    } else {
        mpf_mul(schedule->ideal, schedule->ideal, schedule->ratio);
        mpf_mul_2exp(schedule->ideal, schedule->ideal, 1);
        mpz_set_f(next, schedule->ideal);
        mpf_div_2exp(schedule->ideal, schedule->ideal, 1);
        mpz_cdiv_q_2exp(next, next, 1);
    }
    /* Each of the points to come needs a generation of its own. */
    const uint64_t to_come = schedule->points - 1 - schedule->index;
    hl_number_set(count, (int64_t)to_come);
    mpz_sub(count, schedule->to, count);
    if (to_come == 0 || mpz_cmp(next, count) > 0)
        mpz_set(next, count);
    mpz_clear(count);
}

bool hl_schedule_next(hl_schedule *schedule) {
    if (mpz_cmp(schedule->current, schedule->to) >= 0)
        return false;
    schedule->index++;
    if (schedule->spacing == SPACING_STEPS) {
        mpz_add(schedule->current, schedule->current, schedule->step);
        if (mpz_cmp(schedule->current, schedule->to) > 0)
            mpz_set(schedule->current, schedule->to);
        return true;
    }
    mpz_t next;
    mpz_init(next);
    find_point(schedule, next);
    mpz_add_ui(schedule->current, schedule->current, 1);
    if (mpz_cmp(next, schedule->current) > 0)
        mpz_set(schedule->current, next);
    mpz_clear(next);
    return true;
}
