#include "program/graphics.h"

#include "program/print.h"

#include <dlfcn.h>

const graphics *load_graphics(void) {
    void *const module = dlopen("hashlife-graphics.so", RTLD_NOW);
    const graphics *const functions = module ? dlsym(module, "hashlife_graphics") : NULL;
    if (!functions)
        complain("a part of the program is missing: %s", dlerror());
    return functions;
}
