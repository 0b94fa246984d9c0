/* One writer at a time for a file. Saving replaces the file, so the lock is a hidden one beside it.
 * The system releases it when its holder dies, so one that is left behind does no harm. */
#ifndef HASHLIFE_BASE_LOCK_H
#define HASHLIFE_BASE_LOCK_H

#include "base/path.h"

typedef struct hl_lock {
    int beside; /* the descriptor of the hidden file; -1 if nothing is held */
    int linked; /* that of the file itself, if it has other names; else -1 */
    char path[PATH_MAX];
} hl_lock;

/* Returns 0, EWOULDBLOCK if another has it, or another errno value. To be released either way. */
int hl_lock_take(hl_lock *lock, const char *path);
void hl_lock_release(hl_lock *lock);

#endif
