/* A circuit as machine code, where the processor and the system allow it. Its values then stay in
 * registers, where an interpreter loads and stores each. */
#ifndef HASHLIFE_ENGINE_KERNEL_NATIVE_H
#define HASHLIFE_ENGINE_KERNEL_NATIVE_H

#include "base/region.h"
#include "engine/kernel/circuit.h"

enum { SCRATCH_SIZE = MOST_REGISTERS * BLOCK_SIDE * 8 };

/* Steps at least one vector of rows, each given in plane 0, from so many bytes further on to so
 * many. One that *compares* writes to `differences` the cells that this changed there. */
typedef void (*hl_native_step)(uint64_t *const *rows, uint64_t *const *end, void *differences,
                               void *scratch, size_t from, size_t to);

/* All zero is none. */
typedef struct hl_native {
    hl_region code;
    hl_native_step steps[2][2]; /* by whether a vector is eight rows, and it compares; or NULL */
} hl_native;

/* Fails only for lack of memory. */
bool hl_native_compile(hl_context *context, const hl_circuit *circuit, uint32_t state_planes,
                       uint32_t planes, hl_native *native);
void hl_native_free(hl_context *context, hl_native *native);

#endif
