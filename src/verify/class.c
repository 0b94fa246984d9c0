/* The class of growth along one sequence of generations.
 *
 * The *weight* of a block is what it owns at its first generation (digit 0) or its last (digit 1).
 * Weights one level up are sums of four, so they follow a linear recurrence, and so do the
 * populations. The largest root of that recurrence is the growth per doubling of t. */
#include "verify/blocks.h"
#include "verify/recurrence.h"

/* A longer recurrence is not sought. */
enum { MOST_TERMS = 8192 };

typedef struct ladder {
    hl_context *context;
    const hl_cycle *cycle;
    uint32_t digit;
    size_t height, first_height; /* levels climbed to the weights, and to the first ones */
    hl_numbers first;            /* the weights of the certificate's blocks */
    hl_numbers weights, spare;
    bool **matters; /* by layer and block: whether its weight is ever part of a term */
} ladder;

/* Replaces the weights of a layer's parts by those of its blocks; by 0 for those that do not
 * matter. */
static bool climb(ladder *work, const hl_layer *layer, const bool *matters) {
    /* GMP cannot fail politely, so ask beforehand. A weight gains at most two bits a level. */
    const size_t size = work->height++ / 32;
    if (hl_memory_left(work->context) / layer->blocks.count < 3 * sizeof(mp_limb_t) * (size + 4))
        return hl_fail_memory_limit(work->context);
    if (!hl_numbers_resize(work->context, &work->spare, layer->blocks.count))
        return false;
    for (size_t block = 0; block < layer->blocks.count; block++) {
        const uint32_t *const parts = layer->blocks.items[block].parts[work->digit];
        mpz_ptr sum = work->spare.items[block];
        if (matters && !matters[block]) {
            if (mpz_sgn(sum))
                mpz_set_ui(sum, 0);
            continue;
        }
        mpz_add(sum, work->weights.items[parts[0]], work->weights.items[parts[1]]);
        mpz_add(sum, sum, work->weights.items[parts[2]]);
        mpz_add(sum, sum, work->weights.items[parts[3]]);
    }
    const hl_numbers old = work->weights;
    work->weights = work->spare;
    work->spare = old;
    return hl_add_work(work->context, layer->blocks.count);
}

/* A term is the sum over the later parts of the first blocks. Each of those is the sum over the
 * parts that the digit picks, and so on around the cycle. */
static bool find_what_matters(ladder *work) {
    const size_t count = work->cycle->count;
    work->matters = hl_allocate(work->context, count, sizeof *work->matters);
    if (!work->matters)
        return false;
    for (size_t index = 0; index < count; index++)
        work->matters[index] =
            hl_allocate(work->context, work->cycle->items[index].blocks.count, sizeof(bool));
    for (size_t index = 0, idle = 0; !hl_failed(work->context) && idle < count;
         index = (index + 1) % count, idle++) {
        const hl_layer *const layer = &work->cycle->items[index];
        bool *const below = work->matters[(index + 1) % count];
        for (size_t block = 1; block < layer->blocks.count; block++) {
            for (uint32_t owned = 0;
                 owned < 8 && (block < FIRST_BLOCKS || work->matters[index][block]); owned++) {
                const uint32_t part = layer->blocks.items[block].parts[owned / 4][owned % 4];
                const bool counts = (owned / 4 == work->digit && work->matters[index][block]) ||
                                    (owned / 4 && block < FIRST_BLOCKS);
                idle = counts && !below[part] ? SIZE_MAX : idle;
                below[part] |= counts;
            }
        }
        hl_add_work(work->context, layer->blocks.count / 16);
    }
    return !hl_failed(work->context);
}

static bool weigh_blocks(ladder *work, const hl_descent *descent) {
    hl_cycle layers = {0};
    bool ok = descent->restart(descent->data);
    for (uint32_t level = descent->level; ok && level > TRACED_LEVEL; level--)
        ok = ARRAY_PUSH(work->context, &layers, (hl_layer){0}) &&
             descent->split(descent->data, work->digit, &layers.items[layers.count - 1]);
    ok = ok && layers.count &&
         hl_numbers_resize(work->context, &work->weights,
                           layers.items[layers.count - 1].count_below);
    for (uint32_t block = 0; ok && block < work->weights.count; block++) {
        uint32_t populations[TRACE_LENGTH] = {0};
        descent->trace(descent->data, block, populations);
        mpz_set_ui(work->weights.items[block], populations[work->digit ? TRACE_LENGTH - 1 : 0]);
        ok = !hl_failed(work->context) && hl_add_work(work->context, 1);
    }
    for (size_t index = layers.count; ok && index-- > 0;)
        ok = climb(work, &layers.items[index], index ? NULL : work->matters[0]);
    work->first_height = work->height;
    work->first = work->weights;
    work->weights = (hl_numbers){0};
    hl_cycle_free(work->context, &layers);
    return ok;
}

