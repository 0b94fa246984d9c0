/* The class of growth along one sequence of generations. The populations there obey a linear
 * recurrence. They are not negative, so their largest root is real, and no other as large occurs
 * more often (Pringsheim). If it is r and occurs m times, term n is about r^n * n^(m-1). */
#include "proof/check/tiling.h"

/* GMP cannot fail politely, so this makes sure of room for numbers that grow by so many bits. */
static bool has_room(hl_context *context, const hl_numbers *numbers, uint64_t more) {
    uint64_t limbs = numbers->count * (more / GMP_LIMB_BITS);
    for (size_t index = 0; index < numbers->count; index++)
        limbs += mpz_size(numbers->items[index]);
    return (hl_memory_left(context) / 3 / sizeof(mp_limb_t) >= limbs ||
            hl_fail_memory_limit(context)) &&
           !hl_failed(context) && hl_add_work(context, limbs / 8 + numbers->count / 16 + 1);
}

/* ---- The terms ---- */

/* Entry 1 of the weights is for block `below`. It becomes that for `first`. */
static bool climb(hl_ladder *ladder, uint32_t below, uint32_t first, uint32_t end) {
    const bool ok = hl_numbers_resize(ladder->context, &ladder->spare, end - first + 1);
    for (uint32_t block = first; ok && block < end; block++) {
        mpz_ptr sum = ladder->spare.items[block - first + 1];
        if (mpz_sgn(sum))
            mpz_set_ui(sum, 0);
        if (!ladder->matters || ladder->matters[block])
            FOR_EACH_MET (spot, ladder->cycle, block, ladder->digit)
                if (hl_is_owned(ladder->cycle, spot))
                    mpz_add(sum, sum, ladder->weights.items[spot->number - below + 1]);
    }
    SWAP(hl_numbers, ladder->weights, ladder->spare);
    return ok && has_room(ladder->context, &ladder->weights, 0);
}

/* Of blocks of this level, at their first generation or their last. */
static bool weigh(world *space, const square_list *blocks, uint32_t level, hl_ladder *ladder) {
    const uint32_t count = (uint32_t)blocks->count;
    hl_cycle step = {0};
    square_list below = {0};
    bool ok = level == TRACED_LEVEL
                  ? hl_numbers_resize(space->context, &ladder->weights, count)
                  : hl_descend(space, blocks, 1U << ladder->digit, &step, &below) &&
                        weigh(space, &below, level - 1, ladder);
    for (size_t block = 1; ok && level == TRACED_LEVEL && block < count; block++) {
        uint32_t populations[TRACE_LENGTH] = {0};
        hl_plain_trace(space, blocks->items[block], populations);
        mpz_set_ui(ladder->weights.items[block], populations[ladder->digit ? TRACE_LENGTH - 1 : 0]);
        ok = !hl_failed(space->context) && hl_add_work(space->context, 1);
    }
    ladder->cycle = &step;
    ok = ok && (level == TRACED_LEVEL || climb(ladder, 1, 1, count));
    ladder->cycle = NULL;
    hl_cycle_free(space->context, &step);
    ARRAY_FREE(space->context, &below);
    return ok;
}

/* Where the tiles are not Hashlife's squares, a block owns its north-west one. */
bool hl_weigh_blocks(world *space, const hl_tiling *tiling, bool is_last, hl_numbers *weights) {
    const hl_labels *const layer = tiling->layers.items;
    hl_ladder ladder = {.context = space->context, .digit = is_last};
    if (tiling->is_dyadic)
        weigh(space, &tiling->blocks, tiling->level + 1, &ladder);
    else if (hl_numbers_resize(space->context, &ladder.weights, layer->results.count + 1))
        for (uint32_t block = 0; block < layer->results.count; block++)
            hl_plain_population(space, tiling->tiles.items[*hl_list_at(&layer->blocks, block)],
                                ladder.weights.items[block + 1]);
    SWAP(hl_numbers, *weights, ladder.weights);
    hl_ladder_clear(&ladder);
    return !hl_failed(space->context);
}

