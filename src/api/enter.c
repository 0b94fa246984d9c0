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
    hl_engines_favour(&pattern->universe->engines, pattern->snapshot.engine);
    return hl_enter(pattern->universe);
}