/* Adds a multiple of the first weights to the current ones, after making those zero if asked. */
static bool add_first(ladder *work, const mpz_t multiple, bool from_zero) {
    if ((from_zero && !hl_numbers_resize(work->context, &work->weights, 0)) ||
        !hl_numbers_resize(work->context, &work->weights, work->first.count))
        return false;
    work->height = from_zero ? work->first_height : work->height;
    for (size_t block = 0; block < work->first.count; block++)
        if (mpz_sgn(work->first.items[block]))
            mpz_addmul(work->weights.items[block], work->first.items[block], multiple);
    return true;
}

/* Climbs one turn of the cycle. Appends the population for each level, unless `terms` is NULL: that
 * at a generation whose leading 1 is followed by the repeated digit. */
static bool climb_cycle(ladder *work, hl_numbers *terms) {
    for (size_t index = work->cycle->count; index-- > 0;) {
        const hl_layer *const layer = &work->cycle->items[index];
        if (terms && !hl_numbers_resize(work->context, terms, terms->count + 1))
            return false;
        for (uint32_t owned = 0; terms && owned < 16; owned++) {
            const uint32_t part = layer->blocks.items[1 + owned / 4].parts[1][owned % 4];
            mpz_add(terms->items[terms->count - 1], terms->items[terms->count - 1],
                    work->weights.items[part]);
        }
        if (!climb(work, layer, work->matters[index]))
            return false;
    }
    return true;
}

/* Whether the weights of every block, a cycle apart, follow the recurrence. By Horner's rule. */
static bool holds_for_all(ladder *work, const hl_numbers *polynomial) {
    bool holds = add_first(work, polynomial->items[polynomial->count - 1], true);
    for (size_t power = polynomial->count - 1; holds && power-- > 0;)
        holds = climb_cycle(work, NULL) && add_first(work, polynomial->items[power], false);
    for (size_t block = 0; holds && block < work->weights.count; block++)
        holds = mpz_sgn(work->weights.items[block]) == 0;
    return holds;
}

/* Lists the populations up to so many cycles, and a mixture of all weights for each cycle. It goes
 * on from the mixtures that are there. */
static bool list_terms(ladder *work, size_t cycles, hl_numbers *terms, hl_numbers *mixtures) {
    hl_context *const context = work->context;
    size_t turn = mixtures->count;
    mpz_t one;
    mpz_init_set_ui(one, 1);
    bool ok = (turn || (hl_numbers_resize(context, terms, 0) && add_first(work, one, true))) &&
              hl_numbers_resize(context, mixtures, cycles);
    for (; ok && turn < cycles; turn++) {
        uint64_t random = 1;
        for (size_t block = 0; block < work->weights.count; block++) {
            random = random * UINT64_C(6364136223846793005) + 1;
            mpz_addmul_ui(mixtures->items[turn], work->weights.items[block],
                          (uint32_t)(random >> 32));
        }
        ok = climb_cycle(work, terms);
    }
    mpz_clear(one);
    return ok;
}

/* Guesses a recurrence for all weights from their mixture, and checks it. The populations then have
 * one of less than half as many terms as are listed, so the least that fits those is theirs. */
static bool find_least_recurrence(ladder *work, hl_numbers *terms, hl_numbers *polynomial) {
    hl_context *const context = work->context;
    hl_numbers mixtures = {0};
    bool found = false;
    for (size_t cycles = 12;
         !found && cycles * work->cycle->count <= MOST_TERMS && !hl_failed(context);
         cycles += cycles / 2)
        found = list_terms(work, cycles, terms, &mixtures) &&
                hl_find_recurrence(context, &mixtures, polynomial) && polynomial->count &&
                hl_numbers_resize(context, &mixtures, 0) && holds_for_all(work, polynomial);
    hl_numbers_resize(context, &mixtures, 0);
    return found && hl_find_recurrence(context, terms, polynomial) && polynomial->count;
}

