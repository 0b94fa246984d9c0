/* Running a circuit. An instruction covers many vectors, which makes its dispatch cheap. */
#ifndef HASHLIFE_ENGINE_KERNEL_INTERPRET_H
#define HASHLIFE_ENGINE_KERNEL_INTERPRET_H

#include "engine/kernel/block.h"

/* Each vector holds rows that have nothing to do with the others'. */
typedef struct circuit_register {
    vector rows[VECTORS];
} circuit_register;

#define EACH_VECTOR UNROLLED for (size_t index = 0; index < width; index++)

KERNEL_INLINE void count_nine(const hl_instruction *instruction, circuit_register *registers,
                              size_t width) {
    const vector *const north = registers[instruction->operands[0]].rows;
    const vector *const own = registers[instruction->operands[1]].rows;
    const vector *const south = registers[instruction->operands[2]].rows;
    vector *restrict const ones = registers[instruction->outputs[0]].rows;
    vector *restrict const twos = registers[instruction->outputs[1]].rows;
    vector *restrict const fours = registers[instruction->outputs[2]].rows;
    vector *restrict const eights = registers[instruction->outputs[3]].rows;
    EACH_VECTOR {
        const two_bits down = add_three(north[index], own[index], south[index]);
        const two_bits low = add_across(down.ones);
        const two_bits high = add_across(down.twos);
        const vector carry = low.twos & high.ones;
        ones[index] = low.ones;
        twos[index] = low.twos ^ high.ones;
        fours[index] = carry ^ high.twos;
        eights[index] = carry & high.twos;
    }
}

KERNEL_INLINE vector select_bits(vector condition, vector if_set, vector if_clear) {
#ifdef TERNARY
    return TERNARY(0xca, condition, if_set, if_clear);
#else
    return if_clear ^ (condition & (if_set ^ if_clear));
#endif
}

/* A case that computes each vector of the output in the same way. */
#define GATE_CASE(operation, value)       \
    case operation:                       \
        EACH_VECTOR out[index] = (value); \
        break

/* On the first `width` vectors of each register: a constant, so that the loops unroll. */
KERNEL_INLINE void run_circuit(const hl_circuit *circuit, circuit_register *registers,
                               size_t width) {
    const hl_instruction *const end = circuit->instructions + circuit->length;
    for (const hl_instruction *next = circuit->instructions; next < end; next++) {
        const vector *const a = registers[next->operands[0]].rows;
        const vector *const b = registers[next->operands[1]].rows;
        const vector *const c = registers[next->operands[2]].rows;
        vector *const out = registers[next->outputs[0]].rows;
        switch (next->operation) {
            GATE_CASE(GATE_AND, a[index] & b[index]);
            GATE_CASE(GATE_AND_NOT, a[index] & ~b[index]);
            GATE_CASE(GATE_OR, a[index] | b[index]);
            GATE_CASE(GATE_OR_NOT, a[index] | ~b[index]);
            GATE_CASE(GATE_XOR, a[index] ^ b[index]);
            GATE_CASE(GATE_NOT, ~a[index]);
            GATE_CASE(GATE_SELECT, select_bits(a[index], b[index], c[index]));
            GATE_CASE(GATE_FROM_WEST, a[index] << 1);
            GATE_CASE(GATE_FROM_EAST, a[index] >> 1);
        default:
            count_nine(next, registers, width);
        }
    }
}

#endif
