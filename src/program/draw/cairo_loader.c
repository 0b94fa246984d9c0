#include "program/draw/plot.h"

#ifdef HAVE_CAIRO
#include "program/draw/cairo_loader.h"

#include "base/load.h"

cairo_functions cairo;

static const char *loader_failure(const char *need) {
    static char message[512];
    const char *const cause = dlerror();
    snprintf(message, sizeof message, "plots need %s: %s", need, cause ? cause : "not found");
    return message;
}

const char *plot_prepare(void) {
    void *const library = dlopen(LIBRARY_FILE("cairo", "2"), RTLD_LAZY);
    if (!library)
        return loader_failure("the cairo library");
    bool ok = true;
#define LOOK_UP(name) ok = ok && hl_look_up(library, "cairo_" #name, &cairo.name);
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
