#include "engine/count/summary.h"

#include "engine/geometry/measure.h"
#include "engine/store/collect.h"
#include "engine3d/collect.h"

/* Fills `text` unless an earlier attempt did. */
static bool keep_number(hl_context *context, char **text, const mpz_t number) {
    if (!*text)
        *text = hl_number_text(context, number);
    return *text != NULL;
}

bool hl_summary_set_bounds(hl_context *context, hl_box *box, hl_summary *summary) {
    char **const texts = summary->bounds_texts;
    bool ok = true;
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_ptr size = BOX_HIGH(box, axis);
        mpz_sub(size, size, BOX_LOW(box, axis));
        mpz_add_ui(size, size, 1);
        ok = ok && keep_number(context, &texts[axis], BOX_LOW(box, axis)) &&
             keep_number(context, &texts[2 + axis], size);
    }
    summary->bounds = (hashlife_rectangle){texts[0], texts[1], texts[2], texts[3]};
    return ok;
}

static bool keep_bounds(hl_store *store, const hl_outline *outline, hl_summary *summary) {
    hl_box box;
    hl_box_init(&box);
    const bool ok = hl_measure_bounds(store, outline, &box) &&
                    hl_summary_set_bounds(store->context, &box, summary);
    hl_box_clear(&box);
    return ok;
}

static bool keep_count(hl_engine *engine, const hl_outline *outline, uint32_t state, char **text) {
    hl_store *const store = &engine->store;
    mpz_t count;
    mpz_init(count);
    const bool ok = hl_measure_sum(store, outline, state ? hl_count_cells : hl_count_population,
                                   state ? state : engine->program.counted_planes, count) &&
                    keep_number(store->context, text, count);
    mpz_clear(count);
    return ok;
}

static bool keep_states(hl_engine *engine, const hl_outline *outline, hl_summary *summary) {
    if (!summary->states)
        summary->states = hl_allocate(engine->store.context, engine->rule.states, sizeof(char *));
    if (!summary->states)
        return false;
    summary->state_count = engine->rule.states;
    for (uint32_t state = 1; state < summary->state_count; state++)
        if (!keep_count(engine, outline, state, &summary->states[state]))
            return false;
    return true;
}

static bool add_missing(hl_engine *engine, hl_tree tree, uint32_t missing, hl_summary *summary) {
    hl_store *const store = &engine->store;
    hl_outline outline;
    const bool ok = hl_outline_tree(store, tree, &outline) &&
                    (!(missing & SUMMARY_POPULATION) ||
                     keep_count(engine, &outline, 0, &summary->population)) &&
                    (!(missing & SUMMARY_BOUNDS) || tree.root == EMPTY ||
                     keep_bounds(store, &outline, summary)) &&
                    (!(missing & SUMMARY_STATES) || keep_states(engine, &outline, summary));
    hl_outline_free(store->context, &outline);
    summary->known |= ok ? missing : 0;
    return ok;
}

bool hl_summarize(hl_engine *engine, const hl_tree *tree, uint32_t wanted, hl_summary *summary) {
    const uint32_t missing = wanted & ~summary->known;
    return !missing || WITH_RECOVERY(&engine->store, add_missing(engine, *tree, missing, summary));
}

bool hl_summary_set_cuboid(hl_context *context, const hl_measures *measures, hl_summary *summary) {
    char **const texts = summary->bounds_texts;
    bool ok = true;
    for (size_t axis = 0; axis < 3; axis++)
        ok = ok && keep_number(context, &texts[axis], measures->low[axis]) &&
             keep_number(context, &texts[3 + axis], measures->size[axis]);
    summary->bounds = (hashlife_rectangle){texts[0], texts[1], texts[3], texts[4]};
    summary->cuboid = (hashlife_cuboid){texts[0], texts[1], texts[2], texts[3], texts[4], texts[5]};
    return ok;
}

bool hl_summarize_solid(const hl_solid *solid, hl_summary *summary) {
    if (summary->known)
        return true;
    hl_context *const context = solid->space->context;
    hl_measures measures;
    hl_measures_init(&measures);
    const bool ok =
        hl_measure_solid(solid, &measures) &&
        WITH_SPACE_RECOVERY(
            solid->space, keep_number(context, &summary->population, measures.population) &&
                              (!solid->root || hl_summary_set_cuboid(context, &measures, summary)));
    hl_measures_clear(&measures);
    summary->known = ok ? SUMMARY_POPULATION | SUMMARY_BOUNDS : 0;
    return ok;
}

void hl_summary_clear(hl_context *context, hl_summary *summary) {
    hl_free(context, summary->population);
    for (size_t index = 0; index < LENGTH_OF(summary->bounds_texts); index++)
        hl_free(context, summary->bounds_texts[index]);
    for (uint32_t state = 1; state < summary->state_count; state++)
        hl_free(context, summary->states[state]);
    hl_free(context, summary->states);
    *summary = (hl_summary){0};
}

static bool count_cells(hl_engine *engine, hl_tree tree, mpz_t population) {
    hl_store *const store = &engine->store;
    hl_outline outline;
    const bool ok = hl_outline_tree(store, tree, &outline) &&
                    hl_measure_sum(store, &outline, hl_count_population,
                                   engine->program.counted_planes, population);
    hl_outline_free(store->context, &outline);
    return ok;
}

bool hl_population_of(hl_engine *engine, const hl_tree *tree, mpz_t population) {
    return WITH_RECOVERY(&engine->store, count_cells(engine, *tree, population));
}
