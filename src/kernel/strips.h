/* Advancing blocks by a circuit, only where something happens.
 *
 * A block keeps its last two generations. A row whose surroundings are as they were two generations
 * ago already has its next value, and one that no longer reaches the centre needs none. The other
 * rows are covered by *strips*, a vector of rows each, and the strips of several blocks go through
 * the circuit together. */
#ifndef HASHLIFE_KERNEL_STRIPS_H
#define HASHLIFE_KERNEL_STRIPS_H

#include "kernel/interpret.h"

enum { MOST_SHEETS = 32, MOST_BLOCKS = 16, MOST_VECTORS = (MOST_BLOCKS + 1) * VECTORS };

/* One plane of a block, at an even and an odd number of generations from the start. */
typedef struct sheet {
    _Alignas(vector) uint64_t rows[2][SHEET_ROWS];
} sheet;

typedef struct workbench {
    circuit_register registers[MOST_REGISTERS];
    sheet sheets[MOST_SHEETS]; /* block after block */
    /* By a block's first sheet. Bit y: row y differs from two generations ago. */
    uint64_t changes[MOST_SHEETS];
    /* For each vector of rows that is due. */
    uint64_t *rows[MOST_VECTORS]; /* in the block's first sheet */
    uint8_t owners[MOST_VECTORS], tops[MOST_VECTORS];
    vector differences[MOST_VECTORS];
} workbench;

_Static_assert(sizeof(circuit_register) * MOST_REGISTERS >= SCRATCH_SIZE, "registers are scratch");

/* One generation. */
typedef struct stride {
    size_t planes, state_planes;
    const hl_circuit *circuit;
    hl_native_step native; /* or NULL */
    size_t from;           /* which half of each sheet */
    uint64_t needed;       /* the rows, and likewise the columns, that will reach the centre */
} stride;

/* As if all had been empty before. A plane that is no state's never changes. */
KERNEL_INLINE uint64_t load_sheet(const hl_block *block, size_t plane, bool is_state,
                                  sheet *cells) {
    uint64_t changes = 0;
    UNROLLED for (size_t y = 0; y < SHEET_ROWS; y += LANES) {
        const uint32_t *const *const pair = block->leaves + (y < LEAF_SIDE ? NORTHWEST : SOUTHWEST);
        const size_t word = plane * LEAF_SIDE + y % LEAF_SIDE;
        vector rows = {0};
        if (y < BLOCK_SIDE)
            rows = widen(pair[0] + word) | widen(pair[1] + word) << LEAF_SIDE;
        store_rows(cells->rows[0] + y, rows);
        store_rows(cells->rows[1] + y, is_state ? (vector){0} : rows);
        changes |= occupied_lanes(rows) << y % BLOCK_SIDE;
    }
    return is_state ? changes : 0;
}

KERNEL_INLINE size_t list_vectors(workbench *bench, size_t sheets, stride step, bool is_first) {
    size_t count = 0;
    for (size_t first = 0; first < sheets; first += step.planes) {
        uint64_t due = bench->changes[first];
        /* The start did not follow from the emptiness before it, so its rows are due twice. */
        if (!is_first)
            bench->changes[first] = 0;
        for (due = (due | due << 1 | due >> 1) & step.needed; due; count++) {
            const uint32_t top = (uint32_t)__builtin_ctzll(due);
            bench->rows[count] = bench->sheets[first].rows[step.from] + top;
            bench->owners[count] = (uint8_t)first;
            bench->tops[count] = (uint8_t)top;
            due &= UINT64_MAX << LANES << top;
        }
    }
    return count;
}

/* As an hl_native_step. */
KERNEL_INLINE void interpret_vectors(workbench *bench, size_t first, size_t count, stride step) {
    circuit_register *const registers = bench->registers;
    uint64_t *const *const rows = bench->rows + first;
    for (size_t plane = 0; plane < step.planes; plane++) {
        circuit_register *const inputs = &registers[hl_input_register(plane, ROW_NORTH)];
        for (size_t index = 0; index < count; index++) {
            UNROLLED for (size_t row = 0; row < INPUT_ROWS; row++) {
                inputs[row].rows[index] =
                    load_rows(rows[index] + 2 * plane * SHEET_ROWS - ROW_OWN + row);
            }
        }
    }
    run_circuit(step.circuit, registers, count);
    for (size_t index = 0; index < count; index++) {
        uint64_t *own = step.from ? rows[index] - SHEET_ROWS : rows[index] + SHEET_ROWS;
        vector difference = {0};
        for (size_t plane = 0; plane < step.state_planes; plane++, own += (size_t)2 * SHEET_ROWS) {
            const vector result = registers[step.circuit->results[plane]].rows[index];
            difference |= load_rows(own) ^ result;
            store_rows(own, result);
        }
        bench->differences[first + index] = difference;
    }
}

