/* What the viewer's page can ask. */
#ifndef HASHLIFE_PROGRAM_VIEW_REQUESTS_H
#define HASHLIFE_PROGRAM_VIEW_REQUESTS_H

#include "program/view/viewer.h"

/* Before the server starts. */
void make_gallery(studio *own);

/* For any thread. */
reply list_gallery(studio *own, const request *asked);
reply draw_frame(studio *own, const request *asked);

/* Actions that change the pattern, and reply with the state. */
reply open_pattern(studio *own, const request *asked);
reply go_to(studio *own, const request *asked);
reply draw_cells(studio *own, const request *asked);
reply change_rule(studio *own, const request *asked);
reply clear(studio *own, const request *asked);
reply wait_for_turn(studio *own, const request *asked);
reply undo(studio *own, const request *asked);
reply redo(studio *own, const request *asked);

/* Actions that tell of it. */
reply trace_curve(studio *own, const request *asked);
reply prove(studio *own, const request *asked);
reply identify(studio *own, const request *asked);
reply save_as(studio *own, const request *asked);

#endif
