#include "base/context.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

void hl_record_failure(hl_context *context, hashlife_status status, const char *format, ...) {
    if (hl_failed(context))
        return;
    context->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->message, sizeof context->message, format, arguments);
    va_end(arguments);
    hl_disarm_string(context->message);
}

void hl_clear_failure(hl_context *context) {
    context->is_out_of_work = false;
    context->status = HASHLIFE_OK;
    context->message[0] = '\0';
}

void hl_prefix_failure(hl_context *context, const char *format, ...) {
    char prefix[MESSAGE_SIZE];
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    memcpy(cause, context->message, sizeof cause);
    const hashlife_status status = context->status;
    hl_clear_failure(context);
    hl_record_failure(context, status, "%s: %s", prefix, cause);
}

bool hl_fail_system(hl_context *context, hashlife_status status, const char *name, int error) {
    if (error == EINTR && !hl_poll(context))
        return false;
    return hl_fail(context, error == ENOMEM ? HASHLIFE_ERROR_MEMORY : status, "%s: %s", name,
                   strerror(error));
}

void hl_warn(const hl_context *context, const char *format, ...) {
    if (!context->on_warning)
        return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hl_disarm_string(message);
    context->on_warning(message, context->warning_data);
}

void hl_set_activity(hl_context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->activity, sizeof context->activity, format, arguments);
    va_end(arguments);
}

bool hl_poll(hl_context *context) {
    const hashlife_progress progress = {context->fraction_start +
                                            context->fraction_share * context->fraction,
                                        context->memory_used, context->activity};
    context->is_cancelled =
        context->is_cancelled ||
        (context->on_progress && !context->on_progress(&progress, context->progress_data));
    if (context->is_cancelled)
        return hl_fail(context, HASHLIFE_CANCELLED, "cancelled");
    if (context->may_go_on && !context->may_go_on(context->may_go_on_data))
        return hl_fail(context, HASHLIFE_CANCELLED, "interrupted");
    if (!context->work_limit || context->work <= context->work_limit)
        return true;
    context->is_out_of_work |= !hl_failed(context);
    return hl_fail(context, HASHLIFE_CANCELLED, "out of work");
}

uint64_t hl_attempt_begin(hl_context *context, uint64_t work) {
    const uint64_t outer_limit = context->work_limit;
    const uint64_t limit = context->work + work + 1;
    context->work_limit = outer_limit ? MINIMUM(outer_limit, limit) : limit;
    return outer_limit;
}

void hl_attempt_end(hl_context *context, uint64_t outer_limit) {
    context->work_limit = outer_limit;
    if (context->status == HASHLIFE_ERROR_MEMORY ||
        (context->is_out_of_work && (!outer_limit || context->work <= outer_limit)))
        hl_clear_failure(context);
}
