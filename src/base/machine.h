/* What the machine allows this process. */
#ifndef HASHLIFE_BASE_MACHINE_H
#define HASHLIFE_BASE_MACHINE_H

#include <stdint.h>
#include <sys/types.h>

/* The least of physical memory, the cgroups' limits and the resource limits, in bytes. */
uint64_t hl_machine_memory(void);

/* The least memory limit of the cgroups listed in the file `membership` and of their ancestors,
 * with the hierarchies mounted under `mount`. UINT64_MAX if there is none. */
uint64_t hl_cgroup_memory(const char *membership, const char *mount);

/* The same for their quotas of processor time, in cores and rounded up. */
uint64_t hl_cgroup_cores(const char *membership, const char *mount);

/* The least of the cores in the affinity mask and the cgroup's quota, rounded up. */
uint32_t hl_machine_cores(void);

/* Where the system does not tell, a guess for a small process. */
size_t hl_resident_bytes(pid_t process);

/* Seconds on a clock that never steps. */
double hl_seconds_now(void);

#endif
