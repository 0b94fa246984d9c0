/* libhashlife: Conway's Game of Life, exactly, at any distance in time.
 *
 * A universe owns a memory budget and everything learnt so far about how cells evolve. A pattern
 * is an immutable value in a universe: cells, a rule, a generation and comments. Patterns of one
 * universe share their storage and their memoized futures.
 *
 * Numbers. Generations, coordinates and populations cross this interface as text, since they
 * outgrow every C type. Results are plain decimal. Arguments may also be written 1,000,000,
 * 1_000_000, 2.5e9, 10^9 or 2^64-1. x grows to the right and y downward.
 *
 * Errors. A function that can fail returns a status, and hashlife_message() then gives the cause.
 * After any failure the universe and all its patterns stay valid, a pattern result is NULL, and
 * other results are unchanged. The library never prints and never exits.
 *
 * Threads. There is no global state. A universe and its patterns belong to one thread at a time;
 * different universes are independent. Callbacks must not call into their own universe.
 *
 * Compatibility. Enumerations may gain values, and structures that the library hands out by
 * pointer may gain fields at the end. */
#ifndef HASHLIFE_H
#define HASHLIFE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define HASHLIFE_API __attribute__((visibility("default")))
#else
#define HASHLIFE_API
#endif

typedef struct hashlife_universe hashlife_universe;
typedef struct hashlife_pattern hashlife_pattern;

typedef enum hashlife_status {
    HASHLIFE_OK = 0,
    HASHLIFE_ERROR_ARGUMENT = 1, /* a malformed number, rule, kernel name or file extension */
    HASHLIFE_ERROR_INPUT = 2,    /* a pattern that cannot be opened or understood */
    HASHLIFE_ERROR_OUTPUT = 3,   /* a failed write */
    HASHLIFE_ERROR_RANGE = 4,    /* a generation in the past; a pattern too large for the request */
    HASHLIFE_ERROR_MEMORY = 5,   /* the memory limit, or the system's, is reached */
    HASHLIFE_CANCELLED = 6,      /* a callback asked to stop */
    HASHLIFE_ERROR_CERTIFICATE = 7 /* a certificate that is malformed or does not hold */
} hashlife_status;

typedef enum hashlife_answer {
    HASHLIFE_UNKNOWN = 0,
    HASHLIFE_YES = 1,
    HASHLIFE_NO = 2
} hashlife_answer;

/* The library's version, as "major.minor.patch". */
HASHLIFE_API const char *hashlife_version(void);

/* ---- Universes ---- */

/* Returns NULL when out of memory. */
HASHLIFE_API hashlife_universe *hashlife_universe_new(void);

/* Also frees the universe's remaining patterns. Accepts NULL. */
HASHLIFE_API void hashlife_universe_free(hashlife_universe *universe);

/* Why the latest call on this universe or one of its patterns failed; "" if it did not. Messages
 * and warnings hold no control characters. */
HASHLIFE_API const char *hashlife_message(const hashlife_universe *universe);

/* The limit of a new universe: half of what the machine, its cgroup and the process's resource
 * limits allow. */
HASHLIFE_API size_t hashlife_default_memory_limit(void);

/* Caps what the universe allocates. Near the cap it forgets memoized results, which costs time but
 * never exactness. Fails, and keeps the old limit, if the patterns held do not fit. */
HASHLIFE_API hashlife_status hashlife_set_memory_limit(hashlife_universe *universe, size_t bytes);

/* A universe keeps what it has learnt until it meets its limit. A program that makes very many
 * small calls can call this after each: their leavings are then dropped long before that. */
HASHLIFE_API void hashlife_tidy(hashlife_universe *universe);

/* The names of the kernels that this machine can run, fastest first; NULL past the last. */
HASHLIFE_API const char *hashlife_kernel_name(size_t index);

/* Overrides the choice of the fastest kernel. All kernels give the same results. */
HASHLIFE_API hashlife_status hashlife_set_kernel(hashlife_universe *universe, const char *name);

/* The cores that this process may use, given its affinity and its cgroup's quota. */
HASHLIFE_API uint32_t hashlife_available_cores(void);

/* Lets long work use up to `count` threads, the caller's included; a new universe uses one. At most
 * 64 are started, and one for every 4 MiB of the memory limit. Results never depend on it. */
HASHLIFE_API hashlife_status hashlife_set_threads(hashlife_universe *universe, uint32_t count);

/* Overrides how patterns are advanced: "auto", "hashlife", "tiles", "streamlife", "periodic" or
 * "fine". Where the one named cannot run, Hashlife does. All give the same results. */
HASHLIFE_API hashlife_status hashlife_set_algorithm(hashlife_universe *universe, const char *name);

/* Counts are since the universe was made, or its statistics were last reset. */
typedef struct hashlife_statistics {
    uint64_t nodes, leaves;               /* stored now */
    uint64_t nodes_asked, nodes_solved;   /* futures needed, and those that were not remembered */
    uint64_t blocks_asked, blocks_solved; /* the part of those that the kernel computes */
    uint64_t tiles_stepped, pairs_solved; /* the work of the two other algorithms */
    uint64_t collections;
    size_t memory_used; /* bytes counted against the limit now */
    uint32_t threads;   /* the most that worked at once */
    const char *kernel;
    uint32_t period;      /* of the machinery that the latest steps were fitted to; or 0 */
    uint64_t fine_solved; /* squares below a block, which "fine" solves in place of the kernel */
} hashlife_statistics;

/* Valid until the next call on the universe. */
HASHLIFE_API const hashlife_statistics *hashlife_get_statistics(hashlife_universe *universe);
HASHLIFE_API void hashlife_reset_statistics(hashlife_universe *universe);

