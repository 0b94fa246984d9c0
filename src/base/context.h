/* What every layer is handed: the budget, the state of the running call, and its progress. */
#ifndef HASHLIFE_BASE_CONTEXT_H
#define HASHLIFE_BASE_CONTEXT_H

#include "base/budget.h"
#include "base/call.h"
#include "base/check.h"
#include "base/progress.h"
#include "base/text.h"

/* Keys that an input's author cannot know, so that no input makes a hash table slow. */
typedef struct hl_hash_keys {
    uint64_t north, south; /* odd */
} hl_hash_keys;

struct hl_context {
    hl_budget budget;
    hl_call call;
    hl_progress progress;
    hl_hash_keys hash_keys;
    bool is_eager; /* to share and switch for any amount of work, so that small tests do */
};

static inline bool hl_failed(const hl_context *context) {
    return context->call.status != HASHLIFE_OK;
}

/* A power of two. */
enum { POLL_WORK = 1 << 14 };

/* Counts work, and polls now and then. */
static inline bool hl_add_work(hl_context *context, uint64_t amount) {
    const uint64_t before = context->progress.work;
    context->progress.work += amount;
    return (before ^ context->progress.work) < POLL_WORK || hl_poll(context);
}

#endif
