/* Where a path leads. */
#ifndef HASHLIFE_BASE_PATH_H
#define HASHLIFE_BASE_PATH_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

typedef struct hl_place_on_disk {
    char path[PATH_MAX]; /* with the links at its end followed, even to a file that is absent */
    int name;            /* where its last part starts */
    int descriptor;      /* that of this process which a path such as /dev/stdout names; else -1 */
} hl_place_on_disk;

/* Returns 0 or an errno value. */
int hl_follow_path(const char *path, hl_place_on_disk *place);

/* The path of `prefix`, `name` and `suffix` in the place's folder. Returns 0 or an errno value. */
int hl_path_beside(const hl_place_on_disk *place, const char *prefix, const char *name,
                   const char *suffix, char path[PATH_MAX]);

static inline bool hl_same_inode(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

/* Whether both lead to one regular file, which need not exist yet. */
bool hl_same_file(const char *first, const char *second);

#endif