typedef struct hashlife_progress {
    double fraction;    /* share of the generations done, from 0 to 1; negative if not advancing */
    size_t memory_used; /* bytes counted against the limit */
    const char *activity; /* what a search is doing and how far it has come, in words; or "" */
} hashlife_progress;

/* Called many times a second during long work. Returning false cancels the running call,
 * and it is then not called again for that call. A signal that interrupts a wait for input causes a
 * call too. */
typedef bool (*hashlife_progress_callback)(const hashlife_progress *progress, void *data);
HASHLIFE_API void hashlife_on_progress(hashlife_universe *universe,
                                       hashlife_progress_callback callback, void *data);

/* Called with a remark on input that was read, but perhaps not as its author meant. */
typedef void (*hashlife_warning_callback)(const char *message, void *data);
HASHLIFE_API void hashlife_on_warning(hashlife_universe *universe,
                                      hashlife_warning_callback callback, void *data);

/* ---- Rule files. doc/rules.md says where they are sought. ---- */

/* Searches this folder too, after those added earlier and before all others. */
HASHLIFE_API hashlife_status hashlife_add_rule_folder(hashlife_universe *universe,
                                                      const char *path);

/* Whether patterns read from now on, if their rule is a string, get the seven states of History. */
HASHLIFE_API void hashlife_set_history(hashlife_universe *universe, bool runs_all_states);

/* ---- Checking arguments before long work ---- */

/* Checks a generation or distance. If `decimal` is not NULL, it receives the number in plain
 * digits, valid until the next number is checked in the universe. */
HASHLIFE_API hashlife_status hashlife_check_number(hashlife_universe *universe, const char *number,
                                                   const char **decimal);

/* The same for a number that may be negative. */
HASHLIFE_API hashlife_status hashlife_check_coordinate(hashlife_universe *universe,
                                                       const char *number, const char **decimal);

/* Orders two numbers in plain decimal, as the library gives them: negative, 0 or positive. */
HASHLIFE_API int hashlife_compare_numbers(const char *first, const char *second);

/* A rule is a string such as "B3/S23", a name, or the path of a rule file. This cannot see a file
 * that only a pattern brings with it. */
HASHLIFE_API hashlife_status hashlife_check_rule(hashlife_universe *universe, const char *rule);

/* Checks that hashlife_write() knows the format. */
HASHLIFE_API hashlife_status hashlife_check_format(hashlife_universe *universe, const char *format);

/* Checks that hashlife_save() knows the extension and can create the file. Changes nothing. */
HASHLIFE_API hashlife_status hashlife_check_output(hashlife_universe *universe, const char *path);

/* ---- Reading. The format is found from the content, plain, gzip or zip. `rule` overrides the
 * input's own rule unless it is NULL. `name` stands for the input in messages. ---- */

/* The path may go on inside a zip file, as in "loops.zip/first.rle". */
HASHLIFE_API hashlife_status hashlife_load(hashlife_universe *universe, const char *path,
                                           const char *rule, hashlife_pattern **pattern);

HASHLIFE_API hashlife_status hashlife_read(hashlife_universe *universe, FILE *stream,
                                           const char *name, const char *rule,
                                           hashlife_pattern **pattern);

HASHLIFE_API hashlife_status hashlife_parse(hashlife_universe *universe, const void *bytes,
                                            size_t size, const char *name, const char *rule,
                                            hashlife_pattern **pattern);

/* Makes a pattern from a bundled name ("gosper-gun"), an apgcode ("xq4_153"), "digits:N",
 * a soup ("soup:16x16,42"; doc/formats.md has the forms), or RLE that ends in '!'. */
HASHLIFE_API hashlife_status hashlife_make(hashlife_universe *universe, const char *description,
                                           const char *rule, hashlife_pattern **pattern);

/* Takes whatever the command line does: any of those, a file, or "-" for standard input, and then
 * suffixes such as "@rcw@10,-3@+20". A bad suffix fails with HASHLIFE_ERROR_ARGUMENT. */
HASHLIFE_API hashlife_status hashlife_open(hashlife_universe *universe, const char *operand,
                                           const char *rule, hashlife_pattern **pattern);

/* The bundled patterns' names, in alphabetical order; NULL past the last. */
HASHLIFE_API const char *hashlife_bundled_name(size_t index);

/* Accepts NULL. */
HASHLIFE_API void hashlife_pattern_free(hashlife_pattern *pattern);

/* ---- Building. Each makes a new pattern. A `rule` of NULL is Life. Cells that land beyond the
 * edge of a grid wrap round a torus without a shift, and else fail with HASHLIFE_ERROR_RANGE. ----
 */

/* From a state for each cell of a rectangle, in reading order. The first is at (x, y). */
HASHLIFE_API hashlife_status hashlife_from_array(hashlife_universe *universe, const uint8_t *states,
                                                 uint32_t width, uint32_t height, const char *x,
                                                 const char *y, const char *rule,
                                                 hashlife_pattern **pattern);

/* From an x and a y for each cell, within 2^59 of the origin. If `states` is NULL, all have
 * state 1. Of cells in one place, the last counts. */
HASHLIFE_API hashlife_status hashlife_from_cells(hashlife_universe *universe, const int64_t *places,
                                                 const uint8_t *states, size_t count,
                                                 const char *rule, hashlife_pattern **pattern);

/* The rest keep the (first) pattern's rule, generation and comments, unless they set that. */

/* Gives such cells, counted from (x, y), their states. State 0 kills. */
HASHLIFE_API hashlife_status hashlife_with_cells(hashlife_pattern *pattern, const char *x,
                                                 const char *y, const int64_t *places,
                                                 const uint8_t *states, size_t count,
                                                 hashlife_pattern **result);

