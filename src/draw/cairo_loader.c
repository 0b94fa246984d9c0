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

static const char *loader_failure(const char *need) {
    static char message[512];
    const char *const cause = dlerror();
    snprintf(message, sizeof message, "plots need %s: %s", need, cause ? cause : "not found");
    return message;
}

const char *plot_prepare(void) {
#ifdef __APPLE__
    void *const library = dlopen("libcairo.2.dylib", RTLD_LAZY);
#else
    void *const library = dlopen("libcairo.so.2", RTLD_LAZY);
#endif
    if (!library)
        return loader_failure("the cairo library");
    bool ok = true;
#define LOOK_UP(name) ok = ok && look_up(library, "cairo_" #name, &cairo.name);
    CAIRO_FUNCTIONS(LOOK_UP)
    return ok ? NULL : loader_failure("cairo 1.16 or later, with SVG, PNG and PDF");
}

#else
const char *plot_prepare(void) {
    return "this program was built without cairo, so it plots only in the terminal (--plot)";
}

const char *plot_as_image(const plot *figure, const char *format, outlet *out) {
    (void)figure, (void)format, (void)out;
    return plot_prepare();
}
#endif
