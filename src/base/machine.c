#include "base/machine.h"

#include "base/context.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { PATH_SIZE = 4096 };

/* An absent file, like the word "max", means no limit. A second number divides the first. */
static uint64_t read_limit(const char *path) {
    FILE *const file = fopen(path, "re");
    if (!file)
        return UINT64_MAX;
    char text[64] = "";
    char *rest = text;
    const uint64_t limit = fgets(text, sizeof text, file) ? strtoull(text, &rest, 10) : 0;
    const uint64_t divisor = strtoull(rest, NULL, 10);
    fclose(file);
    return limit ? (limit - 1) / MAXIMUM(divisor, 1U) + 1 : UINT64_MAX;
}

static uint64_t least_up_to_root(const char *mount, const char *hierarchy, char *group,
                                 const char *file) {
    uint64_t least = UINT64_MAX;
    for (;;) {
        char path[2 * PATH_SIZE];
        snprintf(path, sizeof path, "%s%s%s/%s", mount, hierarchy, group, file);
        const uint64_t limit = read_limit(path);
        least = MINIMUM(least, limit);
        char *const slash = strrchr(group, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

static uint64_t cgroup_limit(const char *membership, const char *mount, bool of_memory) {
    FILE *const file = fopen(membership, "re");
    if (!file)
        return UINT64_MAX;
    uint64_t least = UINT64_MAX;
    char line[PATH_SIZE];
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        char *const version_1 = strstr(line, ":memory:");
        uint64_t limit = UINT64_MAX;
        if (strncmp(line, "0::", 3) == 0)
            limit = least_up_to_root(mount, "", line + 3, of_memory ? "memory.max" : "cpu.max");
        else if (version_1 && of_memory)
            limit = least_up_to_root(mount, "/memory", version_1 + strlen(":memory:"),
                                     "memory.limit_in_bytes");
        least = MINIMUM(least, limit);
    }
    fclose(file);
    return least;
}

uint64_t hl_cgroup_memory(const char *membership, const char *mount) {
    return cgroup_limit(membership, mount, true);
}

uint64_t hl_machine_memory(void) {
    uint64_t least = hl_cgroup_memory("/proc/self/cgroup", "/sys/fs/cgroup");
    const int64_t pages = sysconf(_SC_PHYS_PAGES);
    if (pages > 0) {
        const uint64_t physical = (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE);
        least = MINIMUM(least, physical);
    }
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        least = MINIMUM(least, limit.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        least = MINIMUM(least, limit.rlim_cur);
    return least;
}

uint32_t hl_machine_cores(void) {
    int64_t cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    const uint64_t quota = cgroup_limit("/proc/self/cgroup", "/sys/fs/cgroup", false);
    return cores < 1 ? 1 : (uint32_t)MINIMUM((uint64_t)cores, quota);
}

double hl_seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

uint64_t hl_random_word(void) {
    uint64_t word = 0;
    if (getentropy(&word, sizeof word) != 0)
        word = (uint64_t)(hl_seconds_now() * 1e9) * UINT64_C(0x9e3779b97f4a7c15);
    return word;
}
