/* What every layer shares during one call: the memory budget, the first failure, the callbacks.
 *
 * Internal functions that can fail return false after recording why with hl_fail(). */
#ifndef HASHLIFE_BASE_CONTEXT_H
#define HASHLIFE_BASE_CONTEXT_H

#include <hashlife.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))
#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MINIMUM(first, second) ((first) < (second) ? (first) : (second))
#define MAXIMUM(first, second) ((first) > (second) ? (first) : (second))

enum { MESSAGE_SIZE = 1024 };

typedef struct hl_context {
    size_t memory_limit;
    size_t memory_used;
    hashlife_status status;
    char message[MESSAGE_SIZE];
    /* The progress callback gets fraction_start + fraction_share * fraction. */
    double fraction, fraction_start, fraction_share;
    /* Work goes by nodes solved or visited. It steers strategies, since unlike time it repeats. */
    uint64_t work;
    uint64_t work_limit; /* 0 for none; hl_poll() clears it when it cancels for this reason */
    hashlife_progress_callback on_progress;
    void *progress_data;
    hashlife_warning_callback on_warning;
    void *warning_data;
} hl_context;

/* Only the first failure is kept: later ones are its consequences. */
void hl_record_failure(hl_context *context, hashlife_status status, const char *format, ...)
    PRINTF_LIKE(3);

/* Records a failure and yields false, in a way that compilers and analysers can see. */
#define hl_fail(...) (hl_record_failure(__VA_ARGS__), hl_false())

static inline bool hl_false(void) {
    return false;
}

static inline bool hl_failed(const hl_context *context) {
    return context->status != HASHLIFE_OK;
}

void hl_clear_failure(hl_context *context);

/* Puts "PREFIX: " before the recorded message. */
void hl_prefix_failure(hl_context *context, const char *format, ...) PRINTF_LIKE(2);

/* Fails with "NAME: " and the system's words for an errno value. */
bool hl_fail_system(hl_context *context, hashlife_status status, const char *name, int error);

void hl_warn(const hl_context *context, const char *format, ...) PRINTF_LIKE(2);

/* Reports progress. Fails if the caller has cancelled, or the work has passed its limit. */
bool hl_poll(hl_context *context);

#endif
