#include "api/handles.h"
#include "base/machine.h"
#include "base/team.h"

#include <stdlib.h>

const char *hashlife_version(void) {
    return PACKAGE_VERSION;
}

size_t hashlife_default_memory_limit(void) {
    const uint64_t half = hl_machine_memory() / 2;
    return (size_t)MINIMUM(half, SIZE_MAX / 4);
}

hashlife_universe *hashlife_universe_new(void) {
    hashlife_universe *const universe = malloc(sizeof *universe);
    if (universe)
        *universe = (hashlife_universe){
            .engines = {.context = {.memory_limit = hashlife_default_memory_limit(),
                                    .hash_keys = {hl_random_word() | 1, hl_random_word() | 1},
                                    .threads = 1},
                        .kernel = hl_kernel_at(0)}};
    return universe;
}

void hashlife_universe_free(hashlife_universe *universe) {
    if (!universe)
        return;
    hl_free_growths(universe);
    while (universe->patterns)
        hashlife_pattern_free(universe->patterns);
    hl_engines_release(&universe->engines, NULL);
    hl_team_dismiss(&universe->engines.context);
    hl_free(&universe->engines.context, universe->checked_number);
    free(universe);
}

hl_context *hl_enter(hashlife_universe *universe) {
    hl_context *const context = &universe->engines.context;
    hl_clear_failure(context);
    context->is_cancelled = false;
    context->activity[0] = '\0';
    context->fraction = -1;
    context->fraction_start = 0;
    context->fraction_share = 1;
    return context;
}

const char *hashlife_message(const hashlife_universe *universe) {
    return universe->engines.context.message;
}

hashlife_status hashlife_set_memory_limit(hashlife_universe *universe, size_t bytes) {
    hl_context *const context = hl_enter(universe);
    if (context->memory_used > bytes)
        hl_engines_release(&universe->engines, NULL);
    if (context->memory_used > bytes)
        hl_fail_memory_limit(context);
    else
        context->memory_limit = bytes;
    return context->status;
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
        return context->status;
    }
    universe->engines.kernel = kernel;
    for (hl_engine *engine = universe->engines.first; engine; engine = engine->next)
        engine->kernel = kernel;
    return HASHLIFE_OK;
}

uint32_t hashlife_available_cores(void) {
    return hl_machine_cores();
}

hashlife_status hashlife_set_threads(hashlife_universe *universe, uint32_t count) {
    hl_context *const context = hl_enter(universe);
    if (count == 0) {
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT, "at least one thread is needed");
    } else if (count != context->threads) {
        hl_team_dismiss(context);
        context->threads = count;
    }
    return context->status;
}

hashlife_status hashlife_set_algorithm(hashlife_universe *universe, const char *name) {
    static const char *const names[] = {[ALGORITHM_AUTO] = "auto",
                                        [ALGORITHM_HASHLIFE] = "hashlife",
                                        [ALGORITHM_TILES] = "tiles",
                                        [ALGORITHM_STREAMS] = "streamlife"};
    hl_context *const context = hl_enter(universe);
    for (size_t index = 0; index < LENGTH_OF(names); index++) {
        if (hl_same_words(name, names[index])) {
            universe->engines.algorithm = (hl_algorithm)index;
            return HASHLIFE_OK;
        }
    }
    hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT,
                      "'%s' is not auto, hashlife, tiles or streamlife", name);
    return context->status;
}

const hashlife_statistics *hashlife_get_statistics(hashlife_universe *universe) {
    hashlife_statistics *const tally = &universe->engines.context.tally;
    tally->nodes = tally->leaves = 0;
    for (const hl_engine *engine = universe->engines.first; engine; engine = engine->next) {
        tally->nodes += engine->store.nodes.count - 1;
        tally->leaves += engine->store.leaves.count - 1;
    }
    tally->memory_used = universe->engines.context.memory_used;
    tally->threads = MAXIMUM(tally->threads, 1U);
    tally->kernel = universe->engines.kernel->name;
    return tally;
}

void hashlife_reset_statistics(hashlife_universe *universe) {
    universe->engines.context.tally = (hashlife_statistics){0};
}

void hashlife_on_progress(hashlife_universe *universe, hashlife_progress_callback callback,
                          void *data) {
    universe->engines.context.on_progress = callback;
    universe->engines.context.progress_data = data;
}

void hashlife_on_warning(hashlife_universe *universe, hashlife_warning_callback callback,
                         void *data) {
    universe->engines.context.on_warning = callback;
    universe->engines.context.warning_data = data;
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
    return context->status;
}

hashlife_status hashlife_check_number(hashlife_universe *universe, const char *number,
                                      const char **decimal) {
    return check_with(hl_number_parse, universe, number, decimal);
}

hashlife_status hashlife_check_coordinate(hashlife_universe *universe, const char *number,
                                          const char **decimal) {
    return check_with(hl_number_parse_signed, universe, number, decimal);
}

hashlife_status hashlife_check_rule(hashlife_universe *universe, const char *rule) {
    hl_context *const context = hl_enter(universe);
    hl_rule parsed;
    hl_rule_parse(context, rule, &parsed);
    return context->status;
}