HASHLIFE_API hashlife_status hashlife_shift(hashlife_pattern *pattern, const char *x, const char *y,
                                            hashlife_pattern **result);

/* Turns or mirrors about the origin. (x, y) becomes:
 *   "rcw" (-y, x)     "rccw" (y, -x)     "rot180" (-x, -y)
 *   "flip_x" (-x, y)  "flip_y" (x, -y)   "swap_xy" (y, x)    "swap_xy_flip" (-y, -x) */
HASHLIFE_API hashlife_status hashlife_transform(hashlife_pattern *pattern, const char *name,
                                                hashlife_pattern **result);

/* Those names; NULL past the last. */
HASHLIFE_API const char *hashlife_transform_name(size_t index);

typedef struct hashlife_rectangle {
    const char *x, *y; /* the top-left cell */
    const char *width, *height;
} hashlife_rectangle;

/* Keeps the cells within the window, where they are. */
HASHLIFE_API hashlife_status hashlife_crop(hashlife_pattern *pattern,
                                           const hashlife_rectangle *window,
                                           hashlife_pattern **result);

typedef enum hashlife_mode {
    HASHLIFE_OR = 0,   /* where both are alive, the second's state wins */
    HASHLIFE_AND = 1,  /* the first's cells where the second is alive */
    HASHLIFE_XOR = 2,  /* as the first mode, but only where the states differ */
    HASHLIFE_MINUS = 3 /* the first's cells where the second is dead */
} hashlife_mode;

/* Different rules fail with HASHLIFE_ERROR_RANGE. */
HASHLIFE_API hashlife_status hashlife_combine(hashlife_pattern *first, hashlife_pattern *second,
                                              hashlife_mode mode, hashlife_pattern **result);

/* The same cells, as if read from a file under this rule. */
HASHLIFE_API hashlife_status hashlife_with_rule(hashlife_pattern *pattern, const char *rule,
                                                hashlife_pattern **result);

/* The same cells, said to be at this generation. */
HASHLIFE_API hashlife_status hashlife_with_generation(hashlife_pattern *pattern,
                                                      const char *generation,
                                                      hashlife_pattern **result);

/* ---- Advancing. The result is a new pattern. ---- */

HASHLIFE_API hashlife_status hashlife_advance_by(hashlife_pattern *pattern, const char *distance,
                                                 hashlife_pattern **result);

HASHLIFE_API hashlife_status hashlife_advance_to(hashlife_pattern *pattern, const char *generation,
                                                 hashlife_pattern **result);

/* Gets an exact state on the way, to keep or to free. Unlike other callbacks it may look at, save
 * and free patterns, except the one being advanced. It may change `seconds`. Returning false
 * cancels. */
typedef bool (*hashlife_waypoint_callback)(hashlife_pattern *reached, double *seconds, void *data);

/* As hashlife_advance_to(), with a waypoint about every `seconds`. They come less often where more
 * would slow the work down. */
HASHLIFE_API hashlife_status hashlife_advance_via(hashlife_pattern *pattern, const char *generation,
                                                  double seconds,
                                                  hashlife_waypoint_callback callback, void *data,
                                                  hashlife_pattern **result);

/* ---- Looking at a pattern. What these return lives as long as the pattern. ---- */

HASHLIFE_API const char *hashlife_generation(const hashlife_pattern *pattern);

/* In Golly's canonical spelling, such as "B3/S23". */
HASHLIFE_API const char *hashlife_rule(const hashlife_pattern *pattern);

/* The files that its rule was read from: first the one that defines it, which may be the pattern's
 * own, and then any that add colours. NULL past the last, and for a rule that is built in. */
HASHLIFE_API const char *hashlife_rule_file(const hashlife_pattern *pattern, size_t index);

/* What its file has that the pattern lacks, such as "the marks of History"; or NULL. Saving over
 * that file would lose it. */
HASHLIFE_API const char *hashlife_left_out(const hashlife_pattern *pattern);

/* Lines that each end in '\n' and start with "#N" (name), "#O" (origin) or "#C" (comment). */
HASHLIFE_API const char *hashlife_comments(const hashlife_pattern *pattern);

/* How many states the rule has, the dead state 0 included. */
HASHLIFE_API uint32_t hashlife_state_count(const hashlife_pattern *pattern);

/* What the rule's file calls a state, and its red, green and blue. NULL if it does not say. */
HASHLIFE_API const char *hashlife_state_name(const hashlife_pattern *pattern, uint32_t state);
HASHLIFE_API const uint8_t *hashlife_state_colour(const hashlife_pattern *pattern, uint32_t state);

/* The number of cells whose state is not 0. Under a rule with B0, state 0 is the background's, so
 * these are the cells that differ from it. History's walls count only with hashlife_set_history().
 */
HASHLIFE_API hashlife_status hashlife_population(hashlife_pattern *pattern,
                                                 const char **population);

/* The number of cells of one state, from 1. */
HASHLIFE_API hashlife_status hashlife_state_population(hashlife_pattern *pattern, uint32_t state,
                                                       const char **population);

/* The smallest rectangle around the live cells; NULL if there are none. */
HASHLIFE_API hashlife_status hashlife_bounds(hashlife_pattern *pattern,
                                             const hashlife_rectangle **bounds);

/* `length` live cells of one state, from (x, y) to the right. Returning false cancels. */
typedef bool (*hashlife_run_callback)(int64_t x, int64_t y, int64_t length, uint32_t state,
                                      void *data);

/* Lists the live cells as maximal runs, in reading order. They must lie within 2^60 of the
 * origin. */
HASHLIFE_API hashlife_status hashlife_list_cells(hashlife_pattern *pattern,
                                                 hashlife_run_callback callback, void *data);

/* Writes the state of each cell of a rectangle, in reading order. A failure may leave it half done.
 */
