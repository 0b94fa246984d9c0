/* What every layer shares during one call: the memory budget, the first failure, the callbacks.
 *
 * Internal functions that can fail return false after recording why with hl_fail(). */
#ifndef HASHLIFE_BASE_CONTEXT_H
#define HASHLIFE_BASE_CONTEXT_H

#include "base/text.h"

#include <hashlife.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))
#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MINIMUM(first, second) ((first) < (second) ? (first) : (second))
#define MAXIMUM(first, second) ((first) > (second) ? (first) : (second))

enum { MESSAGE_SIZE = 1024, ACTIVITY_SIZE = 96 };

typedef struct hl_team hl_team;

/* Keys that an input's author cannot know, so that no input makes a hash table slow. */
typedef struct hl_hash_keys {
    uint64_t north, south; /* odd */
} hl_hash_keys;

typedef struct hl_context {
    size_t memory_limit;
    size_t memory_used;
    hashlife_status status;
    char message[MESSAGE_SIZE];
    bool is_cancelled; /* by the progress callback. It lasts until the next call. */
    char activity[ACTIVITY_SIZE];
    /* The progress callback gets fraction_start + fraction_share * fraction. */
    double fraction, fraction_start, fraction_share;
    /* Work goes by nodes solved or visited. It steers strategies, since unlike time it repeats. */
    uint64_t work;
    uint64_t partial_work; /* the part of it on nodes that went at less than full speed */
    uint64_t work_limit;   /* 0 for none */
    bool is_out_of_work;   /* that limit is the cause of the failure */
    /* Asked at each poll, unless NULL. Returning false cancels; whoever set it knows why. */
    bool (*may_go_on)(void *data);
    void *may_go_on_data;
    hashlife_statistics tally;
    hl_hash_keys hash_keys;
    uint32_t threads; /* the most that may be used */
    hl_team *team;    /* NULL until gathered */
    bool is_eager;    /* to share and switch for any amount of work, so that small tests do */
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

/* Tells progress reports what a search is doing. */
void hl_set_activity(hl_context *context, const char *format, ...) PRINTF_LIKE(2);

/* Reports progress. Fails if the caller has cancelled, or the work has passed its limit. */
bool hl_poll(hl_context *context);

/* A power of two. */
enum { POLL_WORK = 1 << 14 };

/* Counts work, and polls now and then. */
static inline bool hl_add_work(hl_context *context, uint64_t amount) {
    const uint64_t before = context->work;
    context->work += amount;
    return (before ^ context->work) < POLL_WORK || hl_poll(context);
}

/* Limits the work of an attempt. The second takes what the first returned, and clears the failure
 * if it was that limit's or a lack of memory. Attempts may nest. */
uint64_t hl_attempt_begin(hl_context *context, uint64_t work);
void hl_attempt_end(hl_context *context, uint64_t outer_limit);

#endif
