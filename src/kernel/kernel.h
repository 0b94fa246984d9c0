/* The base case of Hashlife: advancing a block of four leaves. */
#ifndef HASHLIFE_KERNEL_KERNEL_H
#define HASHLIFE_KERNEL_KERNEL_H

#include "kernel/leaf.h"
#include "rule/rule.h"

enum {
    BLOCK_LEVEL = LEAF_LEVEL + 1,
    BLOCK_SIDE = 1 << BLOCK_LEVEL,
    /* How long the centre of a block is independent of everything outside the block. */
    BLOCK_GENERATIONS = BLOCK_SIDE / 4
};

/* A rule in the form that the kernels run. */
typedef struct hl_program {
    uint32_t planes;
} hl_program;

/* One build of the kernel, for one instruction set. */
typedef struct hl_kernel {
    const char *name;
    /* Writes the block's central leaf as it is `generations` later, at most BLOCK_GENERATIONS. */
    void (*advance)(const hl_program *program, const uint32_t *const block[4], uint32_t generations,
                    uint32_t *centre);
} hl_kernel;

/* The kernels that this machine can run, fastest first; NULL past the last. */
const hl_kernel *hl_kernel_at(size_t index);

extern const hl_kernel hl_kernel_plain;
extern const hl_kernel hl_kernel_avx2;
extern const hl_kernel hl_kernel_avx512;

#endif
