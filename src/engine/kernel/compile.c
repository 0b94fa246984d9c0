#include "engine/kernel/compile.h"

#include "engine/kernel/choices.h"

/* The state's bits, lowest first, now and next. */
typedef struct cell_signals {
    uint32_t bits;
    hl_signal now[MAXIMUM_PLANES], next[MAXIMUM_PLANES];
} cell_signals;

/* A cell's *class* is its own bit above the sum of all nine. */
enum { CLASSES = 2 << COUNT_BITS };

_Static_assert(CENTRE_BIT == 1 << COUNT_BITS, "the centre's bit follows the sum's");

static uint32_t class_of(uint32_t cells) {
    return (cells & CENTRE_BIT) + (uint32_t)__builtin_popcount(cells);
}

/* The rule for one class, or for all if it is CLASSES, from the nine cells. */
static hl_signal decide_by_cells(hl_netlist *net, const hl_rule *rule, bool odd, hl_signal alive,
                                 uint32_t class) {
    hl_signal table[NEIGHBOURHOODS];
    for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++)
        table[cells] = class == CLASSES || class == class_of(cells)
                           ? hl_rule_stored_next(rule, odd, cells)
                           : SIGNAL_ANY;
    /* By the bits of a neighbourhood, from the south-east. */
    hl_signal inputs[9];
    for (hl_row row = ROW_NORTH; row < INPUT_ROWS; row++) {
        hl_signal *const across = inputs + (size_t)3 * (ROW_SOUTH - row);
        across[1] = hl_in_row(net, alive, row);
        across[0] = hl_gate_of(net, GATE_FROM_EAST, across[1]);
        across[2] = hl_gate_of(net, GATE_FROM_WEST, across[1]);
    }
    return hl_synthesize(net, inputs, LENGTH_OF(inputs), table);
}

/* Only the classes that the rule divides look at the cells again. */
static hl_signal decide_by_class(hl_netlist *net, const hl_rule *rule, bool odd, hl_signal alive,
                                 const uint32_t outcomes[CLASSES]) {
    hl_signal table[CLASSES];
    for (uint32_t class = 0; class < CLASSES; class ++)
        table[class] = outcomes[class] == 3 ? decide_by_cells(net, rule, odd, alive, class)
                       : outcomes[class]    ? outcomes[class] == 2
                                            : SIGNAL_ANY;
    const hl_signal sum = hl_count(net, alive);
    const hl_signal inputs[] = {sum, sum + 1, sum + 2, sum + 3, alive};
    return hl_synthesize(net, inputs, LENGTH_OF(inputs), table);
}

/* Whether the rule's table says "alive", given the plane of live cells. */
static hl_signal apply_table(hl_netlist *net, const hl_rule *rule, bool odd, hl_signal alive) {
    enum { MOST_DIVIDED = 4, COUNTING_GATES = 8 };
    uint32_t outcomes[CLASSES] = {0}; /* a bit for each that occurs */
    uint32_t divided = 0;
    for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++)
        outcomes[class_of(cells)] |= 1U << hl_rule_stored_next(rule, odd, cells);
    for (uint32_t class = 0; class < CLASSES; class ++)
        divided += outcomes[class] == 3;
    if (divided == 0 || divided > MOST_DIVIDED)
        return divided ? decide_by_cells(net, rule, odd, alive, CLASSES)
                       : decide_by_class(net, rule, odd, alive, outcomes);
    hl_netlist other = *net;
    const hl_signal by_class = decide_by_class(&other, rule, odd, alive, outcomes);
    const hl_signal by_cells = decide_by_cells(net, rule, odd, alive, CLASSES);
    if (other.count + COUNTING_GATES >= net->count)
        return by_cells;
    *net = other;
    return by_class;
}