KERNEL_INLINE void interpret_all(workbench *bench, size_t count, stride step) {
    enum { FEW = VECTORS / 2 };
    /* Stepping the last vector again does no harm. */
    for (size_t spare = 0; spare + 1 < FEW; spare++)
        bench->rows[count + spare] = bench->rows[count - 1];
    size_t done = 0;
    for (; done + FEW < count; done += VECTORS)
        interpret_vectors(bench, done, VECTORS, step);
    if (done < count)
        interpret_vectors(bench, done, FEW, step);
}

KERNEL_INLINE void step_sheets(workbench *bench, size_t sheets, stride step, bool is_first) {
    const ptrdiff_t half = sizeof bench->sheets->rows[0];
    const size_t count = list_vectors(bench, sheets, step, is_first);
    if (count && step.native)
        step.native(bench->rows, bench->rows + count, bench->differences, bench->registers,
                    step.from ? -half : half);
    else if (count)
        interpret_all(bench, count, step);
    for (size_t index = 0; index < count; index++)
        bench->changes[bench->owners[index]] |=
            occupied_lanes(bench->differences[index] & step.needed) << bench->tops[index];
}

KERNEL_INLINE uint32_t count_live(const sheet *planes, stride step) {
    uint32_t count = 0;
    for (size_t y = CENTRE_TOP; y < CENTRE_TOP + LEAF_SIDE; y++) {
        uint64_t live = 0;
        for (size_t plane = 0; plane < step.state_planes; plane++)
            live |= planes[plane].rows[step.from][y];
        count += (uint32_t)__builtin_popcount((uint32_t)(live >> CENTRE_TOP));
    }
    return count;
}

/* Populations are counted for the first block. Not inlined, so that B3/S23 does not pay for its
 * large stack frame. */
__attribute__((noinline)) static void advance_by_circuit(const hl_program *program,
                                                         const hl_block *blocks, size_t count,
                                                         hl_span span, uint32_t *centres) {
    workbench bench;
    stride step = {.planes = program->planes, .state_planes = program->state_planes};
    const size_t sheets = count * step.planes;
    for (size_t block = 0, first = 0; block < count; block++, first += step.planes) {
        bench.changes[first] = 0;
        for (size_t plane = 0; plane < step.planes; plane++)
            bench.changes[first] |= load_sheet(&blocks[block], plane, plane < step.state_planes,
                                               &bench.sheets[first + plane]);
    }
    for (uint32_t generation = 0; generation < span.generations; generation++) {
        const uint32_t edge = CENTRE_TOP + 1 - (span.generations - generation);
        step.circuit = &program->circuits[(generation + span.from_odd) % 2];
        step.native =
            LANES < 4 ? NULL : program->native[(generation + span.from_odd) % 2].steps[LANES == 8];
        step.needed = UINT64_MAX << 2 * edge >> edge;
        if (span.populations)
            span.populations[generation] = count_live(bench.sheets, step);
        step_sheets(&bench, sheets, step, generation == 0);
        step.from = !step.from;
    }
    for (size_t index = 0; index < sheets; index++) {
        UNROLLED for (size_t y = 0; y < LEAF_SIDE; y += LANES) {
            const vector rows = load_rows(bench.sheets[index].rows[step.from] + CENTRE_TOP + y);
            store_narrow(centres + index * LEAF_SIDE + y, rows >> CENTRE_TOP);
        }
    }
}

static void advance_many_by_circuit(const hl_program *program, const hl_block *blocks, size_t count,
                                    hl_span span, uint32_t *centres) {
    const size_t most = MINIMUM((size_t)MOST_BLOCKS, MOST_SHEETS / program->planes);
    for (size_t done = 0; done < count; done += most)
        advance_by_circuit(program, blocks + done, MINIMUM(count - done, most), span,
                           centres + done * program->planes * LEAF_SIDE);
}

#endif
