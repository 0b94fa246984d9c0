#include "base/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 1000, COPY_CHUNK = 32 * 1024 };

static bool is_special(const struct stat *status) {
    return !S_ISREG(status->st_mode) && !S_ISDIR(status->st_mode);
}

bool hl_output_file_is_direct(const char *path) {
    struct stat status;
    hl_place_on_disk place;
    return (stat(path, &status) == 0 && is_special(&status)) ||
           (hl_follow_path(path, &place) == 0 && place.descriptor >= 0);
}

/* Unlike mkstemp, this leaves the permissions to the umask. Returns a descriptor or -1. */
static int create_temporary(hl_output_file *file, mode_t mode) {
    int descriptor = -1;
    errno = EEXIST;
    for (uint32_t attempt = 0; descriptor < 0 && errno == EEXIST && attempt < NAME_ATTEMPTS;
         attempt++) {
        char name[32];
        snprintf(name, sizeof name, "%d-%u", (int)getpid(), attempt);
        errno = hl_path_beside(&file->target, ".hashlife-", name, ".part", file->temporary);
        if (!errno)
            descriptor = open(file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    }
    return descriptor;
}

/* Gives the new file the old one's owner and permissions. Returns whether it can stand for it. */
static bool imitate(int descriptor, const struct stat *old) {
    struct stat fresh;
    return old->st_nlink == 1 && fstat(descriptor, &fresh) == 0 &&
           ((fresh.st_uid == old->st_uid && fresh.st_gid == old->st_gid) ||
            fchown(descriptor, old->st_uid, old->st_gid) == 0) &&
           fchmod(descriptor, old->st_mode & 0777) == 0;
}

static int adopt(hl_output_file *file, int descriptor) {
    file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    const int error = file->stream ? 0 : errno;
    if (error && descriptor >= 0) {
        close(descriptor);
        unlink(file->temporary);
    }
    return error;
}

int hl_output_file_open(hl_output_file *file, const char *path) {
    *file = (hl_output_file){0};
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    const int error = exists || errno == ENOENT ? hl_follow_path(path, &file->target) : errno;
    if (error)
        return error;
    /* Opening it anew would empty a log that the shell has opened for appending. */
    if (file->target.descriptor >= 0)
        return adopt(file, fcntl(file->target.descriptor, F_DUPFD_CLOEXEC, 0));
    if (exists && is_special(&old))
        return adopt(file, open(path, O_WRONLY | O_CLOEXEC));
    if (exists && (S_ISDIR(old.st_mode) || access(path, W_OK) != 0))
        return S_ISDIR(old.st_mode) ? EISDIR : errno;
    const int descriptor = create_temporary(file, exists ? 0600 : 0666);
    file->must_copy = descriptor >= 0 && exists && !imitate(descriptor, &old);
    return adopt(file, descriptor);
}

int hl_output_file_check(const char *path) {
    struct stat status;
    /* Opening a pipe would wait for its reader, and closing it would end the reader's input. */
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return access(path, W_OK) == 0 ? 0 : errno;
    hl_output_file file;
    const int error = hl_output_file_open(&file, path);
    if (file.stream)
        hl_output_file_abandon(&file);
    return error;
}

static int copy_range(int from, int to, off_t offset, off_t end) {
    char bytes[COPY_CHUNK];
    while (offset < end) {
        const size_t wanted = end - offset < COPY_CHUNK ? (size_t)(end - offset) : COPY_CHUNK;
        const ssize_t size = pread(from, bytes, wanted, offset);
        const ssize_t written = size > 0 ? pwrite(to, bytes, (size_t)size, offset) : size;
        if (written <= 0)
            return written ? errno : EIO;
        offset += written;
    }
    return 0;
}

/* What lies past the old end goes first, so that a full disk finds the old bytes untouched. */
static int copy_in_place(const hl_output_file *file) {
    const int from = fileno(file->stream);
    const int to = open(file->target.path, O_WRONLY | O_CLOEXEC);
    if (to < 0)
        return errno;
    const off_t size = lseek(from, 0, SEEK_END);
    const off_t old_size = lseek(to, 0, SEEK_END);
    const off_t common = size < old_size ? size : old_size;
    int error = common < 0 ? errno : copy_range(from, to, common, size);
    const off_t final_size = error ? old_size : size;
    error = error ? error : copy_range(from, to, 0, common);
    if ((ftruncate(to, final_size) != 0 || fsync(to) != 0) && !error)
        error = errno;
    close(to);
    return error;
}

/* Makes a new name outlast a power cut. Not every file system can, and the file is whole anyway. */
static void sync_folder(const hl_place_on_disk *place) {
    char path[PATH_MAX];
    const int folder = hl_path_beside(place, ".", "", "", path)
                           ? -1
                           : open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static int put_in_place(hl_output_file *file) {
    if (fsync(fileno(file->stream)) != 0)
        return errno;
    if (!file->must_copy && rename(file->temporary, file->target.path) == 0) {
        file->temporary[0] = '\0';
        sync_folder(&file->target);
        return 0;
    }
    /* A sticky folder gives the first, and a file that is mounted on its own the second. */
    return file->must_copy || errno == EPERM || errno == EBUSY ? copy_in_place(file) : errno;
}

int hl_output_file_commit(hl_output_file *file) {
    int error = fflush(file->stream) == 0 ? 0 : errno;
    if (!error && file->temporary[0])
        error = put_in_place(file);
    hl_output_file_abandon(file);
    return error;
}

void hl_output_file_abandon(hl_output_file *file) {
    fclose(file->stream);
    if (file->temporary[0])
        unlink(file->temporary);
}
