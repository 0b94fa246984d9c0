/* Doubles the time again and again. On the way it tries to take the pattern apart, and at the end
 * of each round to find a substitution. */
#include "growth/growth.h"

#include "advance/advance.h"
#include "geometry/tree.h"
#include "growth/guess.h"
#include "store/collect.h"

enum {
    /* Levels above the pattern's own in the first round. Each round has a third more. */
    FIRST_ROUND = 16,
    HIGHEST_LEVEL = DEEPEST_LEVEL - 100,
    /* Doublings over which an exponent is measured. */
    MEASURED_SPAN = 8,
    /* Substitutions that settle nothing, before the search gives up on them. */
    MOST_DEAD_ENDS = 3,
    FREE_WORK = 1 << 20
};

typedef struct search {
    hl_findings *found;
    hl_engine *engine;
    hl_context *context;
    bool wants_law;
    hl_held seed, later;
    uint32_t doublings;               /* measured so far */
    double logarithms[HIGHEST_LEVEL]; /* of one more than the population, to base 2 */
    uint64_t plain_work, separating_work;
    uint32_t dead_ends;
    hl_guess guess;
} search;

void hl_findings_init(hl_findings *found, const hl_snapshot *pattern) {
    *found = (hl_findings){.claim.exponent = -1};
    hl_snapshot_init(&found->start);
    hl_snapshot_attach(&found->start, pattern->engine);
    found->start.tree = pattern->tree;
    mpz_set(found->start.generation, pattern->generation);
    mpq_init(found->claim.coefficient);
    hl_substitution_init(&found->substitution, pattern->engine);
    hl_separation_init(&found->separation, pattern->engine);
}

void hl_findings_clear(hl_findings *found) {
    hl_separation_clear(&found->separation);
    hl_substitution_clear(&found->substitution);
    mpq_clear(found->claim.coefficient);
    hl_snapshot_clear(found->start.engine->store.context, &found->start);
}

static void prove_bounded(hl_findings *found, hl_method method) {
    found->method = method;
    found->claim.class = HASHLIFE_GROWTH_BOUNDED;
    found->claim.exponent = 0;
}

static bool is_plane(const search *work) {
    return work->engine->rule.grid.surface == SURFACE_UNBOUNDED;
}

static bool double_time(search *work) {
    const hl_snapshot *const start = &work->found->start;
    const uint64_t before = work->context->progress.work;
    mpz_t distance;
    mpz_t population;
    mpz_inits(distance, population, NULL);
    mpz_setbit(distance, work->doublings);
    hl_set_activity(work->context, "running 2^%u generations", work->doublings);
    work->later.tree = work->seed.tree;
    /* With the seed's corner at the origin, the jump shares its results with the search. */
    const bool ok =
        (!is_plane(work) || hl_nest(&work->engine->store, &work->later.tree, SOUTHEAST, 1)) &&
        hl_advance(work->engine, &work->later.tree, start->generation, distance) &&
        hl_population_of(work->engine, &work->later.tree, population);
    if (ok) {
        hl_guess_check(&work->guess, distance, population);
        mpz_add_ui(population, population, 1);
        work->logarithms[work->doublings++] = hl_number_logarithm(population);
    }
    work->plain_work += work->context->progress.work - before;
    mpz_clears(distance, population, NULL);
    return ok;
}

/* ---- Bounded ---- */

/* Whether the latest population is not much above the few before it. */
static bool has_levelled_off(const search *work) {
    const double *const last = work->logarithms + work->doublings - 1;
    return work->doublings > 6 && last[0] < MAXIMUM(MAXIMUM(last[-1], last[-2]), last[-3]) + 0.25;
}