static void build_generations(hl_netlist *net, const hl_rule *rule, cell_signals *cell) {
    hl_signal dying = SIGNAL_FALSE;
    hl_signal is_last = SIGNAL_TRUE;
    for (uint32_t bit = 0; bit < cell->bits; bit++) {
        dying = bit ? hl_or(net, dying, cell->now[bit]) : dying;
        /* No smaller state has all the bits of the last. */
        is_last = (rule->states - 1) >> bit & 1 ? hl_and(net, is_last, cell->now[bit]) : is_last;
    }
    const hl_signal alive = hl_and_not(net, cell->now[0], dying);
    const hl_signal favoured = apply_table(net, rule, false, alive);
    /* Birth, ageing and failing to survive all add one. */
    hl_signal carry = hl_or(net, dying, hl_xor(net, favoured, alive));
    const bool wraps_by_itself = rule->states == 1U << cell->bits;
    for (uint32_t bit = 0; bit < cell->bits; bit++) {
        const hl_signal sum = hl_xor(net, carry, cell->now[bit]);
        cell->next[bit] = wraps_by_itself ? sum : hl_and_not(net, sum, is_last);
        carry = hl_and(net, carry, cell->now[bit]);
    }
}

/* For a cell being born: whether two or more of its three parents are in this plane. */
static hl_signal majority(hl_netlist *net, hl_signal plane) {
    return hl_count(net, plane) + 1;
}

static void build_colours(hl_netlist *net, const hl_rule *rule, cell_signals *cell) {
    const hl_signal *const now = cell->now;
    hl_signal alive = hl_or(net, now[0], now[1]);
    hl_signal newborn[MAXIMUM_PLANES] = {majority(net, now[0])};
    if (cell->bits == 2) {
        newborn[1] = hl_select(net, newborn[0], SIGNAL_FALSE, SIGNAL_TRUE);
    } else {
        /* The low two bits of states 1 to 4 tell the colours apart. Where three parents all differ,
         * each bit's majority is the opposite of the fourth colour's, and that shows in the
         * majority of the bits' sum disagreeing with the sum of the majorities. */
        alive = hl_or(net, alive, now[2]);
        newborn[1] = majority(net, now[1]);
        const hl_signal all_differ = hl_xor(net, majority(net, hl_xor(net, now[0], now[1])),
                                            hl_xor(net, newborn[0], newborn[1]));
        newborn[0] = hl_xor(net, all_differ, newborn[0]);
        newborn[1] = hl_xor(net, all_differ, newborn[1]);
        newborn[2] = hl_select(net, hl_or(net, newborn[0], newborn[1]), SIGNAL_FALSE, SIGNAL_TRUE);
    }
    const hl_signal lives = apply_table(net, rule, false, alive);
    for (uint32_t bit = 0; bit < cell->bits; bit++)
        cell->next[bit] = hl_and(net, lives, hl_select(net, alive, now[bit], newborn[bit]));
}

bool hl_compile_circuit(const hl_rule *rule, uint32_t state_planes, uint32_t planes, bool odd,
                        hl_circuit *circuit) {
    hl_netlist net;
    hl_netlist_init(&net, planes);
    cell_signals cell = {.bits = state_planes};
    for (uint32_t plane = 0; plane < planes; plane++)
        cell.now[plane] = cell.next[plane] = hl_input_signal(plane, ROW_OWN);
    if (rule->family == FAMILY_GENERATIONS)
        build_generations(&net, rule, &cell);
    else if (rule->family == FAMILY_COLOURS)
        build_colours(&net, rule, &cell);
    else if (rule->family == FAMILY_DIAGRAM)
        hl_build_choices(&net, &rule->file->diagram, cell.bits, cell.next);
    else
        cell.next[0] = apply_table(&net, rule, odd, cell.now[0]);
    for (uint32_t bit = 0; planes > cell.bits && bit < cell.bits; bit++)
        cell.next[bit] = hl_and(&net, cell.now[cell.bits], cell.next[bit]);
    return hl_netlist_finish(&net, cell.next, circuit);
}
