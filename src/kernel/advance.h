/* The whole kernel. Each instruction set's file defines LANES and includes this once. */
#ifndef HASHLIFE_KERNEL_ADVANCE_H
#define HASHLIFE_KERNEL_ADVANCE_H

#include "kernel/life.h"

static void advance(const hl_program *program, const uint32_t *const block[4], uint32_t generations,
                    uint32_t *centre) {
    (void)program;
    advance_life(block, generations, centre);
}

#endif