static bool derive_repeat(search *work) {
    hl_findings *const found = work->found;
    mpz_t period;
    mpz_init_set_ui(period, 1);
    for (size_t index = 0; index < found->separation.parts.count; index++)
        mpz_lcm(period, period, found->separation.parts.items[index].track.period);
    const uint64_t after = UINT64_C(1) << MINIMUM(found->last_measured, 32);
    const uint64_t length = mpz_cmp_ui(period, LONGEST_HORIZON) < 0 ? mpz_get_ui(period) : 0;
    mpz_clear(period);
    if (found->start.tree.root == EMPTY)
        found->claim.law.period = 1;
    if (found->claim.law.period || !length || after >= LONGEST_HORIZON)
        return true;
    const uint32_t level = MAXIMUM(hl_level_spanning(after + length), found->start.tree.level) + 1;
    hl_held_list first;
    hl_walk walk;
    hl_hold_list(&work->engine->store, &first);
    const hl_descent descent = hl_walk_open(&walk, work->engine, &first.squares, level);
    const bool ok =
        hl_first_blocks(&work->engine->store, &found->start.tree, level, &first.squares) &&
        hl_derive_repeat(&descent, after, length, &found->claim.law);
    hl_walk_close(&walk);
    hl_release_list(&work->engine->store, &first);
    return ok;
}

/* Moves the pattern back from where the seed has it to where the start has it. */
static bool undo_placement(search *work) {
    hl_store *const store = &work->engine->store;
    const hl_tree *const start = &work->found->start.tree;
    mpz_t offset[2];
    mpz_inits(offset[0], offset[1], NULL);
    hl_square square = work->seed.tree.root;
    for (uint32_t level = work->seed.tree.level; level > start->level && square != EMPTY; level--) {
        uint32_t quadrant = 0;
        while (hl_children(store, square).part[quadrant] == EMPTY)
            quadrant++;
        square = hl_children(store, square).part[quadrant];
        for (uint32_t axis = 0; axis < 2; axis++)
            if (quadrant >> axis & 1)
                mpz_setbit(offset[axis], level - 1);
    }
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_setbit(offset[axis], start->level - 1);
        mpz_neg(offset[axis], offset[axis]);
    }
    const bool ok =
        WITH_RECOVERY(store, hl_tree_shift(store, &work->later.tree, offset[0], offset[1]));
    mpz_clears(offset[0], offset[1], NULL);
    return ok;
}

/* Gets as much work as the plain doubling has had, and an allowance that grows with the time. */
static bool try_separation(search *work) {
    hl_context *const context = work->context;
    const uint32_t age = work->doublings - 1;
    const uint64_t allowed = work->plain_work + ((uint64_t)FREE_WORK / 4 << MINIMUM(age / 6, 30));
    if (!has_levelled_off(work) || allowed < work->separating_work / 2 * 3)
        return true;
    const uint64_t before = context->progress.work;
    const uint64_t outer = hl_attempt_begin(context, allowed - work->separating_work);
    bool is_separate = false;
    hl_set_activity(context, "seeking periodic parts after 2^%u generations", age);
    if (undo_placement(work))
        hl_separate(&work->found->separation, &work->later.tree, age, &is_separate);
    hl_attempt_end(context, outer);
    work->separating_work += context->progress.work - before;
    if (!is_separate)
        return !hl_failed(context);
    work->found->last_measured = age;
    prove_bounded(work->found, METHOD_SEPARATION);
    return !work->wants_law || derive_repeat(work);
}

/* ---- Unbounded ---- */

static bool is_faster(const hl_claim *first, const hl_claim *second) {
    if (first->class == HASHLIFE_GROWTH_UNKNOWN || second->class == HASHLIFE_GROWTH_UNKNOWN)
        return first->class != HASHLIFE_GROWTH_UNKNOWN;
    return first->exponent > second->exponent ||
           (first->exponent == second->exponent && first->class == HASHLIFE_GROWTH_OTHER &&
            second->class != HASHLIFE_GROWTH_OTHER);
}

static bool is_polynomial(const hl_claim *claim) {
    return claim->class == HASHLIFE_GROWTH_LINEAR || claim->class == HASHLIFE_GROWTH_QUADRATIC;
}

