/* Advancing blocks by a circuit, only where something happens.
 *
 * A block keeps its last two generations. A row whose surroundings are as they were two generations
 * ago already has its next value, and one that no longer reaches the centre needs none. The other
 * rows are covered by *strips*, eight rows each, and the strips of several blocks go through the
 * circuit together. */
#ifndef HASHLIFE_KERNEL_STRIPS_H
#define HASHLIFE_KERNEL_STRIPS_H

#include "kernel/interpret.h"

enum {
    STRIP_ROWS = 8,
    STRIP_VECTORS = STRIP_ROWS / LANES,
    REGISTER_STRIPS = VECTORS / STRIP_VECTORS,
    /* A strip may hang over the lower edge. */
    SHEET_ROWS = BLOCK_SIDE + STRIP_ROWS,
    MOST_SHEETS = 32,
    MOST_BLOCKS = 16
};

/* One plane of a block, at an even and an odd number of generations from the start. */
typedef struct sheet {
    _Alignas(vector) uint64_t rows[2][SHEET_ROWS];
} sheet;

typedef struct strip {
    uint64_t *rows;  /* in the block's first sheet, at an even generation */
    vector *changes; /* the block's */
    size_t top;
} strip;

typedef struct workbench {
    circuit_register registers[MOST_REGISTERS];
    sheet sheets[MOST_SHEETS]; /* block after block */
    /* By a block's first sheet. A bit y in any lane: row y differs from two generations ago. */
    vector changes[MOST_SHEETS];
    strip strips[(MOST_BLOCKS + 1) * BLOCK_SIDE / STRIP_ROWS];
} workbench;

/* One generation. */
typedef struct stride {
    size_t planes, state_planes;
    const hl_circuit *circuit;
    size_t from;     /* which half of each sheet */
    uint64_t needed; /* the rows, and likewise the columns, that will reach the centre */
} stride;

/* Bit y + l in each lane l that is not empty. */
KERNEL_INLINE vector occupied(vector rows, size_t y) {
    vector bits;
    UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
        bits[lane] = UINT64_C(1) << (y + lane) % BLOCK_SIDE;
    }
    return bits & ~(vector)(rows == 0);
}

/* As if all had been empty before. A plane that is no state's never changes. */
KERNEL_INLINE vector load_sheet(const hl_block *block, size_t plane, bool is_state, sheet *cells) {
    vector changes = {0};
    UNROLLED for (size_t y = 0; y < SHEET_ROWS; y += LANES) {
        const uint32_t *const *const pair = block->leaves + (y < LEAF_SIDE ? NORTHWEST : SOUTHWEST);
        const size_t word = plane * LEAF_SIDE + y % LEAF_SIDE;
        vector rows = {0};
        if (y < BLOCK_SIDE)
            rows = widen(pair[0] + word) | widen(pair[1] + word) << LEAF_SIDE;
        store_rows(cells->rows[0] + y, rows);
        store_rows(cells->rows[1] + y, is_state ? (vector){0} : rows);
        changes |= occupied(rows, y);
    }
    return is_state ? changes : (vector){0};
}

KERNEL_INLINE size_t list_strips(workbench *bench, size_t sheets, stride step, bool is_first) {
    size_t count = 0;
    for (size_t first = 0; first < sheets; first += step.planes) {
        uint64_t due = 0;
        UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
            due |= bench->changes[first][lane];
        }
        /* The start did not follow from the emptiness before it, so its rows are due twice. */
        if (!is_first)
            bench->changes[first] = (vector){0};
        for (due = (due | due << 1 | due >> 1) & step.needed; due;) {
            const uint32_t top = (uint32_t)__builtin_ctzll(due);
            bench->strips[count++] =
                (strip){bench->sheets[first].rows[0] + top, &bench->changes[first], top};
            due &= UINT64_MAX << STRIP_ROWS << top;
        }
    }
    return count;
}

KERNEL_INLINE void step_strips(circuit_register *registers, const strip *strips, size_t count,
                               stride step) {
    for (size_t plane = 0; plane < step.planes; plane++) {
        circuit_register *const inputs = &registers[hl_input_register(plane, ROW_NORTH)];
        for (size_t index = 0; index < count; index++) {
            const uint64_t *const own = strips[index].rows + (2 * plane + step.from) * SHEET_ROWS;
            UNROLLED for (size_t part = 0; part < STRIP_VECTORS; part++) {
                UNROLLED for (size_t row = 0; row < INPUT_ROWS; row++) {
                    inputs[row].rows[index * STRIP_VECTORS + part] =
                        load_rows(own - ROW_OWN + row + part * LANES);
                }
            }
        }
    }
    run_circuit(step.circuit, registers, count * STRIP_VECTORS);
    for (size_t plane = 0; plane < step.state_planes; plane++) {
        const vector *const results = registers[step.circuit->results[plane]].rows;
        for (size_t index = 0; index < count; index++) {
            const strip place = strips[index];
            uint64_t *const own = place.rows + (2 * plane + !step.from) * SHEET_ROWS;
            vector changes = {0};
            UNROLLED for (size_t part = 0; part < STRIP_VECTORS; part++) {
                const vector result = results[index * STRIP_VECTORS + part];
                changes |=
                    occupied((load_rows(own + part * LANES) ^ result) & step.needed, part * LANES);
                store_rows(own + part * LANES, result);
            }
            *place.changes |= changes << place.top;
        }
    }
}

KERNEL_INLINE void step_sheets(workbench *bench, size_t sheets, stride step, bool is_first) {
    enum { FEW_STRIPS = REGISTER_STRIPS / 2 };
    const size_t count = list_strips(bench, sheets, step, is_first);
    /* Stepping the last strip again does no harm. */
    for (size_t spare = 0; count && spare + 1 < FEW_STRIPS; spare++)
        bench->strips[count + spare] = bench->strips[count - 1];
    size_t done = 0;
    for (; done + FEW_STRIPS < count; done += REGISTER_STRIPS)
        step_strips(bench->registers, bench->strips + done, REGISTER_STRIPS, step);
    if (done < count)
        step_strips(bench->registers, bench->strips + done, FEW_STRIPS, step);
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
        bench.changes[first] = (vector){0};
        for (size_t plane = 0; plane < step.planes; plane++)
            bench.changes[first] |= load_sheet(&blocks[block], plane, plane < step.state_planes,
                                               &bench.sheets[first + plane]);
    }
    for (uint32_t generation = 0; generation < span.generations; generation++) {
        const uint32_t edge = CENTRE_TOP + 1 - (span.generations - generation);
        step.circuit = &program->circuits[(generation + span.from_odd) % 2];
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
