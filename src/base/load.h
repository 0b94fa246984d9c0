/* Shared libraries that are loaded on first use. Linked the usual way, they and the many behind
 * them would take longer to start than most runs take in all. */
#ifndef HASHLIFE_BASE_LOAD_H
#define HASHLIFE_BASE_LOAD_H

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

#ifdef __APPLE__
#define LIBRARY_FILE(name, version) "lib" name "." version ".dylib"
#else
#define LIBRARY_FILE(name, version) "lib" name ".so." version
#endif

/* `function` points to a pointer to a function. */
static inline bool hl_look_up(void *library, const char *name, void *function) {
    const void *const address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

#endif
