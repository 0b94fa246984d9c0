/* The module that holds all that uses cairo or libmicrohttpd. It is loaded on first use, since
 * those libraries and the many behind them would double the time in which the program starts.
 *
 * It calls nothing in the program, except through the pointers that it is given. */
#ifndef HASHLIFE_PROGRAM_GRAPHICS_H
#define HASHLIFE_PROGRAM_GRAPHICS_H

#include "program/draw/plot.h"
#include "program/exchange.h"

enum { TOKEN_BYTES = 16 };

/* HTTP on the loopback interface, for those who know the token. The caller sets the first three
 * fields, whose functions are called on many threads at once. Not to be moved once started. */
typedef struct server {
    reply (*handle)(void *data, const request *asked);
    reply (*refuse)(uint32_t status, const char *why);
    void *data;
    uint16_t port;
    char token[2 * TOKEN_BYTES + 1];
    struct MHD_Daemon *daemon;
} server;

/* Those that return a text give NULL, or else the reason for failing. */
typedef struct graphics {
    /* The format is "svg", "png" or "pdf". */
    const char *(*plot)(const plot *figure, const char *format, outlet *out);
    /* Sets the pixels of a line of text to `ink`. Each letter is `letter_width` wide. */
    void (*write_line)(const char *text, uint32_t letter_width, uint8_t ink, uint8_t *pixels,
                       uint32_t width, uint32_t height);
    /* Port 0 is any that is free. Stopping waits for the handlers to return. */
    const char *(*start_server)(server *own, uint16_t port);
    void (*stop_server)(server *own);
} graphics;

/* NULL after saying why not. The functions of a library that was left out of the build are NULL. */
const graphics *load_graphics(void);

#endif
