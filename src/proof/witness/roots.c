/* The witness of a class: a recurrence, and its largest root. */
#include "base/random.h"
#include "proof/witness/recurrence.h"
#include "proof/witness/witnesses.h"

/* Goes on from the mixtures that are there. Each is a random sum of the weights that matter. */
static bool list_mixtures(hl_ladder *ladder, size_t cycles, hl_numbers *mixtures) {
    size_t turn = mixtures->count;
    bool ok =
        (turn || hl_ladder_restart(ladder)) && hl_numbers_resize(ladder->context, mixtures, cycles);
    for (; ok && turn < cycles; turn++) {
        uint64_t random = 1;
        for (size_t block = 1; block < ladder->weights.count; block++)
            if (ladder->matters[block])
                mpz_addmul_ui(mixtures->items[turn], ladder->weights.items[block],
                              hl_random(&random));
        ok = hl_climb_cycle(ladder);
    }
    return ok;
}

/* Guesses a recurrence for all weights from their mixture, and checks it. The terms then have one
 * of less than half as many as were listed, so the least that fits those is theirs. */
static bool find_recurrences(hl_ladder *ladder, hl_numbers *recurrence, hl_numbers *least) {
    hl_context *const context = ladder->context;
    hl_numbers mixtures = {0};
    hl_numbers terms = {0};
    bool found = false;
    for (size_t cycles = 12;
         !found && cycles * hl_zoom(ladder->cycle) <= MOST_TERMS && !hl_failed(context);
         cycles += cycles / 2) {
        if (!list_mixtures(ladder, cycles, &mixtures) ||
            !hl_find_recurrence(context, &mixtures, recurrence) || !recurrence->count)
            continue;
        SWAP(hl_numbers, terms, ladder->terms);
        hl_numbers_resize(context, &mixtures, 0);
        found = hl_obeys(ladder, recurrence);
    }
    found = found && hl_find_recurrence(context, &terms, least) && least->count;
    hl_numbers_resize(context, &mixtures, 0);
    hl_numbers_resize(context, &terms, 0);
    return found;
}

/* Given the factor and the repeats. */
static bool find_rest(hl_context *context, const hl_numbers *least, hl_class_witness *witness) {
    hl_numbers shared = {0};
    bool ok = hl_copy_numbers(context, &witness->rest, least);
    for (uint32_t repeat = 0; ok && repeat < witness->repeats; repeat++)
        ok = hl_copy_numbers(context, &shared, &witness->factor) &&
             (repeat == 0 || hl_keep_common_factor(context, &shared, &witness->rest)) &&
             hl_divide_out(context, &witness->rest, &shared);
    hl_numbers_resize(context, &shared, 0);
    return ok;
}

/* If derivative m has no root above a number, the polynomial has at most m there (Rolle). And if
 * the earlier derivatives share one, it is that one, m times. */
static bool find_factor(hl_context *context, const hl_numbers *least, hl_class_witness *witness) {
    hl_numbers derivative = {0};
    bool ok = hl_copy_numbers(context, &witness->factor, least) &&
              hl_copy_numbers(context, &derivative, least);
    for (witness->repeats = 1; ok && witness->factor.count > 1; witness->repeats++) {
        hl_differentiate(context, &derivative);
        if (hl_compare_root(context, &derivative, witness->root, witness->precision) == 0)
            break;
        ok = hl_keep_common_factor(context, &witness->factor, &derivative);
    }
    hl_numbers_resize(context, &derivative, 0);
    return ok && witness->factor.count > 1;
}

typedef struct finder {
    hl_context *context;
    const hl_tiling *tiling;
    const hl_numbers *terms;
    hl_numbers least;
    hl_class_witness witness;
    hl_claim *claim;
} finder;

static bool is_accepted(finder *work) {
    return hl_classify(work->context, work->tiling, work->terms, &work->witness, work->claim);
}

