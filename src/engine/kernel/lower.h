/* A circuit in the operations of a processor, in the order in which to run them. */
#ifndef HASHLIFE_ENGINE_KERNEL_LOWER_H
#define HASHLIFE_ENGINE_KERNEL_LOWER_H

#include "engine/kernel/circuit.h"

/* A count takes the most operations of any gate, but a circuit has few. */
enum { MOST_VALUES = 4 * MOST_GATES };

typedef enum hl_opcode {
    VALUE_LOAD,
    VALUE_STORE,
    VALUE_ONES,
    VALUE_AND,
    VALUE_NOT_AND, /* ~a & b */
    VALUE_OR,
    VALUE_XOR,
    VALUE_TERNARY, /* bit 4a + 2b + c of the table */
    VALUE_SHIFT_UP,
    VALUE_SHIFT_DOWN
} hl_opcode;

/* What a load or store counts its offset from. */
typedef enum hl_base { BASE_OLD, BASE_NEW, BASE_DIFFERENCES, BASE_SCRATCH } hl_base;

typedef struct hl_value {
    uint8_t opcode, operand_count, table, base;
    uint16_t operands[3];
    int32_t offset;
} hl_value;

typedef struct hl_lowered {
    uint16_t count, length;
    hl_value values[MOST_VALUES];
    uint16_t order[MOST_VALUES]; /* those that are needed, loads left out */
    uint16_t uses[MOST_VALUES];
} hl_lowered;

/* The body of an hl_native_step's loop. */
void hl_lower(const hl_circuit *circuit, uint32_t state_planes, uint32_t planes, bool has_ternary,
              bool compares, hl_lowered *body);

/* The table of a ternary operation whose operands have these tables. */
static inline uint8_t hl_compose(uint8_t table, uint8_t a, uint8_t b, uint8_t c) {
    uint32_t composed = 0;
    for (uint32_t row = 0; row < 8; row++)
        if ((uint32_t)table >> row & 1)
            composed |= (uint32_t)((row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c));
    return (uint8_t)composed;
}

/* The table that just gives an operand. */
static inline uint8_t hl_operand_table(size_t operand) {
    return (const uint8_t[]){0xf0, 0xcc, 0xaa}[operand];
}

#endif
