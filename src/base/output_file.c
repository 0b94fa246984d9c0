#include "base/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 1000 };

bool hl_output_file_is_direct(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

/* Unlike mkstemp, this leaves the permissions to the umask. Returns a descriptor or -1. */
static int create_temporary(hl_output_file *file) {
    const char *const slash = strrchr(file->target, '/');
    const int folder_length = slash ? (int)(slash + 1 - file->target) : 0;
    int descriptor = -1;
    for (uint32_t attempt = 0; descriptor < 0 && attempt < NAME_ATTEMPTS; attempt++) {
        if (snprintf(file->temporary, sizeof file->temporary, "%.*s.hashlife-%d-%u.part",
                     folder_length, file->target, (int)getpid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (errno != EEXIST)
            break;
    }
    return descriptor;
}

int hl_output_file_open(hl_output_file *file, const char *path) {
    file->temporary[0] = '\0';
    if (hl_output_file_is_direct(path)) {
        file->stream = fopen(path, "we");
        return file->stream ? 0 : errno;
    }
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 || !realpath(path, file->target) : errno != ENOENT)
        return errno;
    if (exists && S_ISDIR(old.st_mode))
        return EISDIR;
    if (!exists && snprintf(file->target, sizeof file->target, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    const int descriptor = create_temporary(file);
    if (descriptor < 0)
        return errno;
    if (exists)
        fchmod(descriptor, old.st_mode & 0777);
    file->stream = fdopen(descriptor, "w");
    if (file->stream)
        return 0;
    const int error = errno;
    close(descriptor);
    unlink(file->temporary);
    return error;
}

int hl_output_file_check(const char *path) {
    /* Opening a pipe would wait for its reader, and closing it would end the reader's input. */
    if (hl_output_file_is_direct(path))
        return access(path, W_OK) == 0 ? 0 : errno;
    hl_output_file file = {0};
    const int error = hl_output_file_open(&file, path);
    if (file.stream)
        hl_output_file_abandon(&file);
    return error;
}

int hl_output_file_commit(hl_output_file *file) {
    const bool direct = file->temporary[0] == '\0';
    int error = 0;
    if (fflush(file->stream) != 0 || (!direct && fsync(fileno(file->stream)) != 0))
        error = errno;
    if (fclose(file->stream) != 0 && !error)
        error = errno;
    if (direct)
        return error;
    if (!error && rename(file->temporary, file->target) != 0)
        error = errno;
    if (error)
        unlink(file->temporary);
    return error;
}

void hl_output_file_abandon(hl_output_file *file) {
    fclose(file->stream);
    if (file->temporary[0])
        unlink(file->temporary);
}
