/* Advancing, with checkpoints for long runs. */
#ifndef HASHLIFE_ADVANCE_H
#define HASHLIFE_ADVANCE_H

#include "core.h"

/* ---- Advancing. The result is a new pattern, which the caller frees. ---- */

HASHLIFE_API hashlife_status hashlife_advance_by(hashlife_pattern *pattern, const char *distance,
                                                 hashlife_pattern **result);

HASHLIFE_API hashlife_status hashlife_advance_to(hashlife_pattern *pattern, const char *generation,
                                                 hashlife_pattern **result);

/* Gets an exact state on the way, to keep or to free. Unlike other callbacks it may look at, save
 * and free patterns, except the one being advanced. It may change `seconds`. Returning false
 * cancels. */
typedef bool (*hashlife_waypoint_callback)(hashlife_pattern *reached, double *seconds, void *data);

/* As hashlife_advance_to(), with a waypoint about every `seconds`. They come less often where more
 * would slow the work down, and then a last one may follow a cancellation. */
HASHLIFE_API hashlife_status hashlife_advance_via(hashlife_pattern *pattern, const char *generation,
                                                  double seconds,
                                                  hashlife_waypoint_callback callback, void *data,
                                                  hashlife_pattern **result);

/* ---- Checkpoints: Macrocell files that also tell which pattern they came from. A path that ends
 * in ".gz" is compressed. ---- */

/* `reached` is a later generation of `start`. The file is replaced whole or not at all. */
HASHLIFE_API hashlife_status hashlife_save_checkpoint(hashlife_pattern *start,
                                                      hashlife_pattern *reached, const char *path);

/* Gives NULL if the file is absent or empty. Fails if it holds anything but a checkpoint of
 * `start`, or if none could be saved there. The caller frees the pattern. */
HASHLIFE_API hashlife_status hashlife_load_checkpoint(hashlife_pattern *start, const char *path,
                                                      hashlife_pattern **reached);

/* ---- Long runs: advancing that keeps the latest exact state, and resumes from a checkpoint ----
 */

typedef struct hashlife_long_run hashlife_long_run;

/* Plans a run to generation `number`, or that far from `start`, which must outlive the run. Unless
 * `checkpoint` is NULL, locks that file against other runs, and resumes from it if it is there. The
 * caller closes the run. */
HASHLIFE_API hashlife_status hashlife_long_run_open(hashlife_pattern *start, const char *number,
                                                    bool is_distance, const char *checkpoint,
                                                    hashlife_long_run **run);

/* It lives as long as the run. */
HASHLIFE_API const char *hashlife_long_run_goal(const hashlife_long_run *run);

/* The latest exact state, at first perhaps `start`. It belongs to the run, and lasts until that
 * goes on. */
HASHLIFE_API hashlife_pattern *hashlife_long_run_reached(const hashlife_long_run *run);

/* Whether the checkpoint holds that state. */
HASHLIFE_API bool hashlife_long_run_is_saved(const hashlife_long_run *run);

/* Saves that state, unless there is no checkpoint or it holds it already. */
HASHLIFE_API hashlife_status hashlife_long_run_save(hashlife_long_run *run);

/* As a waypoint callback. It may look at the state reached, and save the run. */
typedef bool (*hashlife_long_run_callback)(hashlife_long_run *run, double *seconds, void *data);

/* Goes on to the goal, as hashlife_advance_via() does. After a failure it may be called again. */
HASHLIFE_API hashlife_status hashlife_long_run_advance(hashlife_long_run *run, double seconds,
                                                       hashlife_long_run_callback callback,
                                                       void *data);

/* Releases the lock, and hands over the state reached, which may be `start` itself. A run must be
 * closed before its universe is freed. */
HASHLIFE_API hashlife_pattern *hashlife_long_run_close(hashlife_long_run *run);

#endif
