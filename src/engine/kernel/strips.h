/* Advancing blocks by a circuit, only where something happens.
 *
 * A block keeps its last two generations. A row whose surroundings are as they were two generations
 * ago already has its next value, and one that no longer reaches the centre needs none. The other
 * rows are covered by *strips*, a vector of rows each, and the strips of several blocks go through
 * the circuit together. Choosing them costs as much as a small circuit, so one choice serves a
 * *stint* of several generations. */
#ifndef HASHLIFE_ENGINE_KERNEL_STRIPS_H
#define HASHLIFE_ENGINE_KERNEL_STRIPS_H

#include "engine/kernel/interpret.h"

enum {
    MOST_SHEETS = 18,
    /* these stay in the nearest cache */ MOST_BLOCKS = 16,
    MOST_VECTORS = (MOST_BLOCKS + 1) * VECTORS
};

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
    uint64_t due[MOST_SHEETS];    /* by a block's first sheet: a bit for the top of each strip */
    vector differences[MOST_VECTORS];
} workbench;

_Static_assert(sizeof(circuit_register) * MOST_REGISTERS >= SCRATCH_SIZE, "registers are scratch");

/* One generation. */
typedef struct stride {
    size_t planes, state_planes;
    const hl_circuit *circuit;
    size_t from; /* which half of each sheet */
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

/* The rows, and likewise the columns, that reach the centre in so many generations. */
KERNEL_INLINE uint64_t reaching(uint32_t generations) {
    const uint32_t edge = CENTRE_TOP - generations;
    return UINT64_MAX << 2 * edge >> edge;
}

KERNEL_INLINE size_t list_strips(workbench *bench, size_t sheets, size_t planes, uint32_t length,
                                 uint64_t needed) {
    size_t count = 0;
    for (size_t first = 0; first < sheets; first += planes) {
        uint64_t due = bench->changes[first];
        for (uint32_t generation = 0; generation < length; generation++)
            due |= due << 1 | due >> 1;
        due &= needed;
        UNROLLED for (size_t shift = 1; shift < LANES; shift *= 2) {
            due |= due >> shift;
        }
        bench->due[first] = due &= UINT64_MAX / ((1U << LANES) - 1);
        for (; due; due &= due - 1)
            bench->rows[count++] = bench->sheets[first].rows[0] + __builtin_ctzll(due);
    }
    return count;
}

KERNEL_INLINE void note_changes(workbench *bench, size_t sheets, size_t planes, uint64_t needed) {
    const vector *difference = bench->differences;
    for (size_t first = 0; first < sheets; first += planes) {
        uint64_t changes = 0;
        for (uint64_t due = bench->due[first]; due; due &= due - 1)
            changes |= occupied_lanes(*difference++ & needed) << __builtin_ctzll(due);
        bench->changes[first] = changes & needed;
    }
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
                    load_rows(rows[index] + (2 * plane + step.from) * SHEET_ROWS - ROW_OWN + row);
            }
        }
    }
    run_circuit(step.circuit, registers, count);
    for (size_t index = 0; index < count; index++) {
        uint64_t *own = rows[index] + (step.from ? 0 : SHEET_ROWS);
        vector difference = {0};
        for (size_t plane = 0; plane < step.state_planes; plane++, own += (size_t)2 * SHEET_ROWS) {
            const vector result = registers[step.circuit->results[plane]].rows[index];
            difference |= load_rows(own) ^ result;
            store_rows(own, result);
        }
        bench->differences[first + index] = difference;
    }
}

KERNEL_INLINE hl_native_step native_step(const hl_native *native, bool compares) {
    return LANES < 4 ? NULL : native->steps[LANES == 8][compares];
}

KERNEL_INLINE void step_strips(workbench *bench, size_t count, stride step, hl_native_step native) {
    enum { FEW = VECTORS / 2, HALF = SHEET_ROWS * sizeof(uint64_t) };
    if (native) {
        native(bench->rows, bench->rows + count, bench->differences, bench->registers,
               step.from ? HALF : 0, step.from ? 0 : HALF);
        return;
    }
    /* Stepping the last strip again does no harm. */
    for (size_t spare = 0; spare + 1 < FEW; spare++)
        bench->rows[count + spare] = bench->rows[count - 1];
    size_t done = 0;
    for (; done + FEW < count; done += VECTORS)
        interpret_vectors(bench, done, VECTORS, step);
    if (done < count)
        interpret_vectors(bench, done, FEW, step);
}

KERNEL_INLINE uint32_t count_live(const sheet *planes, stride step, size_t counted_planes) {
    uint32_t count = 0;
    for (size_t y = CENTRE_TOP; y < CENTRE_TOP + LEAF_SIDE; y++) {
        uint64_t live = 0;
        for (size_t plane = 0; plane < counted_planes; plane++)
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
    /* The start did not follow from the emptiness before it, so the first stint is two long. */
    for (uint32_t done = 0; done < span.generations;) {
        const uint32_t end = MINIMUM(done == 0   ? 2
                                     : done == 2 ? 7
                                     : done == 7 ? 11
                                                 : 16U,
                                     span.generations);
        const size_t strips = list_strips(&bench, sheets, step.planes, end - done,
                                          reaching(span.generations - done - 1));
        for (; done < end; done++, step.from = !step.from) {
            const size_t parity = (done + span.from_odd) % 2;
            const bool compares = done + 1 == end && end < span.generations;
            step.circuit = &program->circuits[parity];
            if (span.populations)
                span.populations[done] = count_live(bench.sheets, step, program->counted_planes);
            if (strips)
                step_strips(&bench, strips, step, native_step(&program->native[parity], compares));
        }
        if (end < span.generations)
            note_changes(&bench, sheets, step.planes, reaching(span.generations - end));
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