/* For a largest root that is not 1, the base or its square. Bisects, ever more finely. */
static bool find_other_root(finder *work) {
    hl_class_witness *const witness = &work->witness;
    const uint32_t base = work->tiling->cycle.base;
    bool found = false;
    mpz_set_ui(witness->root, 0);
    for (uint32_t precision = LEAST_PRECISION;
         !found && precision <= MOST_PRECISION && !hl_failed(work->context); precision *= 2) {
        const uint32_t more = precision - witness->precision;
        mpz_mul_2exp(witness->root, witness->root, more);
        for (uint32_t bit =
                 witness->precision ? more : more + 32 - (uint32_t)__builtin_clz(base * base - 1);
             bit-- > 0;) {
            mpz_setbit(witness->root, bit);
            if (hl_compare_root(work->context, &work->least, witness->root, precision) >= 0)
                mpz_clrbit(witness->root, bit);
        }
        witness->precision = precision;
        const bool has_factor = find_factor(work->context, &work->least, witness);
        mpz_add_ui(witness->root, witness->root, 1);
        const bool is_above =
            hl_compare_root(work->context, &work->least, witness->root, precision) <= 0;
        mpz_sub_ui(witness->root, witness->root, is_above);
        found = has_factor && find_rest(work->context, &work->least, witness) && is_accepted(work);
        mpz_sub_ui(witness->root, witness->root, !found && !is_above);
    }
    return found;
}

static bool find_root(finder *work) {
    hl_context *const context = work->context;
    hl_class_witness *const witness = &work->witness;
    uint32_t power = 0;
    mpz_set_ui(witness->root, 1);
    int times = hl_compare_root(context, &work->least, witness->root, 0);
    while (times < 0 && power < 2) {
        mpz_ui_pow_ui(witness->root, work->tiling->cycle.base, ++power);
        times = hl_compare_root(context, &work->least, witness->root, 0);
    }
    if (times < 0 || (power == 0 && times <= 1))
        return false;
    if (times == 0)
        return find_other_root(work);
    witness->repeats = (uint32_t)times;
    if (!hl_numbers_resize(context, &witness->factor, 2))
        return false;
    mpz_neg(witness->factor.items[0], witness->root);
    mpz_set_ui(witness->factor.items[1], 1);
    /* A step before a power of two, a coefficient would tell of the tiles' size alone. */
    const bool wants_limit =
        times == 1 && (work->tiling->cycle.base > 2 || witness->digit == witness->is_last);
    return find_rest(context, &work->least, witness) &&
           (!wants_limit ||
            hl_make_top_heavy(context, &witness->rest, witness->root, (size_t)3 * LONGEST_TERM)) &&
           is_accepted(work);
}

static void spell_polynomial(hl_context *context, const char *name, const hl_numbers *polynomial,
                             hl_text *text) {
    for (size_t power = 0; power < polynomial->count; power++)
        hl_spell_line(context, text, "%s %Zd", name, polynomial->items[power]);
}

bool hl_spell_class(hl_context *context, const hl_tiling *tiling, const hl_numbers *weights,
                    hl_choice choice, hl_claim *claim, hl_text *text) {
    const hl_cycle *const cycle = &tiling->cycle;
    const uint32_t *const starts = cycle->starts.items;
    hl_inventories leads = {0};
    hl_ladder ladder = {context, cycle, choice.digit, weights, &leads, .matters = NULL};
    finder work = {context, tiling, &ladder.terms, .claim = claim,
                   .witness = {.lead = MAXIMUM(choice.lead, 1),
                               .digit = choice.digit,
                               .is_last = choice.is_last}};
    hl_class_witness *const witness = &work.witness;
    mpz_init(witness->root);
    bool ok = !choice.lead || hl_add_steps(context, cycle, choice.lead + 1, &leads);
    for (size_t layer = 0; ok && !choice.lead && layer < hl_zoom(cycle); layer++)
        ok = hl_add_blocks(context, starts[layer], starts[layer + 1] - starts[layer], &leads);
    if (ok && find_recurrences(&ladder, &witness->recurrence, &work.least) && find_root(&work)) {
        hl_spell_line(context, text, "along %u %u %d root %Zd precision %u repeats %u",
                      witness->lead, witness->digit, witness->is_last, witness->root,
                      witness->precision, witness->repeats);
        spell_polynomial(context, "recurrence", &witness->recurrence, text);
        spell_polynomial(context, "factor", &witness->factor, text);
        spell_polynomial(context, "rest", &witness->rest, text);
    }
    hl_class_witness_clear(context, witness);
    hl_numbers_resize(context, &work.least, 0);
    hl_ladder_clear(&ladder);
    hl_inventories_free(context, &leads);
    return !hl_failed(context);
}
