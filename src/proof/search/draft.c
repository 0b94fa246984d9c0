#include "proof/search/draft.h"

void hl_draft_line(hl_draft *draft, const char *format, ...) {
    va_list values;
    va_start(values, format);
    hl_spell_line_of(draft->store->context, &draft->lines, format, values);
    va_end(values);
}

/* Takes a level and four parts. */
static uint32_t write_square(hl_draft *draft, const uint32_t words[5]) {
    hl_context *const context = draft->store->context;
    const size_t before = draft->written.ends.count;
    uint32_t index = 0;
    if (!(words[1] | words[2] | words[3] | words[4]) ||
        !hl_lists_add(context, &draft->written, words, 5, &index))
        return 0;
    if (index == before)
        hl_spell_line(context, &draft->squares, "%u %u %u %u %u", words[0], words[1], words[2],
                      words[3], words[4]);
    return index + 1;
}

static uint32_t number_cells(hl_draft *draft, const uint32_t *leaf, uint32_t x, uint32_t y,
                             uint32_t level) {
    if (level == 0)
        return hl_leaf_state(leaf, draft->store->planes, x, y);
    const uint32_t half = 1U << (level - 1);
    uint32_t words[5] = {level};
    for (uint32_t part = 0; part < 4; part++)
        words[1 + part] =
            number_cells(draft, leaf, x + part % 2 * half, y + part / 2 * half, level - 1);
    return write_square(draft, words);
}

uint32_t hl_draft_square(hl_draft *draft, hl_tree square) {
    hl_context *const context = draft->store->context;
    uint32_t index = 0;
    if (square.root == EMPTY || hl_failed(context) ||
        !hl_lists_add(context, &draft->names, &square.root, 1, &index))
        return 0;
    if (index < draft->numbers.count)
        return draft->numbers.items[index];
    if (!ARRAY_PUSH(context, &draft->numbers, 0))
        return 0;
    uint32_t words[5] = {square.level};
    for (uint32_t part = 0; square.level > LEAF_LEVEL && part < 4; part++)
        words[1 + part] = hl_draft_square(
            draft, (hl_tree){hl_children(draft->store, square.root).part[part], square.level - 1});
    const uint32_t number =
        square.level > LEAF_LEVEL
            ? write_square(draft, words)
            : number_cells(draft, hl_leaf_words(draft->store, square.root), 0, 0, LEAF_LEVEL);
    return draft->numbers.items[index] = number;
}

void hl_draft_finish(hl_draft *draft) {
    hl_context *const context = draft->store->context;
    hl_lists_free(context, &draft->written);
    hl_lists_free(context, &draft->names);
    ARRAY_FREE(context, &draft->numbers);
}

void hl_draft_clear(hl_draft *draft) {
    hl_draft_finish(draft);
    ARRAY_FREE(draft->store->context, &draft->squares);
    ARRAY_FREE(draft->store->context, &draft->lines);
}
