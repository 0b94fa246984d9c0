#include "base/machine.h"

#include "base/context.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { PATH_SIZE = 4096 };

/* The file's first two numbers. An absent file, -1 and the word "max" all give 0. */
static void read_numbers(const char *folder, const char *name, uint64_t numbers[2]) {
    char path[3 * PATH_SIZE];
    char text[64] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *const file = fopen(path, "re");
    char *rest = text;
    numbers[0] = file && fgets(text, sizeof text, file) && hl_is_digit(*text)
                     ? strtoull(text, &rest, 10)
                     : 0;
    numbers[1] = rest == text ? 0 : strtoull(rest, NULL, 10);
    if (file)
        fclose(file);
}

/* A limit in one file. A second number, there or in the file `period`, divides it. */
typedef struct cgroup_setting {
    const char *controller; /* in version 1; "" in version 2 */
    const char *file, *period;
} cgroup_setting;

static uint64_t read_limit(const char *folder, const cgroup_setting *setting) {
    uint64_t numbers[3];
    read_numbers(folder, setting->file, numbers);
    if (setting->period)
        read_numbers(folder, setting->period, numbers + 1);
    return numbers[0] ? (numbers[0] - 1) / MAXIMUM(numbers[1], 1U) + 1 : UINT64_MAX;
}

/* The line is "ID:CONTROLLER,CONTROLLER:GROUP". The limits of a group's ancestors hold too. */
static uint64_t least_up_to_root(const char *mount, const char *line,
                                 const cgroup_setting *setting) {
    const char *const controllers = strchr(line, ':');
    const char *const group = controllers ? strchr(controllers + 1, ':') : NULL;
    if (!group)
        return UINT64_MAX;
    char list[PATH_SIZE + 2];
    char wanted[32];
    snprintf(list, sizeof list, ",%.*s,", (int)(group - controllers - 1), controllers + 1);
    snprintf(wanted, sizeof wanted, ",%s,", setting->controller);
    if (!strstr(list, wanted))
        return UINT64_MAX;
    char folder[2 * PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/%s%s", mount, setting->controller, group + 1);
    char *const root = folder + strlen(mount) + 1;
    uint64_t least = UINT64_MAX;
    for (char *end = root + strlen(root); end; end = strrchr(root, '/')) {
        *end = '\0';
        const uint64_t limit = read_limit(folder, setting);
        least = MINIMUM(least, limit);
    }
    return least;
}

static uint64_t cgroup_limit(const char *membership, const char *mount,
                             const cgroup_setting *settings, size_t count) {
    FILE *const file = fopen(membership, "re");
    if (!file)
        return UINT64_MAX;
    uint64_t least = UINT64_MAX;
    char line[PATH_SIZE];
    while (!feof(file) && !ferror(file) && fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        for (size_t index = 0; index < count; index++) {
            const uint64_t limit = least_up_to_root(mount, line, &settings[index]);
            least = MINIMUM(least, limit);
        }
    }
    fclose(file);
    return least;
}

uint64_t hl_cgroup_memory(const char *membership, const char *mount) {
    static const cgroup_setting settings[] = {{"", "memory.max", NULL},
                                              {"", "memory.high", NULL},
                                              {"memory", "memory.limit_in_bytes", NULL}};
    return cgroup_limit(membership, mount, settings, LENGTH_OF(settings));
}

uint64_t hl_cgroup_cores(const char *membership, const char *mount) {
    static const cgroup_setting settings[] = {{"", "cpu.max", NULL},
                                              {"cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"}};
    return cgroup_limit(membership, mount, settings, LENGTH_OF(settings));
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
    const uint64_t quota = hl_cgroup_cores("/proc/self/cgroup", "/sys/fs/cgroup");
    return cores < 1 ? 1 : (uint32_t)MINIMUM((uint64_t)cores, quota);
}

double hl_seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

size_t hl_resident_bytes(pid_t process) {
    enum { ASSUMED_RESIDENT = 8 * 1024 * 1024 };
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/statm", (int)process);
    FILE *const file = fopen(path, "re");
    char line[128] = "";
    if (!file)
        return ASSUMED_RESIDENT;
    const char *const second = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    fclose(file);
    return second ? strtoul(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : ASSUMED_RESIDENT;
}
