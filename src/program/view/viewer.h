/* What the viewer's page works on: a pattern, where it started, and the edits that led there.
 *
 * An *action* has the universe to itself, and may take long. Meanwhile other threads can still get
 * the state, frames and progress, which are under a lock of their own. */
#ifndef HASHLIFE_PROGRAM_VIEW_VIEWER_H
#define HASHLIFE_PROGRAM_VIEW_VIEWER_H

#include "program/exchange.h"
#include "program/session.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_VERSIONS = 256, NAME_SIZE = 128, ACTIVITY_ROOM = 128 };

/* Opening, drawing and changing the rule each begin a new *version*. Time moves within one. */
typedef struct version {
    hashlife_pattern *start;
    hashlife_pattern *now; /* may be the same */
    uint64_t number;       /* no two versions have the same */
    char name[NAME_SIZE];
} version;

/* Not to be moved. */
typedef struct viewer {
    session *session;
    atomic_bool is_cancelled, is_closing;
    json_t *gallery; /* never changes once the server runs */

    pthread_mutex_t acting;
    version versions[MOST_VERSIONS]; /* those after `current` have been undone */
    size_t current, count;
    uint64_t versions_begun;
    hashlife_growth *growth; /* the latest, of the version `proved_version` */
    uint64_t proved_version;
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
} viewer;

/* Must be closed. It has no version yet. */
void viewer_open(viewer *own, session *current);
void viewer_close(viewer *own);

static inline version *viewer_version(viewer *own) {
    return &own->versions[own->current];
}

/* These are for actions. They take over the pattern, and change nothing if they fail. */

/* The name is NULL to keep the current one. */
hashlife_status viewer_begin_version(viewer *own, hashlife_pattern *start, const char *name);
hashlife_status viewer_move_to(viewer *own, hashlife_pattern *now);

hashlife_status viewer_choose_version(viewer *own, size_t index);

/* Runs an action when its turn has come, unless the query names another version than the current.
 */
reply viewer_act(viewer *own, reply (*action)(viewer *own, const request *asked),
                 const request *asked);

/* For an action: the state, or else why it failed. */
reply viewer_outcome(viewer *own, hashlife_status status);

/* For an action: cancels its calls after so long, or never for 0. At first that is --time-limit. */
void viewer_limit_time(viewer *own, double seconds);

/* For any thread. */
reply viewer_state(viewer *own, const request *asked);
reply viewer_progress(viewer *own, const request *asked);
reply viewer_cancel(viewer *own, const request *asked);

#endif
