/* The start of every public call. */
#include "api/handles.h"

hl_context *hl_enter(hashlife_universe *universe) {
    hl_context *const context = &universe->engines.context;
    hl_clear_failure(context);
    context->call.is_cancelled = false;
    context->progress.activity[0] = '\0';
    context->progress.fraction = -1;
    context->progress.fraction_start = 0;
    context->progress.fraction_share = 1;
    return context;
}

hl_context *hl_enter_pattern(hashlife_pattern *pattern) {
    const hl_snapshot *const own = &pattern->snapshot;
    hl_engines_favour(&pattern->universe->engines,
                      hl_is_solid(own) ? (void *)own->solid.space : own->engine);
    return hl_enter(pattern->universe);
}

uint32_t hashlife_dimensions(const hashlife_pattern *pattern) {
    return hl_is_solid(&pattern->snapshot) ? 3 : 2;
}

bool hl_require_dimensions(const hashlife_pattern *pattern, uint32_t dimensions, const char *job) {
    return hashlife_dimensions(pattern) == dimensions ||
           hl_fail(&pattern->universe->engines.context, HASHLIFE_ERROR_RANGE,
                   dimensions == 2
                       ? "%s is only for the plane, and this pattern has three dimensions"
                       : "%s is only for three dimensions, and this pattern has two",
                   job);
}

hashlife_status hl_take_limit(hl_context *context) {
    const hashlife_status status = context->call.status;
    if (status != HASHLIFE_CANCELLED && status != HASHLIFE_ERROR_MEMORY)
        return HASHLIFE_OK;
    hl_clear_failure(context);
    return status;
}
