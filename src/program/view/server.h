/* HTTP on the loopback interface, for those who know the token. */
#ifndef HASHLIFE_PROGRAM_VIEW_SERVER_H
#define HASHLIFE_PROGRAM_VIEW_SERVER_H

#include "program/view/exchange.h"

enum { TOKEN_BYTES = 16 };

/* It is called on many threads at once. */
typedef reply (*request_handler)(void *data, const request *asked);

/* The caller sets the first two fields. Not to be moved once started. */
typedef struct server {
    request_handler handle;
    void *data;
    uint16_t port;
    char token[2 * TOKEN_BYTES + 1];
    struct MHD_Daemon *daemon;
} server;

/* Port 0 is any that is free. Returns false after saying why not. */
bool server_start(server *own, uint16_t port);

/* Waits for the handlers to return. */
void server_stop(server *own);

#endif