bool hl_ladder_restart(hl_ladder *ladder) {
    hl_context *const context = ladder->context;
    const hl_inventories *const leads = ladder->leads;
    hl_words open = {0};
    hl_free(context, ladder->matters);
    ladder->matters = hl_allocate(context, ladder->cycle->is_alive.count, sizeof(bool));
    for (size_t index = hl_first_tally(leads, leads->ends.count - hl_zoom(ladder->cycle));
         index < leads->tallies.count; index++)
        (void)ARRAY_PUSH(context, &open, leads->tallies.items[index].block);
    while (open.count && ladder->matters && !hl_failed(context)) {
        const uint32_t block = open.items[--open.count];
        if (!ladder->matters[block])
            FOR_EACH_MET (spot, ladder->cycle, block, ladder->digit)
                (void)(hl_is_owned(ladder->cycle, spot) &&
                       ARRAY_PUSH(context, &open, spot->number));
        ladder->matters[block] = true;
    }
    ARRAY_FREE(context, &open);
    return !hl_failed(context) && hl_numbers_resize(context, &ladder->terms, 0) &&
           hl_copy_numbers(context, &ladder->weights, ladder->first);
}

bool hl_climb_cycle(hl_ladder *ladder) {
    const hl_inventories *const leads = ladder->leads;
    const uint32_t *const starts = ladder->cycle->starts.items;
    const size_t zoom = hl_zoom(ladder->cycle);
    for (size_t layer = 0; layer < zoom; layer++) {
        const size_t lead = leads->ends.count - zoom + layer;
        const size_t above = (layer + 1) % zoom;
        if (!hl_numbers_resize(ladder->context, &ladder->terms, ladder->terms.count + 1))
            return false;
        /* A lead is short, so its counts are small. */
        mpz_ptr term = ladder->terms.items[ladder->terms.count - 1];
        for (size_t index = hl_first_tally(leads, lead); index < leads->ends.items[lead]; index++) {
            const hl_tally own = leads->tallies.items[index];
            mpz_addmul_ui(term, ladder->weights.items[own.block - starts[layer] + 1],
                          (uint32_t)own.count);
        }
        if (!climb(ladder, starts[layer], starts[above], starts[above + 1]))
            return false;
    }
    return true;
}

void hl_ladder_clear(hl_ladder *ladder) {
    hl_free(ladder->context, ladder->matters);
    hl_numbers_resize(ladder->context, &ladder->weights, 0);
    hl_numbers_resize(ladder->context, &ladder->spare, 0);
    hl_numbers_resize(ladder->context, &ladder->terms, 0);
}

bool hl_obeys(hl_ladder *ladder, const hl_numbers *recurrence) {
    hl_numbers sums = {0};
    bool holds = mpz_cmp_ui(recurrence->items[recurrence->count - 1], 1) == 0 &&
                 hl_ladder_restart(ladder) &&
                 hl_numbers_resize(ladder->context, &sums, ladder->first->count);
    for (size_t power = 0; holds && power < recurrence->count; power++) {
        holds = (power == 0 || hl_climb_cycle(ladder)) &&
                has_room(ladder->context, &sums, mpz_sizeinbase(recurrence->items[power], 2));
        for (size_t block = 1; holds && block < sums.count; block++)
            if (ladder->matters[block])
                mpz_addmul(sums.items[block], ladder->weights.items[block],
                           recurrence->items[power]);
    }
    for (size_t block = 1; holds && block < sums.count; block++)
        holds = mpz_sgn(sums.items[block]) == 0;
    hl_numbers_resize(ladder->context, &sums, 0);
    return holds;
}

/* ---- Their root ---- */

/* Goes on by the recurrence, which holds `zoom` terms apart. Each term adds up to 16 bits. */
static bool extend(hl_context *context, const hl_numbers *recurrence, size_t zoom, size_t count,
                   hl_numbers *terms) {
    const size_t known = terms->count;
    bool ok = hl_numbers_resize(context, terms, count) && has_room(context, terms, 8 * count);
    for (size_t index = known; ok && index < count; index++) {
        for (size_t power = 0; power + 1 < recurrence->count; power++)
            mpz_submul(terms->items[index], recurrence->items[power],
                       terms->items[index - known + power * zoom]);
        ok = hl_add_work(context, known / zoom);
    }
    return ok;
}