HASHLIFE_API hashlife_status hashlife_to_array(hashlife_pattern *pattern, const char *x,
                                               const char *y, uint32_t width, uint32_t height,
                                               uint8_t *states);

HASHLIFE_API hashlife_status hashlife_cell(hashlife_pattern *pattern, const char *x, const char *y,
                                           uint32_t *state);

/* Whether two patterns of one universe have the same rule, and the same cells in the same places.
 * The generation counts only by its parity, and only if the rule's background alternates. */
HASHLIFE_API hashlife_status hashlife_equal(hashlife_pattern *first, hashlife_pattern *second,
                                            bool *is_equal);

/* The same for equal patterns, in every universe and run. */
HASHLIFE_API hashlife_status hashlife_hash(hashlife_pattern *pattern, uint64_t *hash);

/* ---- Curves and pictures ---- */

typedef struct hashlife_sample {
    const char *generation;
    const char *population;
    const hashlife_rectangle *bounds;     /* NULL unless asked for, and if there are no cells */
    const char *const *state_populations; /* by state, from 1; NULL unless asked for */
    const char *z, *depth;                /* of the bounds, in three dimensions; else NULL */
} hashlife_sample;

/* The sample lasts only for the call. Returning false cancels. */
typedef bool (*hashlife_sample_callback)(const hashlife_sample *sample, void *data);

enum {
    HASHLIFE_CURVE_LOGARITHMIC = 1, /* space the points evenly by their logarithm */
    HASHLIFE_CURVE_BOUNDS = 2,
    HASHLIFE_CURVE_STATES = 4,
    HASHLIFE_CURVE_GENERATIONS_ONLY = 8 /* compute nothing: a sample has only its generation */
};

/* Samples the pattern's future in order, at `from` (NULL for its own generation), at `to`, and in
 * between: every `every` generations, or else at `points` generations in all, or with NULL and 0 at
 * a few hundred. More than 10^12 samples are refused. Memory does not grow with their number. */
HASHLIFE_API hashlife_status hashlife_curve(hashlife_pattern *pattern, const char *from,
                                            const char *to, const char *every, uint64_t points,
                                            uint32_t flags, hashlife_sample_callback callback,
                                            void *data);

/* The same for the cells within a window, unless that is NULL. The whole pattern evolves. */
HASHLIFE_API hashlife_status hashlife_curve_within(hashlife_pattern *pattern,
                                                   const hashlife_rectangle *window,
                                                   const char *from, const char *to,
                                                   const char *every, uint64_t points,
                                                   uint32_t flags,
                                                   hashlife_sample_callback callback, void *data);

/* Reduces a window to `width` by `height` pixels, each at most 65,536, in reading order. A pixel
 * covers 2^scale by 2^scale cells, the first from (x, y). It gets the share of its cells that are
 * alive, which is 0 only if none is, and unless `states` is NULL, the state in its densest part.
 * The time goes by pixels and distinct squares, not by cells. A picture of more than 2^22 pixels
 * may be left half drawn by a failure. */
HASHLIFE_API hashlife_status hashlife_render(hashlife_pattern *pattern, const char *x,
                                             const char *y, uint32_t scale, uint32_t width,
                                             uint32_t height, float *densities, uint8_t *states);

/* A *scene* is a copy of a pattern that is made to be drawn again and again. It must be freed
 * before its universe is. */
typedef struct hashlife_scene hashlife_scene;

HASHLIFE_API hashlife_status hashlife_scene_new(hashlife_pattern *pattern, hashlife_scene **scene);

/* Accepts NULL. */
HASHLIFE_API void hashlife_scene_free(hashlife_scene *scene);

enum { HASHLIFE_PANEL_SIDE = 32 };

/* A square piece of a picture. Those that look alike mostly come as one. */
typedef struct hashlife_panel {
    int32_t x, y;   /* of its top-left pixel, which may lie before the picture's */
    uint32_t index; /* counts the new ones, from 0 */
    /* By pixel, in reading order; NULL unless it is new. A shade is 0 if no cell is alive, 255 if
     * all are, and 8 less for each halving, but at least 1. */
    const uint8_t *shades, *states;
} hashlife_panel;

/* The panel lasts only for the call. Returning false cancels. */
typedef bool (*hashlife_panel_callback)(const hashlife_panel *panel, void *data);

/* As hashlife_render(), for the panels that have live cells, but x and y - 1 are rounded down to
 * multiples of 2^scale, and are in plain digits. It leaves the universe alone, so any thread may
 * call it at any time, and a failure has no message. The time goes by the new panels. */
HASHLIFE_API hashlife_status hashlife_scene_draw(const hashlife_scene *scene, const char *x,
                                                 const char *y, uint32_t scale, uint32_t width,
                                                 uint32_t height, hashlife_panel_callback callback,
                                                 void *data);

/* The smallest rectangle around two, either of which may be NULL; NULL if both are. It is valid
 * until the next such call in the universe has returned. */
HASHLIFE_API hashlife_status hashlife_enclose(hashlife_universe *universe,
                                              const hashlife_rectangle *first,
                                              const hashlife_rectangle *second,
                                              const hashlife_rectangle **both);

/* What to ask of hashlife_render(), and how many pixels wide to draw each of its own. */
typedef struct hashlife_view {
    const char *x, *y;
    uint32_t scale, width, height, zoom;
} hashlife_view;

/* Fits a window, or the origin if it is NULL, into a picture of at most this many pixels, less one
 * for the closing line of a grid. A margin is a fiftieth of the longer side. The view is valid
 * until the next is fitted in the universe. */
HASHLIFE_API hashlife_status hashlife_fit_view(hashlife_universe *universe,
                                               const hashlife_rectangle *window, bool adds_margin,
                                               uint32_t width, uint32_t height,
                                               uint32_t largest_zoom, const hashlife_view **view);

