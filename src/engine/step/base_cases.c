/* The two ways in which the recursion ends. */
#include "engine/geometry/fine.h"
#include "engine/step/stepper.h"

static uint32_t block_generations(const hl_jump *jump, hl_pace pace) {
    const uint32_t low_bits = pace == AT_REST || !jump->generations
                                  ? 0
                                  : (uint32_t)mpz_get_ui(jump->generations) % BLOCK_GENERATIONS;
    if (pace != FULL_SPEED)
        return low_bits;
    return jump->short_level == BLOCK_LEVEL ? BLOCK_GENERATIONS / 2 + low_bits : BLOCK_GENERATIONS;
}

static void solve_blocks(hl_stepper *stepper, hl_frame *current) {
    const hl_engine *const engine = stepper->request->engine;
    const hl_jump *const jump = &stepper->request->jump;
    hl_store *const store = stepper->store;
    const hl_span span = {block_generations(jump, current->pace), jump->from_odd, NULL,
                          stepper->member};
    hl_block blocks[LEAF_BATCH];
    for (size_t member = 0; member < current->width; member++) {
        hl_block_words(store, hl_subject(stepper, current, member), blocks[member].leaves);
        for (uint32_t part = 0; part < 4; part++) {
            __builtin_prefetch(blocks[member].leaves[part]);
            __builtin_prefetch(blocks[member].leaves[part] + LEAF_SIDE / 2);
        }
    }
    engine->settings->kernel->advance_many(&engine->program, blocks, current->width, span,
                                           stepper->leaves);
    hl_store_intern_many(store, stepper->reservation, stepper->leaves, current->width,
                         stepper->joined);
    stepper->effort += current->width * hl_block_effort(&engine->program);
    hl_stepper_record(stepper, current);
}

const hl_recursion hl_block_recursion = {BLOCK_LEVEL, LEAF_BATCH, solve_blocks, NULL};

static void solve_patches(hl_stepper *stepper, hl_frame *current) {
    const hl_cell_rule *const rule = &stepper->request->engine->program.cell_rule;
    const uint32_t generations =
        current->pace == FULL_SPEED ? PATCH_GENERATIONS : current->pace == REMAINDER;
    for (size_t member = 0; member < current->width; member++)
        stepper->quads[member] = hl_patch_future(stepper->store, rule,
                                                 hl_subject(stepper, current, member), generations);
    hl_store_join_many(stepper->store, stepper->reservation, stepper->quads, current->width,
                       stepper->joined);
    hl_stepper_record(stepper, current);
}

const hl_recursion hl_fine_recursion = {PATCH_LEVEL, BATCH, solve_patches, hl_tree_convert};