/* Replaces each term by the sum of the coefficients times the terms from there on. */
static bool apply(hl_context *context, const hl_numbers *polynomial, hl_numbers *terms) {
    const size_t count = terms->count - (polynomial->count - 1);
    bool ok = has_room(context, terms, UINT64_C(4) * LONGEST_TERM);
    for (size_t index = 0; ok && index < count; index++) {
        mpz_mul(terms->items[index], terms->items[index], polynomial->items[0]);
        for (size_t power = 1; power < polynomial->count; power++)
            mpz_addmul(terms->items[index], terms->items[index + power], polynomial->items[power]);
        ok = hl_add_work(context, polynomial->count);
    }
    return ok && hl_numbers_resize(context, terms, count);
}

/* A lower bound from low to high / 2^precision, times 2^(precision * degree). Gives its sign. */
static int evaluate(const hl_numbers *polynomial, const mpz_t low, const mpz_t high,
                    uint32_t precision, mpz_t value) {
    LOCAL_NUMBER(negative);
    LOCAL_NUMBER(term);
    mpz_set_ui(value, 0);
    for (size_t power = polynomial->count; power-- > 0;) {
        mpz_mul_2exp(term, polynomial->items[power], precision * (polynomial->count - 1 - power));
        mpz_mul(value, value, low);
        mpz_mul(negative, negative, high);
        mpz_ptr sum = mpz_sgn(term) < 0 ? negative : value;
        mpz_add(sum, sum, term);
    }
    mpz_add(value, value, negative);
    return mpz_sgn(value);
}

/* Whether a derivative is positive from the root on: in powers of x minus the root, its coefficient
 * is positive and no later one is negative. */
static bool is_positive(hl_context *context, const hl_numbers *polynomial, size_t derivative,
                        const hl_class_witness *witness) {
    const size_t degree = polynomial->count - 1;
    hl_numbers moved = {0};
    bool holds = degree >= derivative && hl_copy_numbers(context, &moved, polynomial) &&
                 has_room(context, &moved, degree * mpz_sizeinbase(witness->root, 2));
    for (size_t power = 0; holds && power <= degree; power++)
        mpz_mul_2exp(moved.items[power], moved.items[power], witness->precision * (degree - power));
    for (size_t done = 0; holds && done <= degree; done++) {
        for (size_t power = degree; power-- > done;)
            mpz_addmul(moved.items[power], moved.items[power + 1], witness->root);
        holds = (done < derivative || mpz_sgn(moved.items[done]) >= (done == derivative)) &&
                hl_add_work(context, degree);
    }
    hl_numbers_resize(context, &moved, 0);
    return holds;
}

/* For terms that obey the factor: whether its root has a share in them. Their sum over x^-(n+1) is
 * a numerator over the factor, and that numerator must not vanish at the root. */
static bool has_root(hl_context *context, const hl_class_witness *witness, const hl_numbers *terms,
                     bool *is_exact) {
    const hl_numbers *const factor = &witness->factor;
    hl_numbers numerator = {0};
    LOCAL_NUMBER(high);
    LOCAL_NUMBER(value);
    const int sign = evaluate(factor, witness->root, witness->root, witness->precision, value);
    *is_exact = sign == 0;
    mpz_add_ui(high, witness->root, !*is_exact);
    bool holds = (*is_exact || (sign < 0 && witness->precision >= LEAST_PRECISION &&
                                evaluate(factor, high, high, witness->precision, value) > 0)) &&
                 hl_numbers_resize(context, &numerator, factor->count - 1);
    for (size_t power = 0; holds && power < numerator.count; power++, holds = hl_poll(context))
        for (size_t higher = power + 1; higher < factor->count; higher++)
            mpz_addmul(numerator.items[power], factor->items[higher],
                       terms->items[higher - power - 1]);
    holds = holds && evaluate(&numerator, witness->root, high, witness->precision, value) > 0;
    hl_numbers_resize(context, &numerator, 0);
    return holds;
}