/* ---- Questions. doc/questions.md says how they are answered. ---- */

typedef enum hashlife_relation { HASHLIFE_AT_LEAST = 0, HASHLIFE_AT_MOST = 1 } hashlife_relation;

typedef struct hashlife_event {
    hashlife_answer found;
    /* The first at which it holds. If there is none, the last; if unknown, the last that is known
     * not to be it, or else the pattern's own. */
    const char *generation;
    hashlife_status limit; /* what cut the search short, if anything did */
} hashlife_event;

/* Seeks the first generation, from the pattern's own to `last`, at which the population is at least
 * or at most `count`. If `last` is NULL, it is 10^100 generations on. Unless `window` is NULL, only
 * the cells within it count. At a limit it succeeds, with what it knows. The result lives until the
 * pattern is freed or asked again. */
HASHLIFE_API hashlife_status hashlife_until(hashlife_pattern *pattern, hashlife_relation relation,
                                            const char *count, const hashlife_rectangle *window,
                                            const char *last, const hashlife_event **event);

typedef struct hashlife_find {
    const char *apgcode, *name; /* as in a tally */
    uint64_t count;
    uint64_t seed; /* the first that leaves it */
} hashlife_find;

typedef struct hashlife_seed_range {
    uint64_t first, last;
} hashlife_seed_range;

typedef struct hashlife_survey_result {
    const char *soup; /* in canonical spelling, without a seed */
    const char *rule;
    uint64_t first_seed, soups;         /* of one survey, the seeds follow each other */
    const hashlife_find *const *census; /* the commonest first; ends with NULL */
    uint64_t longest_seed;              /* the first of those that take longest */
    const char *longest_settles;        /* NULL if none has settled */
    /* Soups that have no census, and the first 100 of their seeds. */
    uint64_t uncounted;
    const uint64_t *uncounted_seeds;
    size_t uncounted_seed_count;
    hashlife_status limit; /* what cut the work short, if anything did */
    /* The seeds that are counted, in order. */
    const hashlife_seed_range *ranges;
    size_t range_count;
} hashlife_survey_result;

/* Totals what a planar soup without a seed, such as "soup:16x16" or "soup:20x20,D4,30%", leaves
 * with each seed from the first to the last. It uses the universe's threads, and gives the same on
 * any number of them. At a limit it succeeds, with the seeds done by then. The result lives until
 * the next survey in the universe. */
HASHLIFE_API hashlife_status hashlife_survey(hashlife_universe *universe, const char *soup,
                                             const char *rule, uint64_t first_seed,
                                             uint64_t last_seed,
                                             const hashlife_survey_result **result);

/* Adds up surveys of one soup and rule. It must be freed before its universe is. */
typedef struct hashlife_survey_sum hashlife_survey_sum;

HASHLIFE_API hashlife_status hashlife_survey_sum_new(hashlife_universe *universe,
                                                     hashlife_survey_sum **sum);

/* Accepts NULL. */
HASHLIFE_API void hashlife_survey_sum_free(hashlife_survey_sum *sum);

/* Copies what it needs. The part's seeds are its `ranges`. */
HASHLIFE_API hashlife_status hashlife_survey_sum_add(hashlife_survey_sum *sum,
                                                     const hashlife_survey_result *part);

/* Fails if a seed is in two parts. The result lives until the sum is added to or freed. */
HASHLIFE_API hashlife_status hashlife_survey_sum_result(hashlife_survey_sum *sum,
                                                        const hashlife_survey_result **result);

/* ---- Three dimensions. A *solid* is a pattern that comes from an RLE3 file or a soup with three
 * sides. It is advanced, counted, sampled, identified and saved as any other. What applies only to
 * the plane fails for it with HASHLIFE_ERROR_RANGE, and so do these for a planar pattern. z grows
 * towards the viewer. doc/variants.md has the rules. ---- */

/* 2 or 3. */
HASHLIFE_API uint32_t hashlife_dimensions(const hashlife_pattern *pattern);

/* As hashlife_bundled_name(), which lists only planar patterns. */
HASHLIFE_API const char *hashlife_bundled_solid_name(size_t index);

typedef struct hashlife_cuboid {
    const char *x, *y, *z; /* the least of each */
    const char *width, *height, *depth;
} hashlife_cuboid;

/* As hashlife_bounds(), which gives a solid's outline from the front. */
HASHLIFE_API hashlife_status hashlife_solid_bounds(hashlife_pattern *pattern,
                                                   const hashlife_cuboid **bounds);

/* As hashlife_enclose(). */
HASHLIFE_API hashlife_status hashlife_enclose_cuboids(hashlife_universe *universe,
                                                      const hashlife_cuboid *first,
                                                      const hashlife_cuboid *second,
                                                      const hashlife_cuboid **both);

typedef bool (*hashlife_space_run_callback)(int64_t x, int64_t y, int64_t z, int64_t length,
                                            void *data);

/* As hashlife_list_cells(), plane by plane. */
HASHLIFE_API hashlife_status hashlife_list_solid(hashlife_pattern *pattern,
                                                 hashlife_space_run_callback callback, void *data);

typedef struct hashlife_cube_picture {
    uint32_t width, height; /* from 16 to 65,536; they are lowered to what is needed */
    uint32_t scale;         /* is set: a cube stands for 2^scale cells along each axis */
    uint8_t *shades; /* in reading order: 0 for the background, up to 255 for the brightest */
} hashlife_cube_picture;

/* Draws shaded cubes. The view holds the solid and, unless it is NULL, the window. If `shades` is
 * NULL, this only fits the picture. */
