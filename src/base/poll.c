#include "base/context.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

void hl_set_activity(hl_context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->progress.activity, sizeof context->progress.activity, format, arguments);
    va_end(arguments);
}

bool hl_poll(hl_context *context) {
    const hashlife_progress progress = {hl_whole_fraction(&context->progress),
                                        context->budget.memory_used, context->progress.activity};
    context->call.is_cancelled =
        context->call.is_cancelled ||
        (context->progress.on_progress &&
         !context->progress.on_progress(&progress, context->progress.progress_data));
    if (context->call.is_cancelled)
        return hl_fail(context, HASHLIFE_CANCELLED, "cancelled");
    if (context->progress.may_go_on &&
        !context->progress.may_go_on(context->progress.may_go_on_data))
        return hl_fail(context, HASHLIFE_CANCELLED, "interrupted");
    if (!context->progress.work_limit || context->progress.work <= context->progress.work_limit)
        return true;
    context->call.is_out_of_work |= !hl_failed(context);
    return hl_fail(context, HASHLIFE_CANCELLED, "out of work");
}

uint64_t hl_attempt_begin(hl_context *context, uint64_t work) {
    const uint64_t outer_limit = context->progress.work_limit;
    const uint64_t limit = context->progress.work + work + 1;
    context->progress.work_limit = outer_limit ? MINIMUM(outer_limit, limit) : limit;
    return outer_limit;
}

void hl_attempt_end(hl_context *context, uint64_t outer_limit) {
    context->progress.work_limit = outer_limit;
    if (context->call.status == HASHLIFE_ERROR_MEMORY ||
        (context->call.is_out_of_work && (!outer_limit || context->progress.work <= outer_limit)))
        hl_clear_failure(context);
}

bool hl_fail_system(hl_context *context, hashlife_status status, const char *name, int error) {
    if (error == EINTR && !hl_poll(context))
        return false;
    return hl_fail(context, error == ENOMEM ? HASHLIFE_ERROR_MEMORY : status, "%s: %s", name,
                   strerror(error));
}
