/* What the viewer's page can ask. */
#ifndef HASHLIFE_PROGRAM_VIEW_REQUESTS_H
#define HASHLIFE_PROGRAM_VIEW_REQUESTS_H

#include "program/view/viewer.h"

/* Before the server starts. */
void make_gallery(viewer *own);

/* For any thread. */
reply list_gallery(viewer *own, const request *asked);
reply draw_frame(viewer *own, const request *asked);

/* Actions that change the pattern, and reply with the state. */
reply open_pattern(viewer *own, const request *asked);
reply go_to(viewer *own, const request *asked);
reply draw_cells(viewer *own, const request *asked);
reply change_rule(viewer *own, const request *asked);
reply clear(viewer *own, const request *asked);
reply wait_for_turn(viewer *own, const request *asked);
reply undo(viewer *own, const request *asked);
reply redo(viewer *own, const request *asked);

/* Actions that tell of it. */
reply trace_curve(viewer *own, const request *asked);
reply prove(viewer *own, const request *asked);
reply identify(viewer *own, const request *asked);
reply save_as(viewer *own, const request *asked);

#endif
