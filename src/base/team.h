/* A universe's threads. They start when first gathered, and sleep between jobs.
 *
 * The calling thread is member 0. Only it may touch the context: jobs neither allocate nor fail. */
#ifndef HASHLIFE_BASE_TEAM_H
#define HASHLIFE_BASE_TEAM_H

#include "base/context.h"

/* A set of members is one word. */
enum { MOST_MEMBERS = 64 };

typedef struct hl_member {
    hl_team *team; /* NULL if it works alone */
    uint32_t index, count;
} hl_member;

typedef void (*hl_job)(void *data, hl_member member);

/* Starts the threads that the context allows and the system grants. Returns the team's size. */
uint32_t hl_team_gather(hl_context *context);

/* Gathers the team if there are at least `least` items to share. Returns how many should work. */
uint32_t hl_team_size_for(hl_context *context, uint64_t items, uint64_t least);

/* Runs the job on `count` members, at most as many as were gathered, and waits for all. */
void hl_team_run(const hl_context *context, uint32_t count, hl_job job, void *data);

void hl_team_dismiss(hl_context *context);

/* Waiting, within a job. Each member has a bell. It notes the rings so far, checks what it waits
 * for, and only then waits for another ring; so none is lost. */
uint32_t hl_team_rings(hl_member self);
void hl_team_wait(hl_member self, uint32_t rings);
void hl_team_ring(hl_member self, uint32_t other);

/* Keeps later loads after earlier stores. ThreadSanitizer has no fences, so it gets a locked
 * instruction. */
static inline void hl_full_fence(void) {
#ifndef __SANITIZE_THREAD__
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#else
    uint32_t word = 0;
    __atomic_fetch_add(&word, 1, __ATOMIC_SEQ_CST);
#endif
}

/* A member's even share of the numbers from `begin` up to `end`. */
typedef struct hl_range {
    size_t begin, end;
} hl_range;

static inline hl_range hl_share_of(hl_member member, size_t begin, size_t end) {
    const uint64_t length = end - begin;
    return (hl_range){begin + (size_t)(length * member.index / member.count),
                      begin + (size_t)(length * (member.index + 1) / member.count)};
}

#endif
