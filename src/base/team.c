#include "base/team.h"

#include "base/memory.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    /* Some hundred microseconds: what it costs to sleep and be woken in a virtual machine. */
    SPINS = 6000,
    /* The kernel for circuits takes 140 KiB, and thread-local storage comes out of it too. */
    STACK_SIZE = 1024 * 1024,
    /* What a thread makes resident. */
    THREAD_CHARGE = 64 * 1024,
    /* Each member needs room of its own in the store, so a small limit affords few. */
    LIMIT_PER_MEMBER = 4 * 1024 * 1024,
    CACHE_LINE = 64
};

typedef struct seat {
    _Atomic uint32_t rings;
    atomic_bool is_asleep, has_job;
    hl_team *team;
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t condition;
    char padding[CACHE_LINE];
} seat;

struct hl_team {
    uint32_t size;
    pid_t process; /* a child of fork() inherits no threads */
    hl_job job;    /* NULL to end the threads */
    void *data;
    uint32_t working;
    _Atomic uint32_t unfinished;
    seat seats[];
};

static inline void relax(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

uint32_t hl_team_rings(hl_member self) {
    return self.team->seats[self.index].rings;
}

void hl_team_wait(hl_member self, uint32_t rings) {
    seat *const own = &self.team->seats[self.index];
    for (uint32_t spin = 0; spin < SPINS; spin++, relax())
        if (own->rings != rings)
            return;
    pthread_mutex_lock(&own->mutex);
    own->is_asleep = true;
    while (own->rings == rings)
        pthread_cond_wait(&own->condition, &own->mutex);
    own->is_asleep = false;
    pthread_mutex_unlock(&own->mutex);
}

void hl_team_ring(hl_member self, uint32_t other) {
    seat *const target = &self.team->seats[other];
    target->rings++;
    if (target->is_asleep) {
        pthread_mutex_lock(&target->mutex);
        pthread_mutex_unlock(&target->mutex);
        pthread_cond_signal(&target->condition);
    }
}

static void *serve(void *data) {
    seat *const own = data;
    hl_team *const team = own->team;
    hl_member self = {team, (uint32_t)(own - team->seats), 0};
    for (;;) {
        const uint32_t rings = hl_team_rings(self);
        if (!atomic_exchange(&own->has_job, false)) {
            hl_team_wait(self, rings);
            continue;
        }
        if (!team->job)
            return NULL;
        self.count = team->working;
        team->job(team->data, self);
        if (--team->unfinished == 0)
            hl_team_ring(self, 0);
    }
}

static void announce(hl_team *team, uint32_t count, hl_job job, void *data) {
    team->job = job;
    team->data = data;
    team->working = count;
    team->unfinished = count - 1;
    for (uint32_t index = 1; index < count; index++) {
        team->seats[index].has_job = true;
        hl_team_ring((hl_member){team, 0, count}, index);
    }
}

void hl_team_run(const hl_context *context, uint32_t count, hl_job job, void *data) {
    const hl_member self = {count > 1 ? context->budget.team : NULL, 0, count};
    if (self.team)
        announce(self.team, count, job, data);
    job(data, self);
    while (self.team) {
        const uint32_t rings = hl_team_rings(self);
        if (self.team->unfinished == 0)
            break;
        hl_team_wait(self, rings);
    }
}

/* The threads inherit a mask that leaves every signal to the caller's. */
static void start_threads(hl_team *team, uint32_t wanted) {
    pthread_attr_t attributes;
    sigset_t all;
    sigset_t before;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (; team->size < wanted; team->size++) {
        seat *const next = &team->seats[team->size];
        *next = (seat){.team = team,
                       .mutex = PTHREAD_MUTEX_INITIALIZER,
                       .condition = PTHREAD_COND_INITIALIZER};
        if (team->size && pthread_create(&next->thread, &attributes, serve, next) != 0)
            break;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

uint32_t hl_team_gather(hl_context *context) {
    const size_t affordable =
        MINIMUM(context->budget.memory_limit / LIMIT_PER_MEMBER, MOST_MEMBERS);
    const uint32_t wanted = (uint32_t)MINIMUM(context->budget.threads, affordable);
    if (wanted < 2 || hl_failed(context))
        return 1;
    if (context->budget.team && context->budget.team->process != getpid())
        hl_team_dismiss(context);
    if (!context->budget.team) {
        if (hl_memory_left(context) / 2 < (size_t)wanted * THREAD_CHARGE)
            return 1;
        context->budget.team = hl_allocate(context, 1, sizeof(hl_team) + wanted * sizeof(seat));
        hl_clear_failure(context);
        if (!context->budget.team)
            return 1;
        context->budget.team->process = getpid();
        start_threads(context->budget.team, wanted);
        context->budget.memory_used += (size_t)context->budget.team->size * THREAD_CHARGE;
    }
    const uint32_t size = MINIMUM(context->budget.team->size, wanted);
    context->progress.statistics.threads = MAXIMUM(context->progress.statistics.threads, size);
    return size;
}

uint32_t hl_team_size_for(hl_context *context, uint64_t items, uint64_t least) {
    return items >= least || context->is_eager ? hl_team_gather(context) : 1;
}

void hl_team_dismiss(hl_context *context) {
    hl_team *const team = context->budget.team;
    if (!team)
        return;
    if (team->process == getpid()) {
        announce(team, team->size, NULL, NULL);
        for (uint32_t index = 1; index < team->size; index++)
            pthread_join(team->seats[index].thread, NULL);
    }
    context->budget.memory_used -= (size_t)team->size * THREAD_CHARGE;
    hl_free(context, team);
    context->budget.team = NULL;
}
