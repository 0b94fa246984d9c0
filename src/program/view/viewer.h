/* What the viewer's page works on: a pattern, where it started, and the edits that led there.
 *
 * An *action* has the universe to itself, and may take long. Meanwhile other threads can still get
 * the state, frames and progress, which are under a lock of their own. */
#ifndef HASHLIFE_PROGRAM_VIEW_VIEWER_H
#define HASHLIFE_PROGRAM_VIEW_VIEWER_H

#include "program/session.h"
#include "program/view/exchange.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_TAKES = 256, NAME_SIZE = 128, ACTIVITY_ROOM = 128 };

/* Opening, drawing and changing the rule each begin a new *take*. Time moves within one. */
typedef struct take {
    hashlife_pattern *start;
    hashlife_pattern *now; /* may be the same */
    uint64_t number;       /* no two takes have the same */
    char name[NAME_SIZE];
} take;

/* Not to be moved. */
typedef struct studio {
    session *session;
    atomic_bool is_cancelled, is_closing;
    json_t *gallery; /* never changes once the server runs */

    pthread_mutex_t acting;
    take takes[MOST_TAKES]; /* those after `current` have been undone */
    size_t current, count;
    uint64_t takes_begun;
    hashlife_growth *growth; /* the latest, of the take `proved_take` */
    uint64_t proved_take;
    json_t *warnings;
    double deadline; /* 0 for none */
    bool may_cancel;

    pthread_mutex_t showing;
    hashlife_scene *scene;
    json_t *state;
    bool has_states; /* more than two */
    bool is_busy;
    double fraction;
    size_t memory_used;
    char activity[ACTIVITY_ROOM];
} studio;

/* Must be closed. It has no take yet. */
void studio_open(studio *own, session *current);
void studio_close(studio *own);

static inline take *studio_take(studio *own) {
    return &own->takes[own->current];
}

/* These are for actions. They take over the pattern, and change nothing if they fail. */

/* The name is NULL to keep the current one. */
hashlife_status studio_begin_take(studio *own, hashlife_pattern *start, const char *name);
hashlife_status studio_move_to(studio *own, hashlife_pattern *now);

hashlife_status studio_choose_take(studio *own, size_t index);

/* Runs an action when its turn has come, unless the query names another take than the current. */
reply studio_act(studio *own, reply (*action)(studio *own, const request *asked),
                 const request *asked);

/* For an action: the state, or else why it failed. */
reply studio_outcome(studio *own, hashlife_status status);

/* For an action: cancels its calls after so long, or never for 0. At first that is --time-limit. */
void studio_limit_time(studio *own, double seconds);

/* For any thread. */
reply studio_state(studio *own, const request *asked);
reply studio_progress(studio *own, const request *asked);
reply studio_cancel(studio *own, const request *asked);

#endif