/* For a simple whole root. If the highest power in the rest outweighs the others there, all other
 * roots are smaller. Term n over root^n then tends to the first remaining term over the rest. */
static void find_limit(hl_context *context, const hl_numbers *rest, uint32_t whole,
                       const mpz_t term, mpq_t limit) {
    hl_numbers worst = {0};
    LOCAL_NUMBER(root);
    LOCAL_NUMBER(value);
    mpz_set_ui(root, whole);
    for (size_t power = hl_copy_numbers(context, &worst, rest) ? worst.count - 1 : 0; power-- > 0;)
        if (mpz_sgn(worst.items[power]) > 0)
            mpz_neg(worst.items[power], worst.items[power]);
    if (!hl_failed(context) && evaluate(&worst, root, root, 0, value) > 0) {
        evaluate(rest, root, root, 0, mpq_denref(limit));
        mpz_set(mpq_numref(limit), term);
        mpq_canonicalize(limit);
    }
    hl_numbers_resize(context, &worst, 0);
}

/* The repeated digits add up to digit * (base^n - 1) / (base - 1). The base is taken out of the
 * factor, so that a sequence has one name. */
static void name_sequence(const hl_tiling *tiling, const hl_class_witness *witness,
                          hl_claim *claim) {
    hl_sequence *const along = &claim->along;
    along->base = tiling->cycle.base;
    along->lead = witness->lead;
    along->digit = witness->digit;
    mpz_mul_ui(mpq_numref(along->lag), tiling->span, witness->digit);
    mpz_set_ui(mpq_denref(along->lag), along->base - 1);
    mpq_canonicalize(along->lag);
    mpz_mul_ui(mpq_numref(along->factor), tiling->span, witness->lead);
    mpq_add(along->factor, along->factor, along->lag);
    for (uint32_t power = 0; mpq_sgn(claim->coefficient) && power < claim->exponent; power++)
        mpq_div(claim->coefficient, claim->coefficient, along->factor);
    while (mpz_divisible_ui_p(mpq_numref(along->factor), along->base))
        mpz_divexact_ui(mpq_numref(along->factor), mpq_numref(along->factor), along->base);
    if (witness->is_last)
        mpq_set_ui(along->lag, 1, 1);
}

static void describe(hl_context *context, uint32_t base, const hl_class_witness *witness,
                     bool is_exact, const mpz_t term, hl_claim *claim) {
    LOCAL_NUMBER(root);
    mpz_set_ui(root, base);
    const double digit_bits = hl_number_logarithm(root);
    mpz_mul_2exp(root, witness->root, LEAST_PRECISION);
    mpz_fdiv_q_2exp(root, root, witness->precision);
    claim->exponent = (hl_number_logarithm(root) - LEAST_PRECISION) / digit_bits;
    claim->log_power = witness->repeats - 1;
    claim->class = claim->log_power ? HASHLIFE_GROWTH_OTHER : HASHLIFE_GROWTH_POWER;
    claim->is_unbounded = true;
    for (uint32_t power = 0, whole = 1; is_exact && power <= 2; power++, whole *= base) {
        mpz_set_ui(root, whole);
        mpz_mul_2exp(root, root, witness->precision);
        if (mpz_cmp(root, witness->root) != 0)
            continue;
        claim->exponent = power;
        claim->is_unbounded = power || claim->log_power;
        if (claim->log_power == (power == 0))
            claim->class = (hashlife_growth_class)(HASHLIFE_GROWTH_LOGARITHMIC + power);
        if (power && !claim->log_power && witness->factor.count == 2)
            find_limit(context, &witness->rest, whole, term, claim->coefficient);
    }
}

