/* What the machine allows this process. */
#ifndef HASHLIFE_BASE_MACHINE_H
#define HASHLIFE_BASE_MACHINE_H

#include <stdint.h>

/* The least of physical memory, the cgroups' limits and the resource limits, in bytes. */
uint64_t hl_machine_memory(void);

/* The least memory limit of the cgroups listed in the file `membership` and of their ancestors,
 * with the hierarchies mounted under `mount`. UINT64_MAX if there is none. */
uint64_t hl_cgroup_memory(const char *membership, const char *mount);

#endif
