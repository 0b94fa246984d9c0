/* Running a circuit. An instruction covers 64x64 cells, which makes its dispatch cheap. */
#ifndef HASHLIFE_KERNEL_INTERPRET_H
#define HASHLIFE_KERNEL_INTERPRET_H

#include "kernel/block.h"

#define EACH_VECTOR UNROLLED for (size_t index = 0; index < VECTORS; index++)

KERNEL_INLINE void count_nine(const block_plane *cells, const uint8_t *outputs,
                              block_plane *registers) {
    vector *restrict const ones = registers[outputs[0]].rows;
    vector *restrict const twos = registers[outputs[1]].rows;
    vector *restrict const fours = registers[outputs[2]].rows;
    vector *restrict const eights = registers[outputs[3]].rows;
    row_window window = open_window(cells);
    EACH_VECTOR {
        const nine_sum sum = add_down(slide_window(&window, cells, index));
        const vector carry = sum.low.twos & sum.high.ones;
        ones[index] = sum.low.ones;
        twos[index] = sum.low.twos ^ sum.high.ones;
        fours[index] = carry ^ sum.high.twos;
        eights[index] = carry & sum.high.twos;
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

KERNEL_INLINE void execute(const hl_instruction *instruction, block_plane *registers) {
    const vector *const a = registers[instruction->operands[0]].rows;
    const vector *const b = registers[instruction->operands[1]].rows;
    const vector *const c = registers[instruction->operands[2]].rows;
    vector *const out = registers[instruction->outputs[0]].rows;
    switch (instruction->operation) {
        GATE_CASE(GATE_AND, a[index] & b[index]);
        GATE_CASE(GATE_AND_NOT, a[index] & ~b[index]);
        GATE_CASE(GATE_OR, a[index] | b[index]);
        GATE_CASE(GATE_OR_NOT, a[index] | ~b[index]);
        GATE_CASE(GATE_XOR, a[index] ^ b[index]);
        GATE_CASE(GATE_NOT, ~a[index]);
        GATE_CASE(GATE_SELECT, select_bits(a[index], b[index], c[index]));
        GATE_CASE(GATE_FROM_WEST, a[index] << 1);
        GATE_CASE(GATE_FROM_EAST, a[index] >> 1);
        GATE_CASE(GATE_FROM_NORTH, index ? a[index - 1] : wrap_above(a[VECTORS - 1]));
        GATE_CASE(GATE_FROM_SOUTH, index + 1 < VECTORS ? a[index + 1] : wrap_below(a[0]));
    default:
        count_nine(&registers[instruction->operands[0]], instruction->outputs, registers);
    }
}

KERNEL_INLINE uint32_t count_live(const block_plane *planes, size_t count) {
    block_plane live = planes[0];
    for (size_t plane = 1; plane < count; plane++)
        EACH_VECTOR live.rows[index] |= planes[plane].rows[index];
    return count_centre(live);
}

/* Not inlined, so that B3/S23 does not pay for its large stack frame. */
__attribute__((noinline)) static void advance_by_circuit(const hl_program *program,
                                                         const uint32_t *const block[4],
                                                         hl_span span, uint32_t *centre) {
    block_plane registers[MOST_REGISTERS];
    for (size_t plane = 0; plane < program->planes; plane++) {
        block_plane cells;
        load_plane(block, plane, &cells);
        registers[plane] = cells;
    }
    for (uint32_t generation = 0; generation < span.generations; generation++) {
        const hl_circuit *const circuit = &program->circuits[(generation + span.from_odd) % 2];
        if (span.populations)
            span.populations[generation] = count_live(registers, program->state_planes);
        for (uint32_t position = 0; position < circuit->length; position++)
            execute(&circuit->instructions[position], registers);
        for (size_t plane = 0; plane < program->state_planes; plane++)
            EACH_VECTOR registers[plane].rows[index] =
                registers[circuit->results[plane]].rows[index];
    }
    for (size_t plane = 0; plane < program->planes; plane++) {
        block_plane cells = registers[plane];
        store_centre(&cells, plane, centre);
    }
}

#endif
