#include "base/context.h"

#include <stdarg.h>
#include <string.h>

void hl_record_failure(hl_context *context, hashlife_status status, const char *format, ...) {
    if (hl_failed(context))
        return;
    context->call.status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->call.message, sizeof context->call.message, format, arguments);
    va_end(arguments);
    hl_disarm_string(context->call.message);
}

void hl_clear_failure(hl_context *context) {
    context->call.is_out_of_work = false;
    context->call.status = HASHLIFE_OK;
    context->call.message[0] = '\0';
}

void hl_prefix_failure(hl_context *context, const char *format, ...) {
    char prefix[MESSAGE_SIZE];
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    memcpy(cause, context->call.message, sizeof cause);
    const hashlife_status status = context->call.status;
    hl_clear_failure(context);
    hl_record_failure(context, status, "%s: %s", prefix, cause);
}

void hl_warn(const hl_context *context, const char *format, ...) {
    if (!context->call.on_warning)
        return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hl_disarm_string(message);
    context->call.on_warning(message, context->call.warning_data);
}

bool hl_forgive_memory_failure(hl_context *context) {
    if (context->call.status != HASHLIFE_ERROR_MEMORY)
        return false;
    hl_clear_failure(context);
    return true;
}
