#include "draw/plot.h"

#ifdef HAVE_CAIRO
#include "draw/cairo_loader.h"

#include <dlfcn.h>
#include <string.h>

cairo_functions cairo;

static bool look_up(void *library, const char *name, void *function) {
    const void *const address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

const char *plot_prepare(void) {
    void *library = dlopen("libcairo.so.2", RTLD_LAZY);
    if (!library)
        library = dlopen("libcairo.2.dylib", RTLD_LAZY);
    if (!library)
        return "plots need the cairo library, which is not installed";
    bool ok = true;
#define LOOK_UP(name) ok &= look_up(library, "cairo_" #name, &cairo.name);
    CAIRO_FUNCTIONS(LOOK_UP)
    return ok ? NULL : "plots need cairo 1.16 or later, with SVG, PNG and PDF";
}
#else
const char *plot_prepare(void) {
    return "this program was built without cairo, so it plots only in the terminal (--plot)";
}

const char *plot_as_image(const plot *figure, const char *format, FILE *stream) {
    (void)figure, (void)format, (void)stream;
    return plot_prepare();
}
#endif
