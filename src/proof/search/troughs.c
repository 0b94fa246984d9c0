/* A loop of inventories tends to *ideal* times A * F^n, near which the population dips. This seeks
 * the lowest dip of all loops, and then the least factor and the first generation that have it. */
#include "proof/search/troughs.h"

#include "engine/count/sampler.h"
#include "proof/search/loops.h"
#include "proof/witness/witnesses.h"

enum {
    LEAST_UNIT_LOG = 14,
    ZOOM_SAMPLES = 16,
    CLOSEST_LOOK = 1 << 16,
    MOST_LOOPS = 32,
    MOST_TIES = 64,
    /* Larger numbers do not fit a certificate. */
    LONGEST_BITS = 900
};

typedef struct seeker {
    const hl_snapshot *start;
    hl_context *context;
    const hl_tiling *tiling;
    hl_trough *trough;
    hl_sampler sampler;
    uint32_t loops;
    /* Of the lowest dip so far, which is the trough: its ideal, and the populations near it.
     */
    mpq_t ideal;
    mpz_t listed_from;
    hl_populations listed;
} seeker;

/* Narrows a range of generations to the two intervals around the least of some samples. */
static bool zoom(const hl_snapshot *start, mpz_t first, mpz_t length) {
    hl_sampler sampler;
    mpz_t time;
    mpz_t least;
    mpz_t interval;
    hl_sampler_open(&sampler, start);
    mpz_inits(time, least, interval, NULL);
    mpz_fdiv_q_ui(interval, length, ZOOM_SAMPLES);
    uint32_t best = 0;
    bool ok = true;
    for (uint32_t sample = 0; ok && sample <= ZOOM_SAMPLES; sample++) {
        mpz_set(time, first);
        mpz_addmul_ui(time, interval, sample);
        ok = hl_sample_at(&sampler, time);
        if (ok && (sample == 0 || mpz_cmp(sampler.population, least) < 0)) {
            best = sample;
            mpz_set(least, sampler.population);
        }
    }
    mpz_addmul_ui(first, interval, MINIMUM(MAXIMUM(best, 1) - 1, ZOOM_SAMPLES - 2U));
    mpz_mul_2exp(length, interval, 1);
    mpz_clears(time, least, interval, NULL);
    hl_sampler_close(&sampler);
    return ok;
}

static bool has_population(seeker *work, const mpz_t time) {
    return mpz_sgn(time) >= 0 && !hl_failed(work->context) && hl_sample_at(&work->sampler, time) &&
           mpz_cmp(work->sampler.population, work->trough->population) == 0;
}

/* Aims the trough from its first generation at the multiples of the ideal. Tells whether those are
 * whole generations. */
static bool aim(hl_trough *trough, const mpq_t ideal) {
    mpz_t less;
    mpz_init(less);
    mpz_sub_ui(less, trough->factor, 1);
    mpz_mul(trough->plus, less, mpq_numref(ideal));
    const bool is_whole = mpz_divisible_p(trough->plus, mpq_denref(ideal));
    mpz_fdiv_q(trough->plus, trough->plus, mpq_denref(ideal));
    mpz_submul(trough->plus, less, trough->first);
    mpz_clear(less);
    return is_whole && hl_number_fits(trough->first, LONGEST_BITS) &&
           hl_number_fits(trough->plus, LONGEST_BITS);
}

/* Looks within the unit that holds this time. Keeps its dip if that is the lowest so far, or as low
 * with a smaller factor. */
static bool try_dip(seeker *work, const mpz_t time, const mpq_t ideal, const mpz_t factor) {
    hl_trough *const trough = work->trough;
    hl_populations list = {0};
    hl_trough other;
    mpz_t from;
    mpz_t length;
    mpz_inits(from, other.population, other.first, other.plus, NULL);
    mpz_init_set(other.factor, factor);
    mpz_init_set(other.unit, trough->unit);
    mpz_init_set(length, trough->unit);
    mpz_fdiv_r(from, time, length);
    mpz_sub(from, time, from);
    bool ok = true;
    while (ok && mpz_cmp_ui(length, CLOSEST_LOOK) > 0)
        ok = zoom(work->start, from, length);
    ok = ok && hl_extend_populations(work->start, from, mpz_get_ui(length), &list);
    size_t best = 0;
    for (size_t index = 1; ok && index < list.count; index++)
        best = list.items[index] < list.items[best] ? index : best;
    hl_number_set(other.population, ok ? list.items[best] : 0);
    mpz_add_ui(other.first, from, best);
    const int order =
        mpz_sgn(trough->population) ? mpz_cmp(other.population, trough->population) : -1;
    if (mpz_sgn(other.population) > 0 && aim(&other, ideal) &&
        (order < 0 || (order == 0 && mpz_cmp(factor, trough->factor) < 0))) {
        SWAP(hl_trough, *trough, other);
        if (hl_count_teeth(work->context, work->tiling, trough).in_loop) {
            const hl_populations spare = work->listed;
            work->listed = list;
            list = spare;
            mpz_set(work->listed_from, from);
            mpq_set(work->ideal, ideal);
        } else {
            SWAP(hl_trough, *trough, other);
        }
    }
    mpz_clears(from, length, other.population, other.first, other.factor, other.plus, other.unit,
               NULL);
    ARRAY_FREE(work->context, &list);
    return !hl_failed(work->context);
}

/* The least number of which this is a power, and that power. */
static uint32_t least_root(const mpz_t number, mpz_t root) {
    uint32_t power = (uint32_t)mpz_sizeinbase(number, 2);
    while (!mpz_root(root, number, power))
        power--;
    return power;
}