HASHLIFE_API hashlife_status hashlife_render_cubes(hashlife_pattern *pattern,
                                                   const hashlife_cuboid *window,
                                                   hashlife_cube_picture *picture);

/* ---- Growth. doc/growth.md says what is proved, and how. ---- */

typedef enum hashlife_growth_class {
    HASHLIFE_GROWTH_UNKNOWN = 0,
    HASHLIFE_GROWTH_BOUNDED = 1,
    HASHLIFE_GROWTH_LOGARITHMIC = 2,
    HASHLIFE_GROWTH_LINEAR = 3,
    HASHLIFE_GROWTH_QUADRATIC = 4,
    HASHLIFE_GROWTH_POWER = 5,
    HASHLIFE_GROWTH_OTHER = 6 /* such as t log t */
} hashlife_growth_class;

/* For every generation t from `from` on, with P the period and c the difference:
 *   order 0   p(t+P) = p(t)
 *   order 1   p(t+P) = p(t) + c
 *   order 2   p(t+2P) - 2 p(t+P) + p(t) = c
 * The period and the first generation are the least possible. */
typedef struct hashlife_law {
    uint32_t order;
    const char *period, *from, *difference;
    bool proved;
    /* If not, it held at every generation up to the first of these, and at a few random ones up to
     * the second. It may fail anywhere else. Both are NULL if it is proved. */
    const char *checked_to, *sampled_to;
} hashlife_law;

/* The population is the same at generation `first`, and at factor * t + plus for each such t. */
typedef struct hashlife_trough {
    const char *population, *first, *factor, *plus;
} hashlife_trough;

/* What a proof consists of. doc/growth.md has the terms. */
typedef struct hashlife_anatomy {
    const char *factor, *side; /* of the substitution and its tiles; NULL unless there is one */
    uint64_t tiles, blocks;
    const char *separate_from; /* the generation; NULL unless it is a separation */
    uint64_t periodic_parts, growing_parts;
} hashlife_anatomy;

typedef struct hashlife_growth {
    hashlife_growth_class growth_class;
    const char *class_name; /* "linear" and so on */
    /* If so, the population is proved bounded at every generation, or else proved unbounded, with
     * this exponent along `generations`. The class is that of the peaks over all generations, and
     * unknown if others may grow faster. If not, the class and the exponent are only measured. */
    bool proved;
    double exponent;         /* negative if not even measured */
    const char *coefficient; /* the limit of population / t^exponent, as "1/6"; or NULL */
    const hashlife_law *law; /* or NULL */
    const char *generations; /* in words: those for which the class is proved or was measured */
    const char *method;      /* of the proof, as certificates name it; or NULL */
    hashlife_status limit;   /* what cut the search short, if anything did */
    /* Where the proof covers only the generations `offset` + 2^n: that number; else NULL. */
    const char *offset;
    /* Without a proof: measured from 2^first to 2^last generations on. 0 if not even that. */
    uint32_t first_measured, last_measured;
    /* At every large t, the population is between t^(lower - e) and t^(upper + e), for each e > 0.
     * Negative where that is not proved. */
    double lower_exponent, upper_exponent;
    const hashlife_trough *trough;   /* that a sawtooth is proved to return to; or NULL */
    const hashlife_anatomy *anatomy; /* NULL without a proof */
} hashlife_growth;

/* Seeks a proof until the checker has accepted one, the progress callback cancels, or memory runs
 * out. In each case it succeeds, with what it knows by then. Without a callback, an irregular
 * pattern may never end. */
HASHLIFE_API hashlife_status hashlife_find_growth(hashlife_pattern *pattern,
                                                  hashlife_growth **growth);

/* For a proved result of hashlife_find_growth(). A path that ends in ".gz" is compressed. */
HASHLIFE_API hashlife_status hashlife_save_certificate(hashlife_growth *growth, const char *path);

/* Whether the pattern's rule and size allow a theorem for Coq. Where there is none to state, this
 * and the next fail with HASHLIFE_ERROR_RANGE and the reason. */
HASHLIFE_API hashlife_status hashlife_check_theorem(hashlife_pattern *pattern);

/* For a result of hashlife_find_growth(): saves a file in which Coq proves that the pattern grows
 * without limit. If the proof is by parts, it first seeks one of the whole. */
HASHLIFE_API hashlife_status hashlife_save_theorem(hashlife_growth *growth, const char *path);

/* Checks a certificate, gzip or not, without the engine. Gives what it establishes and, unless
 * `start` is NULL, the pattern that it speaks of. */
HASHLIFE_API hashlife_status hashlife_verify(hashlife_universe *universe, FILE *stream,
                                             const char *name, hashlife_growth **growth,
                                             hashlife_pattern **start);

/* Accepts NULL. Freeing the universe frees its remaining results too. */
HASHLIFE_API void hashlife_growth_free(hashlife_growth *growth);

/* ---- Identifying. doc/identify.md defines the kinds. ---- */

typedef enum hashlife_kind {
    HASHLIFE_KIND_UNKNOWN = 0,
    HASHLIFE_KIND_DIES = 1,
    HASHLIFE_KIND_STILL_LIFE = 2,
    HASHLIFE_KIND_OSCILLATOR = 3,
    HASHLIFE_KIND_SPACESHIP = 4,
    HASHLIFE_KIND_SETTLES = 5,
    HASHLIFE_KIND_GUN = 6,
    HASHLIFE_KIND_PUFFER = 7,
    HASHLIFE_KIND_RAKE = 8,
    HASHLIFE_KIND_BREEDER = 9,
    HASHLIFE_KIND_REPLICATOR = 10,
    HASHLIFE_KIND_WICKSTRETCHER = 11
} hashlife_kind;

/* "still-life" and so on; NULL past the last. */
HASHLIFE_API const char *hashlife_kind_name(hashlife_kind kind);

