/* How far the work has come, and the polls that report it and may stop it. */
#ifndef HASHLIFE_BASE_PROGRESS_H
#define HASHLIFE_BASE_PROGRESS_H

#include "base/call.h"

enum { ACTIVITY_SIZE = 96 };

typedef struct hl_progress {
    char activity[ACTIVITY_SIZE];
    /* The callback gets fraction_start + fraction_share * fraction, or else the least, which
     * keeps it from going back while work is done again or tried in another way. */
    double fraction, fraction_start, fraction_share, least_fraction;
    /* Work goes by nodes solved or visited. It steers strategies, since unlike time it repeats. */
    uint64_t work;
    uint64_t partial_work; /* the part of it on nodes that went at less than full speed */
    uint64_t work_limit;   /* 0 for none */
    /* Asked at each poll, unless NULL. Returning false cancels; whoever set it knows why. */
    bool (*may_go_on)(void *data);
    void *may_go_on_data;
    /* What engine/advance takes for seconds, so that it can be made up. NULL for real ones. */
    double (*clock)(const hl_context *context);
    uint64_t trials; /* of one algorithm against another */
    hashlife_statistics statistics;
    hashlife_progress_callback on_progress;
    void *progress_data;
} hl_progress;

static inline double hl_whole_fraction(const hl_progress *progress) {
    const double own = progress->fraction_start + progress->fraction_share * progress->fraction;
    return progress->least_fraction > 0 ? MAXIMUM(own, progress->least_fraction) : own;
}

/* Tells progress reports what a search is doing. */
void hl_set_activity(hl_context *context, const char *format, ...) PRINTF_LIKE(2);

/* Reports progress. Fails if the caller has cancelled, or the work has passed its limit. */
bool hl_poll(hl_context *context);

/* Fails with "NAME: " and the system's words for an errno value. A wait that a signal has
 * interrupted polls first. */
bool hl_fail_system(hl_context *context, hashlife_status status, const char *name, int error);

/* Limits the work of an attempt. The second takes what the first returned, and clears the failure
 * if it was that limit's or a lack of memory. Attempts may nest. */
uint64_t hl_attempt_begin(hl_context *context, uint64_t work);
void hl_attempt_end(hl_context *context, uint64_t outer_limit);

#endif
