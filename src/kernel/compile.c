/* From a rule to its circuits. */
#include "kernel/kernel.h"

/* The state's bits, lowest first, now and next. */
typedef struct cell_signals {
    uint32_t bits;
    hl_signal now[MAXIMUM_PLANES], next[MAXIMUM_PLANES];
} cell_signals;

/* Fills a table by centre and the sum of all nine cells, if the rule depends on nothing else. */
static bool tabulate_by_count(const hl_rule *rule, bool odd, hl_signal table[2 << COUNT_BITS]) {
    for (uint32_t index = 0; index < 2 << COUNT_BITS; index++)
        table[index] = SIGNAL_ANY;
    for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++) {
        hl_signal *const entry = &table[(cells & CENTRE_BIT) + (uint32_t)__builtin_popcount(cells)];
        const hl_signal next = hl_rule_stored_next(rule, odd, cells);
        if (*entry != SIGNAL_ANY && *entry != next)
            return false;
        *entry = next;
    }
    return true;
}

_Static_assert(CENTRE_BIT == 1 << COUNT_BITS, "the centre's bit follows the sum's");

/* Whether the rule's table says "alive", given the plane of live cells. */
static hl_signal apply_table(hl_netlist *net, const hl_rule *rule, bool odd, hl_signal alive) {
    hl_signal table[NEIGHBOURHOODS];
    if (tabulate_by_count(rule, odd, table)) {
        const hl_signal sum = hl_count(net, alive);
        const hl_signal inputs[] = {sum, sum + 1, sum + 2, sum + 3, alive};
        return hl_synthesize(net, inputs, LENGTH_OF(inputs), table);
    }
    /* By the bits of a neighbourhood, from the south-east. */
    hl_signal inputs[9];
    for (hl_row row = ROW_NORTH; row < INPUT_ROWS; row++) {
        hl_signal *const across = inputs + (size_t)3 * (ROW_SOUTH - row);
        across[1] = hl_in_row(net, alive, row);
        across[0] = hl_gate_of(net, GATE_FROM_EAST, across[1]);
        across[2] = hl_gate_of(net, GATE_FROM_WEST, across[1]);
    }
    for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++)
        table[cells] = hl_rule_stored_next(rule, odd, cells);
    return hl_synthesize(net, inputs, LENGTH_OF(inputs), table);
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

static void compile_circuit(const hl_rule *rule, const hl_program *program, bool odd,
                            hl_circuit *circuit) {
    hl_netlist net;
    hl_netlist_init(&net, program->planes);
    cell_signals cell = {.bits = program->state_planes};
    for (uint32_t plane = 0; plane < program->planes; plane++)
        cell.now[plane] = cell.next[plane] = hl_input_signal(plane, ROW_OWN);
    if (rule->family == FAMILY_GENERATIONS)
        build_generations(&net, rule, &cell);
    else if (rule->family == FAMILY_COLOURS)
        build_colours(&net, rule, &cell);
    else
        cell.next[0] = apply_table(&net, rule, odd, cell.now[0]);
    for (uint32_t bit = 0; program->planes > cell.bits && bit < cell.bits; bit++)
        cell.next[bit] = hl_and(&net, cell.now[cell.bits], cell.next[bit]);
    hl_netlist_finish(&net, cell.next, circuit);
}

static bool acts_as_life(const hl_rule *rule) {
    for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++) {
        const int32_t sum = __builtin_popcount(cells);
        if (hl_rule_stored_next(rule, false, cells) !=
            (sum == 3 || (sum == 4 && cells & CENTRE_BIT)))
            return false;
    }
    return !hl_rule_strobes(rule);
}

void hl_program_compile(const hl_rule *rule, hl_program *program) {
    program->state_planes = 32 - (uint32_t)__builtin_clz(rule->states - 1);
    program->planes = program->state_planes + (rule->grid.surface == SURFACE_PLANE);
    program->is_life = program->planes == 1 && acts_as_life(rule);
    if (program->is_life)
        return;
    compile_circuit(rule, program, false, &program->circuits[0]);
    program->circuits[1] = program->circuits[0];
    if (hl_rule_strobes(rule))
        compile_circuit(rule, program, true, &program->circuits[1]);
}
