#include "api/handles.h"
#include "base/machine.h"
#include "base/team.h"
#include "engine/advance/chooser.h"
#include "engine/universe/leftovers.h"

#include <stdlib.h>
#include <sys/random.h>

const char *hashlife_version(void) {
    return PACKAGE_VERSION;
}

size_t hashlife_default_memory_limit(void) {
    const uint64_t half = hl_machine_memory() / 2;
    return (size_t)MINIMUM(half, SIZE_MAX / 4);
}

hashlife_universe *hashlife_universe_new(void) {
    hl_hash_keys keys;
    hashlife_universe *const universe =
        getentropy(&keys, sizeof keys) ? NULL : malloc(sizeof *universe);
    if (universe)
        *universe = (hashlife_universe){
            .engines = {.context = {.budget = {.memory_limit = hashlife_default_memory_limit(),
                                               .threads = 1},
                                    .hash_keys = {keys.north | 1, keys.south | 1}},
                        .settings = {.kernel = hl_kernel_at(0)}}};
    return universe;
}

void hashlife_universe_free(hashlife_universe *universe) {
    if (!universe)
        return;
    hl_free_growths(universe);
    hl_attach(&universe->engines.context, &universe->survey, (hl_attachment){0});
    while (universe->patterns)
        hashlife_pattern_free(universe->patterns);
    hl_engines_release(&universe->engines, NULL);
    hl_rule_finder_clear(&universe->engines.context, &universe->engines.finder);
    hl_team_dismiss(&universe->engines.context);
    hl_free(&universe->engines.context, universe->checked_number);
    hl_summary_clear(&universe->engines.context, &universe->enclosure);
    hl_summary_clear(&universe->engines.context, &universe->solid_enclosure);
    hl_summary_clear(&universe->engines.context, &universe->viewed);
    free(universe);
}

const char *hashlife_message(const hashlife_universe *universe) {
    return universe->engines.context.call.message;
}

hashlife_status hashlife_set_memory_limit(hashlife_universe *universe, size_t bytes) {
    hl_context *const context = hl_enter(universe);
    if (context->budget.memory_used > bytes)
        hl_engines_release(&universe->engines, NULL);
    if (context->budget.memory_used > bytes)
        hl_fail_memory_limit(context);
    else
        context->budget.memory_limit = bytes;
    return context->call.status;
}

void hashlife_tidy(hashlife_universe *universe) {
    hl_engines_tidy(&universe->engines);
}

const char *hashlife_kernel_name(size_t index) {
    const hl_kernel *const kernel = hl_kernel_at(index);
    return kernel ? kernel->name : NULL;
}

hashlife_status hashlife_set_kernel(hashlife_universe *universe, const char *name) {
    hl_context *const context = hl_enter(universe);
    const hl_kernel *kernel = NULL;
    for (size_t index = 0; (kernel = hl_kernel_at(index)) && strcmp(kernel->name, name) != 0;)
        index++;
    if (!kernel) {
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT, "no kernel '%s' runs on this machine",
                          name);
        return context->call.status;
    }
    universe->engines.settings.kernel = kernel;
    return HASHLIFE_OK;
}

uint32_t hashlife_available_cores(void) {
    return hl_machine_cores();
}

hashlife_status hashlife_set_threads(hashlife_universe *universe, uint32_t count) {
    hl_context *const context = hl_enter(universe);
    if (count == 0) {
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT, "at least one thread is needed");
    } else if (count != context->budget.threads) {
        hl_team_dismiss(context);
        context->budget.threads = count;
    }
    return context->call.status;
}

hashlife_status hashlife_set_algorithm(hashlife_universe *universe, const char *name) {
    hl_context *const context = hl_enter(universe);
    size_t index = 0;
    while (hl_algorithm_at(index) && !hl_same_words(name, hl_algorithm_at(index)->name))
        index++;
    if (hl_algorithm_at(index) || hl_same_words(name, "auto"))
        universe->engines.settings.algorithm = hl_algorithm_at(index);
    else
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT,
                          "'%s' is not auto, hashlife, tiles, streamlife, periodic or fine", name);
    return context->call.status;
}

const hashlife_statistics *hashlife_get_statistics(hashlife_universe *universe) {
    hashlife_statistics *const statistics = &universe->engines.context.progress.statistics;
    statistics->nodes = statistics->leaves = 0;
    for (const hl_engine *engine = universe->engines.first; engine; engine = engine->next) {
        statistics->nodes += engine->store.nodes.count - 1;
        statistics->leaves += engine->store.leaves.count - 1;
    }
    for (const hl_space *space = universe->engines.spaces; space; space = space->next) {
        statistics->nodes += space->nodes.count - 1;
        statistics->leaves += space->bricks.count - 1;
    }
    statistics->memory_used = universe->engines.context.budget.memory_used;
    statistics->threads = MAXIMUM(statistics->threads, 1U);
    statistics->kernel = universe->engines.settings.kernel->name;
    return statistics;
}

void hashlife_reset_statistics(hashlife_universe *universe) {
    universe->engines.context.progress.statistics = (hashlife_statistics){0};
}

void hashlife_on_progress(hashlife_universe *universe, hashlife_progress_callback callback,
                          void *data) {
    universe->engines.context.progress.on_progress = callback;
    universe->engines.context.progress.progress_data = data;
}

void hashlife_on_warning(hashlife_universe *universe, hashlife_warning_callback callback,
                         void *data) {
    universe->engines.context.call.on_warning = callback;
    universe->engines.context.call.warning_data = data;
}

static hashlife_status check_with(bool (*parse)(hl_context *context, const char *text, mpz_t value),
                                  hashlife_universe *universe, const char *number,
                                  const char **decimal) {
    hl_context *const context = hl_enter(universe);
    mpz_t value;
    mpz_init(value);
    char *const text =
        parse(context, number, value) && decimal ? hl_number_text(context, value) : NULL;
    mpz_clear(value);
    if (text) {
        hl_free(context, universe->checked_number);
        *decimal = universe->checked_number = text;
    }
    return context->call.status;
}

hashlife_status hashlife_check_number(hashlife_universe *universe, const char *number,
                                      const char **decimal) {
    return check_with(hl_number_parse, universe, number, decimal);
}

hashlife_status hashlife_check_coordinate(hashlife_universe *universe, const char *number,
                                          const char **decimal) {
    return check_with(hl_number_parse_signed, universe, number, decimal);
}

int hashlife_compare_numbers(const char *first, const char *second) {
    if (*first == '-' && *second == '-')
        return hashlife_compare_numbers(second + 1, first + 1);
    if (*first == '-' || *second == '-')
        return *first == '-' ? -1 : 1;
    const size_t lengths[] = {strlen(first), strlen(second)};
    return lengths[0] == lengths[1] ? strcmp(first, second) : lengths[0] < lengths[1] ? -1 : 1;
}