/* The limit of term n over 2^(power * (n + offset)), where 2^power is a simple root, if the other
 * roots are smaller. The polynomial without that root takes just their part out of the terms. */
static void find_coefficient(hl_context *context, hl_numbers *polynomial, const hl_numbers *terms,
                             uint32_t power, uint32_t offset, mpq_t coefficient) {
    hl_divide_out(context, polynomial, 1U << power);
    if (!hl_roots_are_within(context, polynomial, power))
        return;
    hl_apply(polynomial, terms, 0, mpq_numref(coefficient));
    mpz_ptr divisor = mpq_denref(coefficient);
    mpz_set_ui(divisor, 0);
    for (size_t index = polynomial->count; index-- > 0;) {
        mpz_mul_2exp(divisor, divisor, power);
        mpz_add(divisor, divisor, polynomial->items[index]);
    }
    mpz_mul_2exp(divisor, divisor, (mp_bitcnt_t)power * offset);
    mpq_canonicalize(coefficient);
}

/* For a largest root that is not 1, 2 or 4. Bisects for it. It is simple if all real roots of the
 * derivative lie below it. */
static void describe_power(hl_context *context, hl_numbers *polynomial, hl_claim *claim) {
    enum { PRECISION = 30 };
    mpz_t below;
    mpz_init(below);
    for (uint32_t bit = PRECISION + 2; bit-- > 0;) {
        mpz_setbit(below, bit);
        if (hl_compare_root(context, polynomial, below, PRECISION) >= 0)
            mpz_clrbit(below, bit);
    }
    claim->exponent = hl_number_logarithm(below) - PRECISION;
    for (size_t power = 1; power < polynomial->count; power++)
        mpz_mul_ui(polynomial->items[power - 1], polynomial->items[power], power);
    hl_numbers_resize(context, polynomial, polynomial->count - 1);
    claim->class = hl_compare_root(context, polynomial, below, PRECISION) == 0
                       ? HASHLIFE_GROWTH_POWER
                       : HASHLIFE_GROWTH_OTHER;
    mpz_clear(below);
}

/* A largest root r that occurs m times means terms of about r^n * n^(m-1). */
static void classify(hl_context *context, hl_numbers *polynomial, const hl_numbers *terms,
                     uint32_t offset, hl_claim *claim) {
    mpz_t root;
    mpz_init_set_ui(root, 1);
    uint32_t power = 0;
    int times = hl_compare_root(context, polynomial, root, 0);
    while (times < 0 && power < 2) {
        mpz_set_ui(root, 1U << ++power);
        times = hl_compare_root(context, polynomial, root, 0);
    }
    mpz_clear(root);
    if (hl_failed(context) || (power == 0 && times <= 1))
        return;
    claim->exponent = power;
    claim->class = power == 0 && times == 2 ? HASHLIFE_GROWTH_LOGARITHMIC : HASHLIFE_GROWTH_OTHER;
    if (times == 0) {
        describe_power(context, polynomial, claim);
    } else if (times == 1) {
        claim->class = power == 1 ? HASHLIFE_GROWTH_LINEAR : HASHLIFE_GROWTH_QUADRATIC;
        find_coefficient(context, polynomial, terms, power, offset, claim->coefficient);
    }
}

bool hl_derive_class(const hl_descent *descent, const hl_cycle *cycle, uint32_t digit,
                     hl_claim *claim) {
    hl_context *const context = descent->context;
    ladder work = {.context = context, .cycle = cycle, .digit = digit};
    hl_numbers terms = {0};
    hl_numbers polynomial = {0};
    /* Term n is at generation 2^(n + level - 2), or with digit 1 one short of twice that. */
    if (find_what_matters(&work) && weigh_blocks(&work, descent) &&
        find_least_recurrence(&work, &terms, &polynomial))
        classify(context, &polynomial, &terms, descent->level - 2 + digit, claim);
    for (size_t index = 0; work.matters && index < cycle->count; index++)
        hl_free(context, work.matters[index]);
    hl_free(context, work.matters);
    hl_numbers *const all[] = {&work.first, &work.weights, &work.spare, &terms, &polynomial};
    for (size_t index = 0; index < LENGTH_OF(all); index++)
        hl_numbers_resize(context, all[index], 0);
    return !hl_failed(context);
}
