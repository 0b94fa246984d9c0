/* For each bit of the next state, a choice becomes a chain of selections: one for each distinct
 * branch but the commonest, on whether the input is in the states that take that branch. */
#include "engine/kernel/choices.h"

#include <string.h>

enum { MOST_CHOICES = 2 * MOST_GATES, MOST_TESTS = MOST_GATES / 4, NOT_BUILT = UINT16_MAX };

/* Or else the index of the one test that a function makes, of whichever inputs. */
enum { NO_TEST = MOST_TESTS, SEVERAL_TESTS };

typedef struct function {
    hl_signal signal;
    uint16_t test;
} function;

typedef struct state_test {
    bool holds[MAXIMUM_STATES];
    hl_signal signal; /* of the cell itself */
} state_test;

typedef struct builder {
    hl_netlist *net;
    const hl_diagram *diagram;
    uint32_t bits, bit;
    function built[2][MOST_CHOICES]; /* for this bit, and for its negation */
    state_test tests[MOST_TESTS];
    uint16_t test_count;
} builder;

static uint16_t both_tests(uint16_t first, uint16_t second) {
    return first == NO_TEST || first == second ? second : second == NO_TEST ? first : SEVERAL_TESTS;
}

static uint16_t find_test(builder *work, const bool *holds) {
    const uint32_t states = work->diagram->states;
    for (uint16_t index = 0; index < work->test_count; index++)
        if (memcmp(work->tests[index].holds, holds, states) == 0)
            return index;
    work->net->is_full |= work->test_count == MOST_TESTS;
    if (work->net->is_full)
        return 0;
    hl_signal table[MAXIMUM_STATES];
    hl_signal planes[MAXIMUM_PLANES];
    for (uint32_t state = 0; state < 1U << work->bits; state++)
        table[state] = state < states ? holds[state] : SIGNAL_ANY;
    for (uint32_t plane = 0; plane < work->bits; plane++)
        planes[plane] = hl_input_signal(plane, ROW_OWN);
    state_test *const added = &work->tests[work->test_count];
    memcpy(added->holds, holds, states);
    added->signal = hl_synthesize(work->net, planes, work->bits, table);
    return work->test_count++;
}

static hl_signal test_input(const builder *work, uint32_t input, uint16_t test) {
    const int32_t right = hl_neighbour_offset(input, 0);
    const hl_signal signal = hl_in_row(work->net, work->tests[test].signal,
                                       (hl_row)(ROW_OWN + hl_neighbour_offset(input, 1)));
    return right ? hl_gate_of(work->net, right < 0 ? GATE_FROM_WEST : GATE_FROM_EAST, signal)
                 : signal;
}

static function select_by_state(builder *work, uint32_t input, const hl_signal *signals,
                                uint16_t tests_below) {
    const uint32_t states = work->diagram->states;
    uint16_t counts[MOST_GATES] = {0};
    hl_signal commonest = signals[0];
    for (uint32_t state = 0; state < states; state++)
        if (++counts[signals[state]] > counts[commonest])
            commonest = signals[state];
    counts[commonest] = 0;
    function result = {commonest, tests_below};
    for (uint32_t first = 0; first < states; first++) {
        bool holds[MAXIMUM_STATES];
        if (!counts[signals[first]])
            continue;
        counts[signals[first]] = 0;
        /* A test and its negation are one test: the one that fails for state 0. */
        for (uint32_t state = 0; state < states; state++)
            holds[state] = (signals[state] == signals[first]) != (first == 0);
        const uint16_t test = find_test(work, holds);
        const hl_signal passes = test_input(work, input, test);
        result = (function){first ? hl_select(work->net, passes, signals[first], result.signal)
                                  : hl_select(work->net, passes, result.signal, signals[first]),
                            both_tests(result.test, test)};
    }
    return result;
}

static function build(builder *work, hl_branch branch, bool is_negated) {
    if (branch < FIRST_CHOICE || work->net->is_full)
        return (function){(branch >> work->bit & 1) != is_negated, NO_TEST};
    function *const known = &work->built[is_negated][branch - FIRST_CHOICE];
    if (known->signal != NOT_BUILT)
        return *known;
    const uint32_t input = hl_branch_input(work->diagram, branch);
    hl_signal signals[MAXIMUM_STATES] = {0};
    uint16_t tests = NO_TEST;
    for (uint32_t state = 0; state < work->diagram->states; state++) {
        const function below =
            build(work, hl_follow(work->diagram, branch, input, state), is_negated);
        signals[state] = below.signal;
        tests = both_tests(tests, below.test);
    }
    return *known = select_by_state(work, input, signals, tests);
}

/* Adders are cheaper, if all that matters is how many of the eight neighbours pass one test. */
static hl_signal count_instead(const builder *work, uint8_t centre, bool is_negated, function own) {
    if (own.test >= NO_TEST || work->net->is_full)
        return own.signal;
    const state_test *const test = &work->tests[own.test];
    uint8_t passing = 0;
    while (!test->holds[passing])
        passing++;
    hl_signal table[1 << COUNT_BITS];
    for (size_t sum = 0; sum < LENGTH_OF(table); sum++)
        table[sum] = SIGNAL_ANY;
    for (uint32_t chosen = 0; chosen < 1 << CELL_COUNT; chosen += 2) {
        uint8_t cells[CELL_COUNT] = {centre};
        for (uint32_t input = 1; input < CELL_COUNT; input++)
            cells[input] = chosen >> input & 1 ? passing : 0;
        const hl_signal next =
            (hl_diagram_next(work->diagram, cells) >> work->bit & 1) != is_negated;
        hl_signal *const entry = &table[__builtin_popcount(chosen) + test->holds[centre]];
        if (*entry != SIGNAL_ANY && *entry != next)
            return own.signal;
        *entry = next;
    }
    const hl_signal sum = hl_count(work->net, test->signal);
    return hl_synthesize(work->net, (const hl_signal[]){sum, sum + 1, sum + 2, sum + 3}, COUNT_BITS,
                         table);
}

/* What is built for each centre is false in empty space, so that opposite bits share it. */
void hl_build_choices(hl_netlist *net, const hl_diagram *diagram, uint32_t bits, hl_signal *next) {
    builder work = {.net = net, .diagram = diagram, .bits = bits};
    net->is_full |= hl_choice_count(diagram) > MOST_CHOICES;
    for (; work.bit < bits && !net->is_full; work.bit++) {
        hl_signal signals[MAXIMUM_STATES] = {0};
        memset(work.built, UINT8_MAX, sizeof work.built);
        for (uint32_t centre = 0; centre < diagram->states; centre++) {
            const bool is_negated =
                hl_diagram_next(diagram, (const uint8_t[CELL_COUNT]){(uint8_t)centre}) >> work.bit &
                1;
            const hl_branch branch = hl_follow(diagram, diagram->root, CELL_CENTRE, centre);
            const hl_signal own =
                count_instead(&work, (uint8_t)centre, is_negated, build(&work, branch, is_negated));
            signals[centre] = hl_select(net, own, !is_negated, is_negated);
        }
        next[work.bit] = select_by_state(&work, CELL_CENTRE, signals, NO_TEST).signal;
    }
}
