/* A circuit as machine code, where the processor and the system allow it. Its values then stay in
 * registers, where an interpreter loads and stores each. */
#ifndef HASHLIFE_KERNEL_NATIVE_H
#define HASHLIFE_KERNEL_NATIVE_H

#include "base/region.h"
#include "kernel/circuit.h"

enum { SCRATCH_SIZE = MOST_REGISTERS * BLOCK_SIDE * 8 };

/* For each of at least one vector of rows, given in plane 0: steps it to `distance` bytes further
 * on, and writes to `differences` the cells that this changed there. */
typedef void (*hl_native_step)(uint64_t *const *rows, uint64_t *const *end, void *differences,
                               void *scratch, ptrdiff_t distance);

/* All zero is none. */
typedef struct hl_native {
    hl_region code;
    hl_native_step steps[2]; /* for vectors of four rows and of eight; each may be NULL */
} hl_native;

/* Fails only for lack of memory. */
bool hl_native_compile(hl_context *context, const hl_circuit *circuit, uint32_t state_planes,
                       uint32_t planes, hl_native *native);
void hl_native_free(hl_context *context, hl_native *native);

#endif
