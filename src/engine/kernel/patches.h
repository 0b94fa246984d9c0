/* Advancing blocks under a rule that is too large for a circuit: a small Hashlife below the leaf.
 *
 * A *patch* is 8x8 cells, and remembers its centre two generations on. Four patches remember their
 * central patch, up to four generations on. Both memos may forget, so equal patches usually have
 * equal names but need not. When the patches run out, all is forgotten. */
#ifndef HASHLIFE_ENGINE_KERNEL_PATCHES_H
#define HASHLIFE_ENGINE_KERNEL_PATCHES_H

#include "engine/kernel/cell_rule.h"
#include "engine/kernel/leaf.h"

/* One thread's memos. */
typedef struct hl_patches hl_patches;

/* Takes a small share of the memory limit. NULL on failure. */
hl_patches *hl_patches_new(hl_context *context, const hl_cell_rule *rule);

/* Accepts NULL. */
void hl_patches_free(hl_context *context, hl_patches *memo);

void hl_advance_by_patches(hl_patches *memo, const uint32_t *const block[4], hl_span span,
                           uint32_t *centre);

#endif
