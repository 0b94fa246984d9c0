#include "engine/kernel/cell_rule.h"

typedef struct layout {
    hl_context *context;
    const hl_diagram *diagram;
    hl_cell_rule *cell_rule;
    uint32_t (*places)[CELL_COUNT]; /* by branch and input; plus one, or 0 */
} layout;

static bool lay_out(const layout *work, hl_branch branch, uint32_t input, uint32_t *place) {
    hl_words *const steps = &work->cell_rule->steps;
    const uint32_t states = work->diagram->states;
    *place = input == CELL_COUNT ? branch : work->places[branch][input] - 1;
    if (*place != UINT32_MAX)
        return true;
    if (!ARRAY_RESERVE(work->context, steps, states))
        return false;
    *place = (uint32_t)steps->count;
    steps->count += states;
    work->places[branch][input] = *place + 1;
    const uint32_t later =
        input == CELL_CENTRE && !work->cell_rule->has_corners ? CELL_NORTH : input + 1;
    for (uint32_t state = 0; state < states; state++) {
        uint32_t next = 0;
        if (!lay_out(work, hl_follow(work->diagram, branch, input, state), later, &next))
            return false;
        steps->items[*place + state] = next;
    }
    return true;
}

bool hl_cell_rule_lay_out(hl_context *context, const hl_diagram *diagram, hl_cell_rule *cell_rule) {
    const layout work = {
        context, diagram, cell_rule,
        hl_allocate(context, FIRST_CHOICE + hl_choice_count(diagram), sizeof *work.places)};
    cell_rule->has_corners =
        hl_diagram_inputs(diagram) & ((1U << CELL_NORTH) - (1U << CELL_NORTHWEST));
    const bool ok = work.places && lay_out(&work, diagram->root, CELL_CENTRE, &cell_rule->start);
    hl_free(context, work.places);
    return ok;
}
