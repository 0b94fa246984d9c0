/* The base case of Hashlife: advancing a block of four leaves. */
#ifndef HASHLIFE_KERNEL_KERNEL_H
#define HASHLIFE_KERNEL_KERNEL_H

#include "kernel/circuit.h"
#include "rule/rule.h"

enum {
    BLOCK_LEVEL = LEAF_LEVEL + 1,
    BLOCK_SIDE = 1 << BLOCK_LEVEL,
    /* How long the centre of a block is independent of everything outside the block. */
    BLOCK_GENERATIONS = BLOCK_SIDE / 4,
    GLIDER_PERIOD = 4
};

/* A rule in the form that the kernels run. */
typedef struct hl_program {
    uint32_t state_planes;
    uint32_t planes;        /* on a bounded plane one more, outside of which every cell dies */
    bool is_life;           /* then it has a kernel of its own, and no circuits */
    hl_circuit circuits[2]; /* for leaving an even and an odd generation */
} hl_program;

void hl_program_compile(const hl_rule *rule, hl_program *program);

/* Roughly how many nodes can be solved in the time that the kernel takes for a block. */
static inline uint32_t hl_block_effort(const hl_program *program) {
    return program->is_life ? 3 : 16 * program->planes;
}

typedef struct hl_block {
    const uint32_t *leaves[4];
} hl_block;

typedef struct hl_span {
    uint32_t generations; /* at most BLOCK_GENERATIONS */
    bool from_odd;
    uint32_t *populations; /* if not NULL, gets the centre's before each generation */
} hl_span;

/* One build of the kernel, for one instruction set. */
typedef struct hl_kernel {
    const char *name;
    /* Writes the block's central leaf as it is after the span. */
    void (*advance)(const hl_program *program, const uint32_t *const block[4], hl_span span,
                    uint32_t *centre);
    /* The same for several, whose leaves it writes end to end. It counts no populations. */
    void (*advance_many)(const hl_program *program, const hl_block *blocks, size_t count,
                         hl_span span, uint32_t *centres);
    /* Advances blocks of Life at full speed, and writes each one's central leaf as two: the second
     * has the cells that seem to belong to northward gliders, and the first all others. */
    void (*advance_and_sort)(const hl_block *blocks, size_t count, uint32_t *leaves);
    /* Steps Life in place. Cells within `generations` of the edge come out wrong. */
    void (*step_life_rows)(uint64_t rows[BLOCK_SIDE], uint32_t generations);
} hl_kernel;

/* The kernels that this machine can run, fastest first; NULL past the last. */
const hl_kernel *hl_kernel_at(size_t index);

extern const hl_kernel hl_kernel_plain;
extern const hl_kernel hl_kernel_avx2;
extern const hl_kernel hl_kernel_avx512;

#endif
