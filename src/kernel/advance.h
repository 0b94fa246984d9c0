/* The whole kernel. Each instruction set's file defines LANES and includes this once. */
#ifndef HASHLIFE_KERNEL_ADVANCE_H
#define HASHLIFE_KERNEL_ADVANCE_H

#include "kernel/interpret.h"
#include "kernel/life.h"
#include "kernel/rows.h"

static void advance(const hl_program *program, const uint32_t *const block[4], hl_span span,
                    uint32_t *centre) {
    if (program->is_life)
        advance_life(block, span, centre);
    else
        advance_by_circuit(program, block, span, centre);
}

#endif
