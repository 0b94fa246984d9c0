#include "program/graphics/functions.h"

__attribute__((visibility("default"))) const graphics hashlife_graphics = {
#ifdef HAVE_CAIRO
    plot_as_image, write_line,
#else
    NULL, NULL,
#endif
#ifdef HAVE_LIBMICROHTTPD
    start_server, stop_server
#else
    NULL, NULL
#endif
};