/* The digits count units, so the ideal is first + plus / (factor - 1) of those. */
static bool try_loop(void *data, const mpz_t first, const mpz_t factor, const mpz_t plus) {
    seeker *const work = data;
    mpz_srcptr unit = work->trough->unit;
    mpq_t ideal;
    mpz_t time;
    mpq_init(ideal);
    mpz_init(time);
    mpz_sub_ui(mpq_denref(ideal), factor, 1);
    mpz_set(mpq_numref(ideal), plus);
    mpz_addmul(mpq_numref(ideal), first, mpq_denref(ideal));
    mpz_mul(mpq_numref(ideal), mpq_numref(ideal), unit);
    mpq_canonicalize(ideal);
    mpz_mul(time, first, unit);
    const bool ok = !hl_number_fits(time, LONGEST_BITS) || try_dip(work, time, ideal, factor);
    mpz_clear(time);
    mpq_clear(ideal);
    return ok && ++work->loops < MOST_LOOPS;
}

/* A loop may pass several teeth before all phases recur, and their dips may differ. */
static bool try_other_teeth(seeker *work) {
    const hl_trough *const trough = work->trough;
    mpz_t factor;
    mpz_t root;
    mpz_t lag;
    mpz_t time;
    mpq_t ideal;
    mpz_init_set(factor, trough->factor);
    mpz_inits(root, lag, time, NULL);
    mpq_init(ideal);
    mpq_set(ideal, work->ideal);
    mpz_fdiv_q(lag, mpq_numref(ideal), mpq_denref(ideal));
    mpz_sub(lag, lag, trough->first);
    bool ok = true;
    for (uint32_t teeth = least_root(factor, root); ok && teeth > 1; teeth--) {
        mpz_mul(mpq_numref(ideal), mpq_numref(ideal), root);
        mpq_canonicalize(ideal);
        mpz_fdiv_q(time, mpq_numref(ideal), mpq_denref(ideal));
        mpz_sub(time, time, lag);
        /* One that is as low here has the same dip, and one that is twice as high has none. */
        ok = has_population(work, time) ||
             (!hl_failed(work->context) &&
              (mpz_get_d(work->sampler.population) > 2 * mpz_get_d(trough->population) ||
               try_dip(work, time, ideal, factor)));
    }
    mpq_clear(ideal);
    mpz_clears(factor, root, lag, time, NULL);
    return ok;
}

static bool recurs(seeker *work, uint32_t times) {
    hl_trough *const trough = work->trough;
    mpz_t time;
    mpz_init_set(time, trough->first);
    bool holds = aim(trough, work->ideal);
    for (; holds && times > 1; times--) {
        hl_next_return(trough, time);
        holds = has_population(work, time);
    }
    mpz_clear(time);
    return holds && hl_count_teeth(work->context, work->tiling, trough).in_loop;
}

/* Tries each root of the factor, from each generation that ties for the least population. The
 * factor itself comes last, and holds. */
static void reduce_factor(seeker *work) {
    hl_trough *const trough = work->trough;
    const int64_t least = hl_number_get(trough->population);
    mpz_t root;
    mpz_init(root);
    const uint32_t teeth = least_root(trough->factor, root);
    bool is_found = false;
    for (uint32_t power = 1; !is_found && power <= teeth; power++) {
        mpz_pow_ui(trough->factor, root, power);
        for (size_t index = 0, ties = 0;
             !is_found && teeth % power == 0 && index < work->listed.count && ties < MOST_TIES;
             index++) {
            if (work->listed.items[index] != least)
                continue;
            ties++;
            mpz_add_ui(trough->first, work->listed_from, index);
            is_found = recurs(work, teeth / power);
        }
    }
    mpz_clear(root);
}

static void go_back(seeker *work) {
    hl_trough *const trough = work->trough;
    mpz_t earlier;
    mpz_init(earlier);
    for (bool holds = true; holds;) {
        mpz_sub(earlier, trough->first, trough->plus);
        holds = mpz_divisible_p(earlier, trough->factor);
        mpz_fdiv_q(earlier, earlier, trough->factor);
        holds = holds && has_population(work, earlier);
        mpz_swap(earlier, trough->first);
        holds = holds && hl_count_teeth(work->context, work->tiling, trough).in_loop;
    }
    mpz_swap(earlier, trough->first);
    mpz_clear(earlier);
}

bool hl_find_trough(const hl_snapshot *start, const hl_tiling *tiling, hl_trough *trough) {
    const hl_cycle *const cycle = &tiling->cycle;
    seeker work = {.start = start,
                   .context = start->engine->store.context,
                   .tiling = tiling,
                   .trough = trough};
    hl_sampler_open(&work.sampler, start);
    mpq_init(work.ideal);
    mpz_init(work.listed_from);
    /* The least population comes a little before the ideal time. */
    const size_t unit_log =
        MINIMUM(mpz_sizeinbase(tiling->span, 2) + LEAST_UNIT_LOG / 2, (size_t)LEAST_UNIT_LOG);
    for (mpz_set(trough->unit, tiling->span); hl_number_fits(trough->unit, unit_log);)
        for (size_t level = 0; level < hl_zoom(cycle); level++)
            mpz_mul_ui(trough->unit, trough->unit, cycle->base);
    if (hl_visit_loops(work.context, cycle, try_loop, &work) && mpz_sgn(trough->population) &&
        try_other_teeth(&work)) {
        reduce_factor(&work);
        go_back(&work);
    }
    ARRAY_FREE(work.context, &work.listed);
    mpz_clear(work.listed_from);
    mpq_clear(work.ideal);
    hl_sampler_close(&work.sampler);
    return !hl_failed(work.context);
}