typedef struct hashlife_tally {
    const char *apgcode; /* for an object that has none, its kind and period, as in "ov_p30" */
    const char *name;    /* or NULL */
    uint64_t count;
} hashlife_tally;

/* A text or list that does not apply is NULL. Lists end with NULL, and start with the commonest. */
typedef struct hashlife_identity {
    hashlife_kind kind;
    const char *period, *dx, *dy; /* the least period, and the displacement in it */
    const char *speed;            /* as "c/4 diagonal" or "(2,1)c/6" */
    const char *apgcode, *name;
    const char *settles, *final_population; /* the generation at which the game ends */
    const hashlife_tally *const *census;    /* of what is left then */
    const hashlife_tally *const *emits;     /* in one period */
    uint32_t copies;                        /* that a replicator makes in its period */
    const char *growth;                     /* the class, if it is proved */
    hashlife_answer claim_holds;            /* whether it returns after the claimed period */
    /* For an unknown kind: a bit for each kind that it is not, and the evidence. */
    uint32_t ruled_out;
    const char *no_period_up_to, *alive_at;
    hashlife_status limit; /* what cut the work short, if anything did */
    /* For a breeder, `emits` tells how many more it makes in each span of so many generations than
     * in the span before. */
    const char *emits_span;
    const char *dz; /* goes with dx and dy, in three dimensions */
} hashlife_identity;

/* Works until it knows, the progress callback cancels, or memory runs out. In each case it
 * succeeds, with what it knows by then. `claimed_period`, unless NULL, is tested first and reduced
 * to the least. The result lives until the pattern is freed or identified again. */
HASHLIFE_API hashlife_status hashlife_identify(hashlife_pattern *pattern,
                                               const char *claimed_period,
                                               const hashlife_identity **identity);

typedef enum hashlife_outcome {
    HASHLIFE_SHOT_CHANGED = 0, /* the target is not as it was, or more than gliders is left */
    HASHLIFE_SHOT_PASSED = 1,
    HASHLIFE_SHOT_EATEN = 2,
    HASHLIFE_SHOT_REFLECTED = 3,
    HASHLIFE_SHOT_DUPLICATED = 4
} hashlife_outcome;

typedef struct hashlife_glider {
    int32_t dx, dy; /* each 1 or -1 */
    int32_t turn;   /* 0, 90 to the right, -90 to the left, or 180 */
    int64_t delay;  /* in generations */
    int64_t offset; /* in lanes to the right of the incoming glider's, if they are parallel */
} hashlife_glider;

typedef struct hashlife_shot {
    int32_t dx, dy, lane;
    uint32_t phase; /* the target's generation, from its own, when the glider is placed */
    int64_t x, y;   /* the top-left of the glider's box then; it is the bundled one, mirrored */
    hashlife_outcome outcome;
    const hashlife_glider *const *gliders; /* that leave; ends with NULL */
} hashlife_shot;

/* The shot lasts only for the call. Returning false cancels. */
typedef bool (*hashlife_shot_callback)(const hashlife_shot *shot, void *data);

/* Fires a glider at a still life or an oscillator from every direction, on every lane near it, in
 * every phase. */
HASHLIFE_API hashlife_status hashlife_probe(hashlife_pattern *pattern,
                                            hashlife_shot_callback callback, void *data);

/* ---- Life backwards. doc/backwards.md has the details. ---- */

/* Any incremental SAT solver, in the terms of IPASIR. The caller stops it at its own limits. */
typedef struct hashlife_solver {
    void *(*open)(void *data); /* NULL if out of memory */
    void (*add)(void *solver, int literal);
    int (*solve)(void *solver);              /* 10 if satisfiable, 20 if not, 0 if stopped */
    int (*value)(void *solver, int literal); /* positive if it is true */
    void (*close)(void *solver);
    void *data;
} hashlife_solver;

enum { HASHLIFE_USUAL_MARGIN = -1 };

typedef struct hashlife_ancestry {
    hashlife_answer exists;     /* within the margin */
    hashlife_answer orphan;     /* no surroundings could produce the pattern's bounding box */
    hashlife_answer is_minimal; /* yes only if that was sought, and proved */
    int32_t margin;
    hashlife_status limit; /* what cut the search short, if anything did */
} hashlife_ancestry;

/* Seeks a pattern that, after `generations`, is exactly this one, with all its cells within
 * `margin` of this one's bounding box. At a limit it succeeds, with what it knows. `*predecessor`
 * is NULL if none was found. `*ancestry` lives until this pattern is freed or searched again. */
HASHLIFE_API hashlife_status hashlife_find_predecessor(hashlife_pattern *pattern,
                                                       uint32_t generations, int32_t margin,
                                                       bool fewest_cells,
                                                       const hashlife_solver *solver,
                                                       const hashlife_ancestry **ancestry,
                                                       hashlife_pattern **predecessor);

/* Saves that question as a DIMACS formula. A path that ends in ".gz" is compressed. */
HASHLIFE_API hashlife_status hashlife_save_formula(hashlife_pattern *pattern, uint32_t generations,
                                                   int32_t margin, const char *path);

typedef struct hashlife_witness {
    size_t example; /* the index of the pattern that has the neighbourhood */
    const char *x, *y;
} hashlife_witness;

typedef struct hashlife_lesson {
    const char *rule;   /* the simplest that fits; NULL if none does */
    const char *family; /* "life-like", "isotropic" or "general" */
    const char *const
        *undetermined; /* the transitions that the examples never show; ends with NULL */
    /* If no rule fits: a neighbourhood, as "010/110/001", and two cells that have it. */
    const char *neighbourhood;
    const hashlife_witness *lives, *dies;
} hashlife_lesson;

