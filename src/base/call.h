/* The outcome of the running call: its first failure, and its warnings.
 *
 * Internal functions that can fail return false after recording why with hl_fail(). */
#ifndef HASHLIFE_BASE_CALL_H
#define HASHLIFE_BASE_CALL_H

#include "base/macros.h"

#include <hashlife.h>

enum { MESSAGE_SIZE = 1024 };

typedef struct hl_context hl_context;

typedef struct hl_call {
    hashlife_status status;
    char message[MESSAGE_SIZE];
    bool is_cancelled;   /* by the progress callback. It lasts until the next call. */
    bool is_out_of_work; /* an attempt's limit (progress.h) is the cause of the failure */
    hashlife_warning_callback on_warning;
    void *warning_data;
} hl_call;

/* Only the first failure is kept: later ones are its consequences. */
void hl_record_failure(hl_context *context, hashlife_status status, const char *format, ...)
    PRINTF_LIKE(3);

/* Records a failure and yields false, in a way that compilers and analysers can see. */
#define hl_fail(...) (hl_record_failure(__VA_ARGS__), hl_false())

static inline bool hl_false(void) {
    return false;
}

void hl_clear_failure(hl_context *context);

/* Puts "PREFIX: " before the recorded message. */
void hl_prefix_failure(hl_context *context, const char *format, ...) PRINTF_LIKE(2);

void hl_warn(const hl_context *context, const char *format, ...) PRINTF_LIKE(2);

/* Clears the failure if it is a lack of memory, and tells whether it was. */
bool hl_forgive_memory_failure(hl_context *context);

#endif
