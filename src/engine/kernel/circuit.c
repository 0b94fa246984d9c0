#include "engine/kernel/circuit.h"

#include <string.h>

enum { MOST_INPUTS = 9 };

void hl_netlist_init(hl_netlist *net, uint32_t planes) {
    memset(net, 0, sizeof *net);
    net->planes = planes;
    net->count = hl_input_signal(planes, ROW_NORTH);
}

static hl_signal append(hl_netlist *net, hl_gate gate) {
    /* The last few stay free, since the bits of a count are found by adding to its signal. */
    net->is_full |= net->count + COUNT_BITS >= MOST_GATES;
    if (net->is_full)
        return SIGNAL_FALSE;
    net->gates[net->count++] = gate;
    return (hl_signal)(net->count - 1);
}

static hl_signal find_or_append(hl_netlist *net, hl_operation operation, hl_signal a, hl_signal b,
                                hl_signal c) {
    for (hl_signal signal = net->count - 1; signal > a && signal > b && signal > c; signal--) {
        const hl_gate *const gate = &net->gates[signal];
        if (gate->operation == operation && gate->operands[0] == a && gate->operands[1] == b &&
            gate->operands[2] == c)
            return signal;
    }
    const hl_signal added = append(net, (hl_gate){operation, {a, b, c}});
    for (uint32_t bit = 1; operation == GATE_COUNT && bit < COUNT_BITS; bit++)
        append(net, (hl_gate){GATE_INPUT, {added}});
    return added;
}

hl_signal hl_gate_of(hl_netlist *net, hl_operation operation, hl_signal operand) {
    return find_or_append(net, operation, operand, 0, 0);
}

hl_signal hl_in_row(hl_netlist *net, hl_signal signal, hl_row row) {
    if (signal < FIRST_INPUT || row == ROW_OWN || net->is_full)
        return signal;
    hl_gate gate = net->gates[signal];
    if (gate.operation == GATE_INPUT)
        return (hl_signal)(signal + row - ROW_OWN);
    for (uint32_t operand = 0; operand < 3; operand++)
        gate.operands[operand] = hl_in_row(net, gate.operands[operand], row);
    return find_or_append(net, gate.operation, gate.operands[0], gate.operands[1],
                          gate.operands[2]);
}

hl_signal hl_count(hl_netlist *net, hl_signal signal) {
    const hl_signal north = hl_in_row(net, signal, ROW_NORTH);
    return find_or_append(net, GATE_COUNT, north, signal, hl_in_row(net, signal, ROW_SOUTH));
}

static bool is_negation(const hl_netlist *net, hl_signal signal, hl_signal original) {
    return net->gates[signal].operation == GATE_NOT && net->gates[signal].operands[0] == original;
}

hl_signal hl_select(hl_netlist *net, hl_signal condition, hl_signal if_set, hl_signal if_clear) {
    if (condition == SIGNAL_FALSE || if_set == if_clear || if_set == SIGNAL_ANY)
        return if_clear;
    if (condition == SIGNAL_TRUE || if_clear == SIGNAL_ANY)
        return if_set;
    if (if_set <= SIGNAL_TRUE && if_clear <= SIGNAL_TRUE)
        return if_set == SIGNAL_TRUE ? condition : hl_gate_of(net, GATE_NOT, condition);
    if (if_set <= SIGNAL_TRUE)
        return find_or_append(net, if_set ? GATE_OR : GATE_AND_NOT, if_clear, condition, 0);
    if (if_clear <= SIGNAL_TRUE)
        return find_or_append(net, if_clear ? GATE_OR_NOT : GATE_AND, if_set, condition, 0);
    if (is_negation(net, if_set, if_clear))
        return find_or_append(net, GATE_XOR, condition, if_clear, 0);
    return find_or_append(net, GATE_SELECT, condition, if_set, if_clear);
}

/* An ordered binary decision diagram, built from the bottom: order[0] is the input tested last. */
static hl_signal decide_in_order(hl_netlist *net, const hl_signal *inputs, uint32_t input_count,
                                 const hl_signal *table, const uint8_t *order) {
    hl_signal values[1 << MOST_INPUTS];
    memcpy(values, table, sizeof *values << input_count);
    uint32_t undecided = (1U << input_count) - 1;
    for (uint32_t step = 0; step < input_count; step++) {
        const uint32_t bit = 1U << order[step];
        undecided ^= bit;
        uint32_t index = 0;
        do {
            values[index] = hl_select(net, inputs[order[step]], values[index | bit], values[index]);
            index = (index - undecided) & undecided;
        } while (index);
    }
    return values[0];
}

