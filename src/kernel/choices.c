/* For each bit of the next state, a choice becomes a chain of selections: one for each distinct
 * branch but the commonest, on whether the input is in the states that take that branch. */
#include "kernel/choices.h"

#include <string.h>

enum { MOST_CHOICES = 2 * MOST_GATES, MOST_TESTS = MOST_GATES / 4, NOT_BUILT = UINT16_MAX };

typedef struct state_test {
    bool holds[MAXIMUM_STATES];
    hl_signal signal; /* of the cell itself */
} state_test;

typedef struct builder {
    hl_netlist *net;
    const hl_diagram *diagram;
    uint32_t bits, bit;
    hl_signal built[2][MOST_CHOICES]; /* for this bit, and for its negation */
    state_test tests[MOST_TESTS];
    size_t test_count;
} builder;

static hl_signal test_own_state(builder *work, const bool *holds) {
    const uint32_t states = work->diagram->states;
    for (size_t index = 0; index < work->test_count; index++)
        if (memcmp(work->tests[index].holds, holds, states) == 0)
            return work->tests[index].signal;
    work->net->is_full |= work->test_count == MOST_TESTS;
    if (work->net->is_full)
        return SIGNAL_FALSE;
    hl_signal table[MAXIMUM_STATES];
    hl_signal planes[MAXIMUM_PLANES];
    for (uint32_t state = 0; state < 1U << work->bits; state++)
        table[state] = state < states ? holds[state] : SIGNAL_ANY;
    for (uint32_t plane = 0; plane < work->bits; plane++)
        planes[plane] = hl_input_signal(plane, ROW_OWN);
    state_test *const added = &work->tests[work->test_count++];
    memcpy(added->holds, holds, states);
    return added->signal = hl_synthesize(work->net, planes, work->bits, table);
}

static hl_signal test_state(builder *work, uint32_t input, const bool *holds) {
    const int32_t right = hl_neighbour_offset(input, 0);
    const hl_signal signal = hl_in_row(work->net, test_own_state(work, holds),
                                       (hl_row)(ROW_OWN + hl_neighbour_offset(input, 1)));
    return right ? hl_gate_of(work->net, right < 0 ? GATE_FROM_WEST : GATE_FROM_EAST, signal)
                 : signal;
}

static hl_signal select_by_state(builder *work, uint32_t input, const hl_signal *signals) {
    const uint32_t states = work->diagram->states;
    uint16_t counts[MOST_GATES] = {0};
    hl_signal commonest = signals[0];
    for (uint32_t state = 0; state < states; state++)
        if (++counts[signals[state]] > counts[commonest])
            commonest = signals[state];
    counts[commonest] = 0;
    hl_signal result = commonest;
    for (uint32_t first = 0; first < states; first++) {
        bool holds[MAXIMUM_STATES];
        if (!counts[signals[first]])
            continue;
        counts[signals[first]] = 0;
        /* A test and its negation are one test: the one that fails for state 0. */
        for (uint32_t state = 0; state < states; state++)
            holds[state] = (signals[state] == signals[first]) != (first == 0);
        const hl_signal test = test_state(work, input, holds);
        result = first ? hl_select(work->net, test, signals[first], result)
                       : hl_select(work->net, test, result, signals[first]);
    }
    return result;
}

static hl_signal build(builder *work, hl_branch branch, bool is_negated) {
    if (branch < FIRST_CHOICE)
        return (branch >> work->bit & 1) != is_negated;
    hl_signal *const known = &work->built[is_negated][branch - FIRST_CHOICE];
    if (*known != NOT_BUILT || work->net->is_full)
        return work->net->is_full ? SIGNAL_FALSE : *known;
    const uint32_t input = hl_branch_input(work->diagram, branch);
    hl_signal signals[MAXIMUM_STATES] = {0};
    for (uint32_t state = 0; state < work->diagram->states; state++)
        signals[state] = build(work, hl_follow(work->diagram, branch, input, state), is_negated);
    return *known = select_by_state(work, input, signals);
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
            signals[centre] =
                hl_select(net, build(&work, branch, is_negated), !is_negated, is_negated);
        }
        next[work.bit] = select_by_state(&work, CELL_CENTRE, signals);
    }
}