static bool try_digit(hl_findings *found, const hl_descent *descent, uint32_t digit) {
    hl_claim claim = {0};
    mpq_init(claim.coefficient);
    const bool ok = hl_derive_class(descent, &found->substitution.cycle, digit, &claim);
    if (ok && is_faster(&claim, &found->claim)) {
        found->method = METHOD_SUBSTITUTION;
        found->digit = digit;
        found->claim.class = claim.class;
        found->claim.exponent = claim.exponent;
        mpq_swap(found->claim.coefficient, claim.coefficient);
    }
    mpq_clear(claim.coefficient);
    return ok;
}

/* Without a law for all generations, those just before the powers of two may show faster growth. */
static bool derive_claim(search *work) {
    hl_findings *const found = work->found;
    hl_substitution *const map = &found->substitution;
    hl_claim *const claim = &found->claim;
    hl_walk walk;
    const hl_descent descent = hl_walk_open(&walk, work->engine, &map->blocks.squares, map->level);
    bool is_regular = false;
    bool ok = try_digit(found, &descent, 0);
    if (ok && (found->method == METHOD_NONE || (is_polynomial(claim) && work->wants_law)))
        ok = hl_derive_law(&descent, &map->cycle, found->method ? (uint32_t)claim->exponent : 0,
                           &is_regular, &claim->law);
    if (is_regular && found->method == METHOD_NONE)
        prove_bounded(found, METHOD_SUBSTITUTION);
    ok = ok && (is_regular || try_digit(found, &descent, 1));
    hl_walk_close(&walk);
    work->dead_ends += found->method == METHOD_NONE;
    return ok;
}

static bool try_substitutions(search *work, uint32_t top) {
    bool is_found = false;
    hl_set_activity(work->context, "seeking a proof over 2^%u generations", work->doublings);
    bool ok = true;
    for (uint32_t stride = 1; ok && !is_found && 2 * stride + work->seed.tree.level < top; stride++)
        ok = hl_find_substitution(&work->found->substitution, &work->seed.tree, top, stride,
                                  &is_found);
    return ok && (!is_found || derive_claim(work));
}

/* Streams that leave the very corner of a tile graze its neighbours in some phases and miss them in
 * others, and then only a stride that restores every phase will do. From a place well off the
 * corner, in no simple direction, a stride of 1 mostly does. */
static bool move_seed(search *work, uint32_t level) {
    static const uint8_t path[] = {NORTHEAST, NORTHEAST, SOUTHWEST, NORTHEAST};
    hl_tree *const seed = &work->seed.tree;
    if (level < seed->level)
        return true;
    bool ok = hl_nest(&work->engine->store, seed, NORTHWEST, level - seed->level);
    for (size_t step = 0; ok && step < LENGTH_OF(path); step++)
        ok = hl_nest(&work->engine->store, seed, path[step], 1);
    return ok;
}

/* ---- Neither ---- */

static bool guess_law(search *work, uint32_t height) {
    const hl_findings *const found = work->found;
    if (!work->wants_law || found->claim.law.period || found->digit ||
        (found->method && found->claim.class != HASHLIFE_GROWTH_BOUNDED &&
         !is_polynomial(&found->claim)))
        return true;
    /* Early on, a proof may be a moment away. */
    const bool is_early = !found->method && height < 3 * FIRST_ROUND;
    const uint64_t outer = hl_attempt_begin(
        work->context, work->plain_work / 4 + (is_early ? 0 : 4 * (uint64_t)FREE_WORK));
    hl_set_activity(work->context, "seeking a law over 2^%u generations", work->doublings);
    hl_guess_law(&found->start, work->doublings + (found->method ? 8 : 0), &work->guess);
    hl_attempt_end(work->context, outer);
    return !hl_failed(work->context);
}

static uint32_t degree_of(const hl_law *law) {
    return law->order - (law->order && !law->difference);
}

static double distance_between(double first, double second) {
    return first > second ? first - second : second - first;
}

