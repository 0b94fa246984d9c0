#include "base/path.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

int hl_path_beside(const hl_place_on_disk *place, const char *prefix, const char *name,
                   const char *suffix, char path[PATH_MAX]) {
    const int length =
        snprintf(path, PATH_MAX, "%.*s%s%s%s", place->name, place->path, prefix, name, suffix);
    return length < PATH_MAX ? 0 : ENAMETOOLONG;
}

static bool find_folder(const hl_place_on_disk *place, struct stat *folder) {
    char path[PATH_MAX];
    return hl_path_beside(place, ".", "", "", path) == 0 && stat(path, folder) == 0;
}

static bool names_descriptor(const hl_place_on_disk *place) {
    struct stat folder;
    struct stat descriptors;
    return hl_is_digit(place->path[place->name]) && find_folder(place, &folder) &&
           stat("/dev/fd", &descriptors) == 0 && hl_same_inode(&folder, &descriptors);
}

int hl_follow_path(const char *path, hl_place_on_disk *place) {
    *place = (hl_place_on_disk){.descriptor = -1};
    char link[PATH_MAX];
    char next[PATH_MAX];
    for (uint32_t links = 0; links < MOST_LINKS; links++) {
        place->name = *path == '/' ? 0 : place->name;
        if (hl_path_beside(place, "", path, "", next))
            return ENAMETOOLONG;
        const char *const slash = strrchr(memcpy(place->path, next, sizeof next), '/');
        place->name = slash ? (int)(slash + 1 - place->path) : 0;
        if (names_descriptor(place)) {
            place->descriptor = (int)strtol(place->path + place->name, NULL, 10);
            return 0;
        }
        const ssize_t length = readlink(place->path, link, sizeof link - 1);
        if (length < 0)
            return errno == EINVAL || (errno == ENOENT && *path) ? 0 : errno;
        link[length] = '\0';
        path = link;
    }
    return ELOOP;
}

bool hl_same_file(const char *first, const char *second) {
    struct stat one;
    struct stat other;
    if (stat(first, &one) == 0)
        return S_ISREG(one.st_mode) && stat(second, &other) == 0 && hl_same_inode(&one, &other);
    hl_place_on_disk here;
    hl_place_on_disk there;
    return hl_follow_path(first, &here) == 0 && hl_follow_path(second, &there) == 0 &&
           strcmp(here.path + here.name, there.path + there.name) == 0 &&
           find_folder(&here, &one) && find_folder(&there, &other) && hl_same_inode(&one, &other);
}