static void move_input(uint8_t *order, uint32_t from, uint32_t to) {
    const uint8_t moved = order[from];
    if (from < to)
        memmove(order + from, order + from + 1, to - from);
    else
        memmove(order + to + 1, order + to, from - to);
    order[to] = moved;
}

/* The order of the inputs decides the size, so each is moved around while that helps. */
hl_signal hl_synthesize(hl_netlist *net, const hl_signal *inputs, uint32_t input_count,
                        const hl_signal *table) {
    const hl_signal start = net->count;
    const bool was_full = net->is_full;
    uint8_t best[MOST_INPUTS] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    hl_signal least = MOST_GATES;
    const uint32_t moves = input_count * input_count;
    for (uint32_t move = 0, fruitless = 0; input_count && fruitless < moves;
         move = (move + 1) % moves) {
        uint8_t order[MOST_INPUTS];
        memcpy(order, best, sizeof order);
        move_input(order, move / input_count, move % input_count);
        decide_in_order(net, inputs, input_count, table, order);
        fruitless++;
        if (net->count < least) {
            least = net->count;
            fruitless = 0;
            memcpy(best, order, sizeof best);
        }
        net->count = start;
        net->is_full = was_full;
    }
    return decide_in_order(net, inputs, input_count, table, best);
}

/* For each signal, the last gate that reads it: 0 if none does, MOST_GATES if it is a result. */
static void find_last_uses(const hl_netlist *net, const hl_signal *results, hl_signal *last_use) {
    for (uint32_t plane = 0; plane < net->planes; plane++)
        last_use[results[plane]] = MOST_GATES;
    for (hl_signal signal = net->count - 1; signal >= FIRST_INPUT; signal--)
        for (uint32_t operand = 0; last_use[signal] && operand < 3; operand++)
            if (!last_use[net->gates[signal].operands[operand]])
                last_use[net->gates[signal].operands[operand]] = signal;
}

bool hl_netlist_finish(hl_netlist *net, const hl_signal *next_planes, hl_circuit *circuit) {
    /* A constant has no register. */
    hl_signal results[MAXIMUM_PLANES];
    for (uint32_t plane = 0; plane < net->planes; plane++)
        results[plane] = next_planes[plane] < FIRST_INPUT
                             ? append(net, (hl_gate){GATE_XOR, {FIRST_INPUT, FIRST_INPUT}})
                             : next_planes[plane];
    if (net->is_full)
        return false;
    hl_signal last_use[MOST_GATES] = {0};
    hl_signal busy_until[MOST_REGISTERS] = {0};
    uint8_t registers[MOST_GATES] = {0};
    find_last_uses(net, results, last_use);
    for (uint32_t input = 0; input < net->planes * INPUT_ROWS; input++) {
        registers[FIRST_INPUT + input] = (uint8_t)input;
        busy_until[input] = last_use[FIRST_INPUT + input];
    }
    circuit->length = 0;
    for (hl_signal signal = FIRST_INPUT; signal < net->count; signal++) {
        const hl_gate *const gate = &net->gates[signal];
        if (gate->operation == GATE_INPUT || !last_use[signal])
            continue;
        hl_instruction *const instruction = &circuit->instructions[circuit->length++];
        *instruction = (hl_instruction){.operation = (uint8_t)gate->operation};
        for (uint32_t operand = 0; operand < 3; operand++)
            instruction->operands[operand] = registers[gate->operands[operand]];
        /* An output never shares a register with an operand. */
        uint8_t vacant = 0;
        for (uint32_t bit = 0; bit < (gate->operation == GATE_COUNT ? COUNT_BITS : 1); bit++) {
            while (busy_until[vacant] >= signal)
                if (++vacant == MOST_REGISTERS)
                    return false;
            instruction->outputs[bit] = registers[signal + bit] = vacant;
            busy_until[vacant] = last_use[signal + bit] ? last_use[signal + bit] : signal;
        }
    }
    for (uint32_t plane = 0; plane < net->planes; plane++)
        circuit->results[plane] = registers[results[plane]];
    return true;
}
