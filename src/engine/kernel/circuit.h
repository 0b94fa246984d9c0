/* A rule's step as a circuit of gates, each of which works on whole rows of a bit plane. */
#ifndef HASHLIFE_ENGINE_KERNEL_CIRCUIT_H
#define HASHLIFE_ENGINE_KERNEL_CIRCUIT_H

#include "engine/kernel/leaf.h"

/* Every rule string fits: a function of nine bits needs at most 141 gates, with at most 96 values
 * alive at once, and nine planes of states add fewer than 140 gates and 48 values. A rule file that
 * needs more is quicker by patches.h. */
enum { MOST_GATES = 768, MOST_REGISTERS = 144 };

/* The operands are a, b and c. */
typedef enum hl_operation {
    GATE_INPUT, /* no instruction: a plane, a constant, or a later output of GATE_COUNT */
    GATE_AND,
    GATE_AND_NOT, /* a & ~b */
    GATE_OR,
    GATE_OR_NOT, /* a | ~b */
    GATE_XOR,
    GATE_NOT,
    GATE_SELECT, /* a ? b : c */
    GATE_FROM_WEST,
    GATE_FROM_EAST,
    GATE_COUNT /* four outputs: the bits of the sum over three columns of the rows a, b and c */
} hl_operation;

enum { COUNT_BITS = 4 };

typedef struct hl_instruction {
    uint8_t operation;
    uint8_t operands[3]; /* registers */
    uint8_t outputs[COUNT_BITS];
} hl_instruction;

typedef enum hl_row { ROW_NORTH, ROW_OWN, ROW_SOUTH, INPUT_ROWS } hl_row;

static inline size_t hl_input_register(size_t plane, hl_row row) {
    return plane * INPUT_ROWS + row;
}

/* A plane is stepped between two halves of so many rows. The spare ones keep equal rows of several
 * planes from competing for one place in the cache. */
enum { SHEET_ROWS = BLOCK_SIDE + 8 };

/* It makes a row from the three around it. Afterwards plane p is in register results[p]. */
typedef struct hl_circuit {
    uint32_t length;
    hl_instruction instructions[MOST_GATES];
    uint8_t results[MAXIMUM_PLANES];
} hl_circuit;

/* ---- Building one ---- */

/* The index of the gate that yields a value. Constants never reach an instruction. */
typedef uint16_t hl_signal;

enum { SIGNAL_FALSE, SIGNAL_TRUE, SIGNAL_ANY /* for a case that cannot occur */, FIRST_INPUT };

static inline hl_signal hl_input_signal(uint32_t plane, hl_row row) {
    return (hl_signal)(FIRST_INPUT + hl_input_register(plane, row));
}

typedef struct hl_gate {
    hl_operation operation;
    hl_signal operands[3];
} hl_gate;

typedef struct hl_netlist {
    uint32_t planes;
    hl_signal count;
    bool is_full; /* then its signals mean nothing */
    hl_gate gates[MOST_GATES];
} hl_netlist;

void hl_netlist_init(hl_netlist *net, uint32_t planes);

/* A gate of one operand, or the same gate if it exists. */
hl_signal hl_gate_of(hl_netlist *net, hl_operation operation, hl_signal operand);

/* A function of a cell's own planes, for the cell in that row instead. */
hl_signal hl_in_row(hl_netlist *net, hl_signal signal, hl_row row);

/* The lowest bit of such a function's sum over the nine cells. The higher bits follow it. */
hl_signal hl_count(hl_netlist *net, hl_signal signal);

/* The simplest gate for `condition ? if_set : if_clear`. All of Boolean logic goes through here. */
hl_signal hl_select(hl_netlist *net, hl_signal condition, hl_signal if_set, hl_signal if_clear);

static inline hl_signal hl_and(hl_netlist *net, hl_signal first, hl_signal second) {
    return hl_select(net, first, second, SIGNAL_FALSE);
}

static inline hl_signal hl_and_not(hl_netlist *net, hl_signal kept, hl_signal removed) {
    return hl_select(net, removed, SIGNAL_FALSE, kept);
}

static inline hl_signal hl_or(hl_netlist *net, hl_signal first, hl_signal second) {
    return hl_select(net, first, SIGNAL_TRUE, second);
}

static inline hl_signal hl_xor(hl_netlist *net, hl_signal first, hl_signal second) {
    return hl_select(net, first, hl_select(net, second, SIGNAL_FALSE, SIGNAL_TRUE), second);
}

/* A function of up to nine inputs. Bit i of an index into `table` is inputs[i], and its entries are
 * SIGNAL_FALSE, SIGNAL_TRUE or SIGNAL_ANY. */
hl_signal hl_synthesize(hl_netlist *net, const hl_signal *inputs, uint32_t input_count,
                        const hl_signal *table);

/* Keeps the gates that the planes' next values need, and gives them registers. False if there
 * are too many of either. */
bool hl_netlist_finish(hl_netlist *net, const hl_signal *next_planes, hl_circuit *circuit);

#endif