/* Finds the two-state rule that takes each pattern to the next, on the unbounded plane. They share
 * a universe; their own rules are ignored. The result lives until the first pattern is freed or
 * learnt from again. */
HASHLIFE_API hashlife_status hashlife_learn(hashlife_pattern *const *patterns, size_t count,
                                            const hashlife_lesson **lesson);

/* ---- The game for two. doc/variants.md has its rules. Squares are named as in chess, and several
 * are joined by commas. ---- */

typedef struct hashlife_game hashlife_game;

typedef enum hashlife_side {
    HASHLIFE_NEITHER = 0,
    HASHLIFE_WHITE = 1,
    HASHLIFE_BLACK = 2,
    HASHLIFE_BOTH = 3
} hashlife_side;

/* On an empty board, with 1 to 26 squares a side. A move adds up to `pieces`. The game ends after
 * `turns` moves each, unless that is 0. It must be freed before its universe is. */
HASHLIFE_API hashlife_status hashlife_game_new(hashlife_universe *universe, uint32_t board,
                                               uint32_t pieces, uint32_t turns,
                                               hashlife_game **game);

/* Accepts NULL. */
HASHLIFE_API void hashlife_game_free(hashlife_game *game);

/* Each of these starts the game afresh: from the squares given; from `count` pieces each at random,
 * in mirror image; or from an empty board, on which the players first place so many, one by one. */
HASHLIFE_API hashlife_status hashlife_game_set_up(hashlife_game *game, const char *white,
                                                  const char *black);
HASHLIFE_API hashlife_status hashlife_game_deal(hashlife_game *game, uint32_t count, uint64_t seed);
HASHLIFE_API hashlife_status hashlife_game_await_pieces(hashlife_game *game, uint32_t count);

/* A move is squares, or "pass". An illegal one fails with HASHLIFE_ERROR_INPUT. */
HASHLIFE_API hashlife_status hashlife_game_play(hashlife_game *game, const char *move);

/* Takes back the latest move or placement. False if there is none. */
HASHLIFE_API bool hashlife_game_undo(hashlife_game *game);

typedef struct hashlife_position {
    uint32_t board;
    const char *white, *black; /* sorted by file, and then by rank */
    uint32_t white_count, black_count;
    uint32_t moves;       /* made so far, without placements */
    uint32_t placements;  /* still to come before the first move */
    hashlife_side next;   /* neither, once the game is over */
    hashlife_side winner; /* both for a draw */
} hashlife_position;

/* Valid until the game is changed or asked again. */
HASHLIFE_API const hashlife_position *hashlife_game_position(hashlife_game *game);

/* Both count from 0. */
HASHLIFE_API hashlife_side hashlife_game_piece(const hashlife_game *game, uint32_t file,
                                               uint32_t rank);

/* Chooses a move by looking up to `depth` moves ahead, from 1 to 32. Unless `seconds` is 0, it
 * stops by then with the best so far. Otherwise the position, the depth and the seed decide it. The
 * text is valid until the next choice. */
HASHLIFE_API hashlife_status hashlife_game_choose(hashlife_game *game, uint32_t depth,
                                                  double seconds, uint64_t seed, const char **move);

/* ---- Writing. A format is named by its extension: "rle", "mc", "cells", "lif" or "rle3", with
 * ".gz" to compress. ---- */

/* Checks that a format, or that of a path, has the pattern's number of dimensions. */
HASHLIFE_API hashlife_status hashlife_check_dimensions(hashlife_pattern *pattern,
                                                       const char *format);

/* The path's extension picks the format. The file appears whole or not at all. */
HASHLIFE_API hashlife_status hashlife_save(hashlife_pattern *pattern, const char *path);

/* Flushes the stream but leaves it open. */
HASHLIFE_API hashlife_status hashlife_write(hashlife_pattern *pattern, FILE *stream,
                                            const char *name, const char *format);

/* Writes to memory, outside the limit. A zero follows the `size` bytes. Release them with free().
 */
HASHLIFE_API hashlife_status hashlife_to_bytes(hashlife_pattern *pattern, const char *format,
                                               char **bytes, size_t *size);

/* The same in a format that holds any pattern, for hashlife_parse() to read on any machine. */
HASHLIFE_API hashlife_status hashlife_pack(hashlife_pattern *pattern, char **bytes, size_t *size);

/* ---- Checkpoints: Macrocell files that also tell which pattern they came from. A path that ends
 * in ".gz" is compressed. ---- */

/* `reached` is a later generation of `start`. The file is replaced whole or not at all. */
HASHLIFE_API hashlife_status hashlife_save_checkpoint(hashlife_pattern *start,
                                                      hashlife_pattern *reached, const char *path);

/* Gives NULL if the file is absent or empty. Fails if it holds anything but a checkpoint of
 * `start`, or if none could be saved there. */
HASHLIFE_API hashlife_status hashlife_load_checkpoint(hashlife_pattern *start, const char *path,
                                                      hashlife_pattern **reached);

/* ---- Long runs: advancing that keeps the latest exact state, and resumes from a checkpoint ----
 */

typedef struct hashlife_long_run hashlife_long_run;

/* Plans a run to generation `number`, or that far from `start`, which must outlive the run. Unless
 * `checkpoint` is NULL, locks that file against other runs, and resumes from it if it is there. */
HASHLIFE_API hashlife_status hashlife_long_run_open(hashlife_pattern *start, const char *number,
                                                    bool is_distance, const char *checkpoint,
                                                    hashlife_long_run **run);

HASHLIFE_API const char *hashlife_long_run_goal(const hashlife_long_run *run);

/* The latest exact state, at first perhaps `start`. It lasts until the run goes on. */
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

#ifdef __cplusplus
}
#endif

#endif
