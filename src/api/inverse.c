/* Predecessors, and learning rules. */
#include "analysis/predecessors/evidence.h"
#include "analysis/predecessors/predecessor.h"
#include "api/handles.h"

hashlife_status hashlife_find_predecessor(hashlife_pattern *pattern, uint32_t generations,
                                          int32_t margin, bool fewest_cells,
                                          const hashlife_solver *solver,
                                          const hashlife_ancestry **ancestry,
                                          hashlife_pattern **predecessor) {
    hl_context *const context = hl_enter_pattern(pattern);
    const hl_snapshot *const target = &pattern->snapshot;
    hashlife_pattern *earlier =
        hl_require_dimensions(pattern, 2, "predecessor") ? hl_pattern_new(pattern->universe) : NULL;
    if (!earlier)
        return hl_pattern_deliver(context, NULL, predecessor);
    hl_snapshot_attach(&earlier->snapshot, target->engine);
    if (mpz_cmp_ui(target->generation, generations) > 0)
        mpz_sub_ui(earlier->snapshot.generation, target->generation, generations);
    if (hl_find_predecessor(target, generations, margin, fewest_cells, solver, &pattern->ancestry,
                            &earlier->snapshot.tree))
        *ancestry = &pattern->ancestry;
    if (pattern->ancestry.exists != HASHLIFE_YES) {
        hashlife_pattern_free(earlier);
        earlier = NULL;
    }
    return hl_pattern_deliver(context, earlier, predecessor);
}

static bool write_formula(const void *formula, hl_sink *sink) {
    return hl_write_dimacs(formula, sink);
}

hashlife_status hashlife_save_formula(hashlife_pattern *pattern, uint32_t generations,
                                      int32_t margin, const char *path) {
    hl_context *const context = hl_enter_pattern(pattern);
    if (!hl_require_dimensions(pattern, 2, "predecessor"))
        return context->call.status;
    hl_formula formula;
    if (hl_formula_open(&formula, &pattern->snapshot, generations, margin))
        hl_save_text(context, path, write_formula, &formula);
    hl_formula_close(&formula);
    return context->call.status;
}

typedef struct hl_lesson_handle {
    hashlife_lesson shown;
    hl_fit fit;
    const char *undetermined[NEIGHBOURHOODS + 1];
    char neighbourhood[TRANSITION_NAME_SIZE];
    hashlife_witness witnesses[2];
    char *coordinates[2][2];
} hl_lesson_handle;

static void release_lesson(hl_context *context, void *data) {
    hl_lesson_handle *const handle = data;
    for (size_t index = 0; index < 4; index++)
        hl_free(context, handle->coordinates[index / 2][index % 2]);
    hl_free(context, handle);
}

static bool show_lesson(hl_context *context, const hl_evidence *evidence,
                        hl_lesson_handle *handle) {
    const hl_fit *const fit = &handle->fit;
    for (size_t index = 0; index < fit->open_count; index++)
        handle->undetermined[index] = fit->open[index];
    if (fit->family) {
        handle->shown = (hashlife_lesson){
            .rule = fit->rule.name, .family = fit->family, .undetermined = handle->undetermined};
        return true;
    }
    mpz_t place;
    mpz_init(place);
    for (size_t lives = 0; lives < 2; lives++) {
        const hl_sighting *const seen = &evidence->seen[fit->conflict][lives];
        for (size_t axis = 0; axis < 2; axis++) {
            mpz_set_si(place, axis ? seen->y : seen->x);
            mpz_add(place, place, evidence->corner[axis]);
            handle->coordinates[lives][axis] = hl_number_text(context, place);
        }
        handle->witnesses[lives] = (hashlife_witness){seen->example, handle->coordinates[lives][0],
                                                      handle->coordinates[lives][1]};
    }
    mpz_clear(place);
    hl_spell_neighbourhood(fit->conflict, handle->neighbourhood);
    handle->shown = (hashlife_lesson){.neighbourhood = handle->neighbourhood,
                                      .lives = &handle->witnesses[true],
                                      .dies = &handle->witnesses[false]};
    return !hl_failed(context);
}

hashlife_status hashlife_learn(hashlife_pattern *const *patterns, size_t count,
                               const hashlife_lesson **lesson) {
    if (count == 0)
        return HASHLIFE_ERROR_ARGUMENT;
    hashlife_pattern *const first = patterns[0];
    hl_context *const context = hl_enter_pattern(first);
    hl_attach(context, &first->lesson, (hl_attachment){0});
    if (count < 2)
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT,
                          "learning takes at least two generations");
    for (size_t index = 0; index < count; index++)
        if (!hl_check_universe(context, first, patterns[index]) ||
            !hl_require_dimensions(patterns[index], 2, "learn"))
            return context->call.status;
    const hl_snapshot **const examples = hl_allocate(context, count, sizeof *examples);
    hl_evidence *const evidence = hl_allocate(context, 1, sizeof *evidence);
    hl_lesson_handle *const handle = hl_allocate(context, 1, sizeof *handle);
    first->lesson = (hl_attachment){handle, release_lesson};
    if (examples && evidence && handle && !hl_failed(context)) {
        for (size_t index = 0; index < count; index++)
            examples[index] = &patterns[index]->snapshot;
        mpz_inits(evidence->corner[0], evidence->corner[1], NULL);
        if (hl_gather_evidence(examples, count, evidence) &&
            hl_fit_rule(context, evidence, &handle->fit) && show_lesson(context, evidence, handle))
            *lesson = &handle->shown;
        mpz_clears(evidence->corner[0], evidence->corner[1], NULL);
    }
    hl_free(context, evidence);
    hl_free(context, examples);
    return context->call.status;
}
