#include "proof/search/tile_rule.h"

#include "engine/geometry/tree.h"
#include "engine/step/step.h"
#include "engine/store/collect.h"
#include "engine/store/held.h"

enum { MOST_CELLS = 1 << 22 };

void hl_tile_rule_clear(hl_tile_rule *rule) {
    hl_context *const context = rule->engine->store.context;
    hl_lists_free(context, &rule->tiles);
    hl_lists_free(context, &rule->blocks);
    ARRAY_FREE(context, &rule->results);
    ARRAY_FREE(context, &rule->cells);
    ARRAY_FREE(context, &rule->words);
}

bool hl_tile_of_tree(hl_tile_rule *rule, const hl_tree *tree, int32_t x, int32_t y,
                     uint32_t *tile) {
    hl_context *const context = rule->engine->store.context;
    bool fits = false;
    rule->cells.count = rule->words.count = 0;
    if (!hl_list_cells(&rule->engine->store, tree, MOST_CELLS, &rule->cells, &fits) ||
        !((fits && rule->tiles.words.count < INT32_MAX) || hl_fail_memory_limit(context)) ||
        !ARRAY_RESERVE(context, &rule->words, 2 * rule->cells.count))
        return false;
    for (size_t index = 0; index < rule->cells.count; index++) {
        const hl_cell cell = rule->cells.items[index];
        if (cell.x >= x && cell.x < x + rule->side && cell.y >= y && cell.y < y + rule->side) {
            rule->words.items[rule->words.count++] =
                (uint32_t)((cell.y - y) * rule->side + cell.x - x);
            rule->words.items[rule->words.count++] = cell.state;
        }
    }
    uint32_t number = UINT32_MAX;
    const bool ok = !rule->words.count || hl_lists_add(context, &rule->tiles, rule->words.items,
                                                       rule->words.count, &number);
    *tile = number + 1;
    return ok && hl_add_work(context, rule->cells.count / 4);
}

static bool add_cells(hl_tile_rule *rule, uint32_t tile, int32_t x, int32_t y) {
    if (!tile)
        return true;
    const uint32_t *const end = rule->tiles.words.items + rule->tiles.ends.items[tile - 1];
    for (const uint32_t *word = hl_list_at(&rule->tiles, tile - 1); word < end; word += 2) {
        const hl_cell cell = {x + (int32_t)word[0] % rule->side, y + (int32_t)word[0] / rule->side,
                              word[1]};
        if (!ARRAY_PUSH(rule->engine->store.context, &rule->cells, cell))
            return false;
    }
    return true;
}

static bool run_block(hl_tile_rule *rule, const uint32_t block[4], uint32_t *result) {
    hl_store *const store = &rule->engine->store;
    const int32_t half = rule->side / 2;
    hl_held whole;
    mpz_t span;
    hl_hold(store, &whole, EMPTY_TREE);
    mpz_init_set_si(span, half);
    rule->cells.count = 0;
    bool ok = true;
    for (uint32_t corner = 0; ok && corner < 4; corner++)
        ok = add_cells(rule, block[corner], corner % 2 ? half : -half, corner / 2 ? half : -half);
    ok = ok && hl_tree_of_cells(store, rule->cells.items, rule->cells.count, &whole.tree) &&
         hl_step(rule->engine, &whole.tree, (hl_jump){.generations = span}) &&
         hl_tile_of_tree(rule, &whole.tree, 0, 0, result);
    mpz_clear(span);
    hl_release(store, &whole);
    return ok;
}

bool hl_tile_result(hl_tile_rule *rule, const uint32_t block[4], uint32_t *result) {
    hl_context *const context = rule->engine->store.context;
    uint32_t number = 0;
    if (!hl_lists_add(context, &rule->blocks, block, 4, &number) ||
        (number == rule->results.count &&
         !(run_block(rule, block, result) && ARRAY_PUSH(context, &rule->results, *result))))
        return false;
    *result = rule->results.items[number];
    return true;
}

bool hl_square_of_tile(hl_tile_rule *rule, uint32_t tile, hl_tree *square) {
    hl_store *const store = &rule->engine->store;
    uint32_t level = BLOCK_LEVEL;
    while (rule->side > 1 << (level - 1))
        level++;
    rule->cells.count = 0;
    if (!add_cells(rule, tile, 0, ROOT_CENTRE_Y) ||
        !hl_tree_of_cells(store, rule->cells.items, rule->cells.count, square) ||
        !WITH_RECOVERY(store, hl_tree_expand(store, square, level)))
        return false;
    *square = (hl_tree){hl_children(store, square->root).part[SOUTHEAST], square->level - 1};
    return true;
}
