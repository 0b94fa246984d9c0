/* From the name in a request to its answer. */
#ifndef HASHLIFE_PROGRAM_VIEW_ROUTES_H
#define HASHLIFE_PROGRAM_VIEW_ROUTES_H

#include "program/exchange.h"

/* A request_handler for a viewer. */
reply route(void *viewer_given, const request *asked);

#endif