/* A class is named only if both halves of the range agree on the slope. */
static void measure(const search *work) {
    hl_findings *const found = work->found;
    if (work->doublings <= MEASURED_SPAN)
        return;
    found->last_measured = work->doublings - 1;
    found->first_measured = found->last_measured - MEASURED_SPAN;
    const double *const first = work->logarithms + found->first_measured;
    const double slope = (first[MEASURED_SPAN] - first[0]) / MEASURED_SPAN;
    const double late_slope =
        (first[MEASURED_SPAN] - first[MEASURED_SPAN / 2]) / (MEASURED_SPAN / 2.0);
    found->claim.exponent = MAXIMUM(slope, 0);
    if (distance_between(slope, late_slope) > 0.1)
        found->claim.class = HASHLIFE_GROWTH_UNKNOWN;
    else if (slope < 0.2)
        found->claim.class = slope < 0.002 ? HASHLIFE_GROWTH_BOUNDED : HASHLIFE_GROWTH_UNKNOWN;
    else if (distance_between(slope, 1) < 0.05 || distance_between(slope, 2) < 0.05)
        found->claim.class = slope < 1.5 ? HASHLIFE_GROWTH_LINEAR : HASHLIFE_GROWTH_QUADRATIC;
    else
        found->claim.class = HASHLIFE_GROWTH_POWER;
}

static bool run_round(search *work, uint32_t height) {
    hl_findings *const found = work->found;
    const uint32_t top = found->start.tree.level + height;
    const bool can_prove = is_plane(work) && top <= HIGHEST_LEVEL;
    bool ok = !can_prove || move_seed(work, found->start.tree.level + height / 3);
    while (ok && !found->method && work->doublings + 2 <= MINIMUM(top, HIGHEST_LEVEL))
        ok = double_time(work) && (!can_prove || try_separation(work));
    if (ok && !found->method && can_prove && found->start.tree.root != EMPTY) {
        const uint64_t outer = hl_attempt_begin(work->context, UINT64_MAX / 2);
        try_substitutions(work, top);
        hl_attempt_end(work->context, outer);
    }
    return !hl_failed(work->context) && guess_law(work, height);
}

static void run_rounds(search *work) {
    hl_findings *const found = work->found;
    const hl_grid *const grid = &work->engine->rule.grid;
    /* A tube has no proof, so measuring on and on would gain nothing. */
    const uint32_t highest = is_plane(work) ? HIGHEST_LEVEL : 4 * FIRST_ROUND;
    if (!is_plane(work) && grid->size[0] && grid->size[1])
        prove_bounded(found, METHOD_FINITE_GRID);
    for (uint32_t height = FIRST_ROUND; !found->method && work->dead_ends < MOST_DEAD_ENDS &&
                                        work->doublings + 2 < highest && run_round(work, height);)
        height += height / 3;
}

static bool reach_even_generation(hl_snapshot *start) {
    if (mpz_even_p(start->generation) || !hl_rule_strobes(&start->engine->rule))
        return true;
    hl_held next;
    mpz_t one;
    hl_hold(&start->engine->store, &next, start->tree);
    mpz_init_set_ui(one, 1);
    const bool ok = hl_advance(start->engine, &next.tree, start->generation, one);
    start->tree = ok ? next.tree : start->tree;
    mpz_add_ui(start->generation, start->generation, ok);
    mpz_clear(one);
    hl_release(&start->engine->store, &next);
    return ok;
}

void hl_find_growth(hl_findings *found, bool wants_law) {
    hl_engine *const engine = found->start.engine;
    hl_context *const context = engine->store.context;
    search work = {.found = found, .engine = engine, .context = context, .wants_law = wants_law};
    const bool ok = reach_even_generation(&found->start);
    hl_hold(&engine->store, &work.seed, found->start.tree);
    hl_hold(&engine->store, &work.later, EMPTY_TREE);
    /* There is no telling how far the search will go. */
    context->progress.fraction_share = 0;
    context->progress.fraction_start = -1;
    if (ok)
        run_rounds(&work);
    if (!found->method)
        measure(&work);
    if (!found->claim.law.period &&
        (!found->method || degree_of(&work.guess.law) == found->claim.exponent))
        found->checked_law = work.guess.law;
    found->limit = context->call.status;
    hl_clear_failure(context);
    ARRAY_FREE(context, &work.guess.populations);
    hl_release(&engine->store, &work.later);
    hl_release(&engine->store, &work.seed);
}
