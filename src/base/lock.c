#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* On a file system without locks, going on is better than refusing every run. */
static int open_locked(const char *path, int flags, int *descriptor) {
    *descriptor = open(path, flags | O_CLOEXEC, 0666);
    if (*descriptor < 0)
        return errno;
    if (flock(*descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return 0;
    close(*descriptor);
    *descriptor = -1;
    return EWOULDBLOCK;
}

/* The last holder may have removed the file between our opening and our locking it. */
static bool is_current(const hl_lock *lock) {
    struct stat held;
    struct stat named;
    return fstat(lock->beside, &held) != 0 ||
           (stat(lock->path, &named) == 0 && hl_same_inode(&held, &named));
}

int hl_lock_take(hl_lock *lock, const char *path) {
    hl_place_on_disk place;
    char name[NAME_MAX - 16];
    lock->beside = lock->linked = -1;
    int error = hl_follow_path(path, &place);
    snprintf(name, sizeof name, "%.*s", (int)sizeof name - 1, place.path + place.name);
    error = error ? error : hl_path_beside(&place, ".", name, ".lock", lock->path);
    while (!error) {
        error = open_locked(lock->path, O_RDWR | O_CREAT | O_NOFOLLOW, &lock->beside);
        if (error == EACCES && access(lock->path, R_OK) == 0) /* another user's */
            error = open_locked(lock->path, O_RDONLY | O_NOFOLLOW, &lock->beside);
        if (error || is_current(lock))
            break;
        close(lock->beside);
    }
    struct stat file;
    if (!error && stat(path, &file) == 0 && file.st_nlink > 1 && S_ISREG(file.st_mode))
        error = open_locked(path, O_RDWR, &lock->linked);
    return error;
}

void hl_lock_release(hl_lock *lock) {
    if (lock->linked >= 0)
        close(lock->linked);
    if (lock->beside >= 0) {
        unlink(lock->path);
        close(lock->beside);
    }
    lock->beside = lock->linked = -1;
}