bool hl_classify(hl_context *context, const hl_tiling *tiling, const hl_numbers *terms,
                 const hl_class_witness *witness, hl_claim *claim) {
    const size_t degree = witness->rest.count - 1 + witness->repeats * (witness->factor.count - 1);
    hl_numbers kept = {0};
    hl_numbers left = {0};
    bool is_exact = false;
    bool holds = terms->count && degree <= (size_t)4 * MOST_TERMS &&
                 !hl_number_fits(witness->root, witness->precision) && mpz_sgn(witness->root) &&
                 is_positive(context, &witness->rest, 0, witness) &&
                 is_positive(context, &witness->factor, 1, witness) &&
                 hl_copy_numbers(context, &kept, terms) &&
                 extend(context, &witness->recurrence, hl_zoom(&tiling->cycle),
                        terms->count + degree, &kept) &&
                 apply(context, &witness->rest, &kept);
    for (uint32_t repeat = 1; holds && repeat < witness->repeats; repeat++)
        holds = apply(context, &witness->factor, &kept);
    holds =
        holds && hl_copy_numbers(context, &left, &kept) && apply(context, &witness->factor, &left);
    for (size_t index = 0; holds && index < left.count; index++)
        holds = mpz_sgn(left.items[index]) == 0;
    if (holds && has_root(context, witness, &kept, &is_exact)) {
        describe(context, tiling->cycle.base, witness, is_exact, kept.items[0], claim);
        name_sequence(tiling, witness, claim);
    }
    hl_numbers_resize(context, &kept, 0);
    hl_numbers_resize(context, &left, 0);
    return claim->is_unbounded && !hl_failed(context);
}

/* ---- The witness ---- */

void hl_class_witness_clear(hl_context *context, hl_class_witness *witness) {
    mpz_clear(witness->root);
    hl_numbers_resize(context, &witness->recurrence, 0);
    hl_numbers_resize(context, &witness->factor, 0);
    hl_numbers_resize(context, &witness->rest, 0);
}

static bool read_polynomial(hl_lines *file, const char *form, size_t most, hl_numbers *polynomial) {
    for (hl_expect_line(file, form); hl_line_is(file, form); hl_next_line(file))
        if (hl_expect(file, polynomial->count <= most, "the polynomial is too long") &&
            hl_numbers_resize(file->context, polynomial, polynomial->count + 1))
            hl_big_word(file, 1, true, LONGEST_TERM, polynomial->items[polynomial->count - 1]);
    return !hl_failed(file->context);
}

bool hl_check_class(hl_lines *file, world *space, const hl_tiling *tiling, hl_claim *claim) {
    hl_context *const context = file->context;
    const hl_cycle *const cycle = &tiling->cycle;
    const uint64_t line = file->line;
    if (!hl_line_is(file, "along LEAD DIGIT LAST root R precision P repeats M"))
        return !hl_failed(context);
    hl_class_witness witness = {.lead = hl_small_word(file, 1, 1, LARGEST_FACTOR),
                                .digit = hl_small_word(file, 2, 0, cycle->base - 1),
                                .precision = hl_small_word(file, 7, 0, MOST_PRECISION),
                                .repeats = hl_small_word(file, 9, 1, MOST_TERMS)};
    witness.is_last =
        hl_small_word(file, 3, 0, tiling->is_dyadic && witness.digit == cycle->base - 1);
    hl_numbers first = {0};
    hl_inventories leads = {0};
    hl_ladder ladder = {context, cycle, witness.digit, &first, &leads, .matters = NULL};
    mpz_init(witness.root);
    const bool ok =
        hl_big_word(file, 5, false, MOST_PRECISION / 3, witness.root) && hl_next_line(file) &&
        read_polynomial(file, "recurrence C", MOST_TERMS / hl_zoom(cycle), &witness.recurrence) &&
        read_polynomial(file, "factor C", MOST_TERMS, &witness.factor) &&
        read_polynomial(file, "rest C", (size_t)4 * MOST_TERMS, &witness.rest) &&
        hl_weigh_blocks(space, tiling, witness.is_last, &first) &&
        hl_require(file,
                   hl_add_steps(context, cycle, witness.lead + 1, &leads) &&
                       hl_obeys(&ladder, &witness.recurrence),
                   line, "the weights do not obey the recurrence") &&
        hl_require(file, hl_classify(context, tiling, &ladder.terms, &witness, claim), line,
                   "that is not the largest root of an unbounded population");
    hl_ladder_clear(&ladder);
    hl_inventories_free(context, &leads);
    hl_numbers_resize(context, &first, 0);
    hl_class_witness_clear(context, &witness);
    return ok;
}
