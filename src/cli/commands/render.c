/* hashlife render: a picture of one generation, or a film of many. */
#include "cli/commands/commands.h"
#include "cli/output.h"
#include "cli/print.h"
#include "draw/picture.h"

#include <stdlib.h>
#include <string.h>

enum {
    PICTURE_SIDE = 1600,
    FILM_SIDE = 640,
    USUAL_ZOOM = 24, /* at most, unless --size asks for more */
    USUAL_FRAMES = 121,
    MOST_FRAMES = 10000,
    USUAL_DELAY = 80,
    /* Browsers play a shorter delay as a tenth of a second. */
    SHORTEST_DELAY = 20,
    LONGEST_DELAY = 600000,
    ENCODER_BYTES = 2 * 1024 * 1024
};

typedef struct frame {
    char *generation;
    hashlife_pattern *pattern; /* or NULL */
} frame;

typedef struct shoot {
    session *session;
    const char *operand;
    output out;
    bool is_film;
    uint64_t points, delay;
    uint32_t width, height;
    const hashlife_rectangle *window; /* NULL while it holds no cell */
    hashlife_view view;
    hashlife_pattern *pattern;
    frame *frames;
    size_t frame_count;
    picture image;
    film animation;
} shoot;

static int read_window(shoot *job) {
    session *const current = job->session;
    const char *const given = option_value(current, OPTION_WINDOW);
    char *const copy = given ? strdup(given) : NULL;
    if (!copy)
        return given ? report_no_memory() : 0;
    char *rest = copy;
    const char *words[4];
    for (size_t field = 0; field < 4; field++)
        words[field] = strsep(&rest, ",");
    const hashlife_rectangle window = {words[0], words[1], words[2], words[3]};
    const bool ok = words[3] && !rest &&
                    hashlife_enclose(current->universe, &window, NULL, &job->window) == HASHLIFE_OK;
    free(copy);
    return ok ? 0
              : usage_error(current->arguments,
                            "--window '%s': expected X,Y,WIDTH,HEIGHT, such as -50,1e9,100,80",
                            given);
}

static int read_options(shoot *job) {
    static const char *const formats[] = {"png", "gif", NULL};
    session *const current = job->session;
    if (current->arguments->operand_count > 1)
        return usage_error(current->arguments, "render takes one pattern, not several");
    int status = session_check_range(current, &job->points);
    status = status ? status : session_count(current, OPTION_DELAY, 10, LONGEST_DELAY, &job->delay);
    status = status ? status : output_plan(current, formats, &job->out);
    if (status)
        return status;
    const char *const format = job->out.format;
    job->is_film = format && strcmp(format, "gif") == 0;
    if (!job->is_film &&
        (option_value(current, OPTION_FROM) || option_value(current, OPTION_EVERY) ||
         option_value(current, OPTION_DELAY) || job->points))
        return usage_error(current->arguments,
                           "--from, --every, --points and --delay are for a GIF");
    if (job->delay < SHORTEST_DELAY && !option_value(current, OPTION_QUIET))
        complain("warning: browsers slow down a GIF with a delay under %d ms, so that is used",
                 SHORTEST_DELAY);
    job->delay = job->delay < SHORTEST_DELAY ? SHORTEST_DELAY : job->delay;
    job->width = job->height = job->is_film ? FILM_SIDE : PICTURE_SIDE;
    if (!format) {
        terminal_size(&job->width, &job->height);
        job->height = 2 * (job->height - 1);
    }
    status = output_size(current, &job->width, &job->height);
    return status || !format ? status : output_refuse(&job->out, picture_check_format(format));
}

static bool add_frame(const hashlife_sample *sample, void *data) {
    shoot *const job = data;
    if (job->frame_count == MOST_FRAMES)
        return false;
    job->frames[job->frame_count].generation = strdup(sample->generation);
    return job->frames[job->frame_count++].generation != NULL;
}

static int plan_frames(shoot *job) {
    session *const current = job->session;
    const char *const from = option_value(current, OPTION_FROM);
    const char *const every = option_value(current, OPTION_EVERY);
    const char *to = option_value(current, OPTION_TO);
    to = to ? to : from ? from : hashlife_generation(job->pattern);
    job->frames = calloc(MOST_FRAMES, sizeof *job->frames);
    if (!job->frames)
        return report_no_memory();
    const hashlife_status status = hashlife_curve(job->pattern, job->is_film ? from : to, to, every,
                                                  job->points || every ? job->points : USUAL_FRAMES,
                                                  HASHLIFE_CURVE_GENERATIONS_ONLY, add_frame, job);
    if (status == HASHLIFE_CANCELLED && job->frame_count == MOST_FRAMES)
        return usage_error(current->arguments, "a GIF has at most %d frames; raise --every",
                           MOST_FRAMES);
    return session_report(current, status, job->operand);
}

/* The frame before it must be at hand. */
static hashlife_status reach_frame(shoot *job, size_t index) {
    frame *const next = &job->frames[index];
    return next->pattern ? HASHLIFE_OK
                         : hashlife_advance_to(index ? next[-1].pattern : job->pattern,
                                               next->generation, &next->pattern);
}

static void drop_frame(shoot *job, size_t index) {
    hashlife_pattern_free(job->frames[index].pattern);
    job->frames[index].pattern = NULL;
}

/* Widens the view to all frames. The first, which may be far ahead, is always kept. */
static int survey_frames(shoot *job) {
    session *const current = job->session;
    hashlife_status status = HASHLIFE_OK;
    for (size_t index = 0; status == HASHLIFE_OK && index < job->frame_count; index++) {
        const hashlife_rectangle *bounds = NULL;
        status = reach_frame(job, index);
        status = status ? status : hashlife_bounds(job->frames[index].pattern, &bounds);
        status = status ? status
                        : hashlife_enclose(current->universe, job->window, bounds, &job->window);
        if (index > 1 && !session_has_memory_to_spare(current))
            drop_frame(job, index - 1);
    }
    return session_report(current, status, job->operand);
}

static hashlife_status sample_frame(shoot *job, hashlife_pattern *pattern) {
    const hashlife_view *const view = &job->view;
    return hashlife_render(pattern, view->x, view->y, view->scale, view->width, view->height,
                           job->image.densities, job->image.inks > 1 ? job->image.states : NULL);
}

static const char *draw_frame(shoot *job) {
    outlet *const out = &job->out.drawn;
    monitor_clear_line(&job->session->monitor);
    picture_paint(&job->image, out);
    if (!outlet_goes_on(out))
        return NULL;
    if (job->out.format)
        return job->is_film ? film_add(&job->animation, &job->image)
                            : picture_as_png(&job->image, out);
    picture_as_text(&job->image, terminal_has_colours(), out->stream);
    return NULL;
}

static int write_frames(shoot *job) {
    int status = output_open(&job->out);
    const char *failure = NULL;
    job->animation = (film){.out = &job->out.drawn, .delay = (uint32_t)(job->delay + 5) / 10};
    for (size_t index = 0;
         index < job->frame_count && status == 0 && !failure && !job->out.drawn.is_stopped;
         index++) {
        hashlife_status outcome = reach_frame(job, index);
        if (index)
            drop_frame(job, index - 1);
        outcome = outcome ? outcome : sample_frame(job, job->frames[index].pattern);
        if (outcome == HASHLIFE_OK)
            failure = draw_frame(job);
        else
            status = session_report(job->session, outcome, job->operand);
    }
    const char *const ending = job->is_film ? film_end(&job->animation) : NULL;
    return output_close(&job->out, status, failure ? failure : ending);
}

/* A picture does not show its own scale. */
static int describe(const shoot *job) {
    const hashlife_view *const window = &job->view;
    const char *const generation = job->frames[job->frame_count - 1].generation;
    const char *const x = window->x;
    const char *const y = window->y;
    int status = 0;
    if (option_value(job->session, OPTION_JSON)) {
        status = print_json(json_pack("{so ss ss ss si si si si si}", "pattern",
                                      json_text(job->operand), "generation", generation, "x", x,
                                      "y", y, "scale", (int)window->scale, "zoom",
                                      (int)window->zoom, "width", (int)job->image.width, "height",
                                      (int)job->image.height, "frames", (int)job->frame_count));
    } else {
        fputs("generation ", stdout);
        print_grouped(stdout, generation);
        printf("; top left (%s, %s); ", x, y);
        if (window->scale)
            printf("a pixel is 2^%u cells wide\n", window->scale);
        else
            printf("a cell is %u pixel%s wide\n", window->zoom, window->zoom > 1 ? "s" : "");
    }
    return status;
}

static int make_pictures(shoot *job) {
    session *const current = job->session;
    const hashlife_view *window = NULL;
    const uint32_t zoom = option_value(current, OPTION_SIZE) ? UINT32_MAX : USUAL_ZOOM;
    const hashlife_status fitted =
        hashlife_fit_view(current->universe, job->window, !option_value(current, OPTION_WINDOW),
                          job->width, job->height, job->out.format ? zoom : 2, &window);
    if (fitted != HASHLIFE_OK)
        return session_report(current, fitted, job->operand);
    job->view = *window;
    int status = session_set_aside(
        current, picture_bytes(window->width, window->height, window->zoom) + ENCODER_BYTES);
    const uint8_t *colours[PALETTE_SIZE];
    for (uint32_t state = 0; state < PALETTE_SIZE; state++)
        colours[state] = hashlife_state_colour(job->pattern, state);
    if (status == 0 && !picture_open(&job->image, window->width, window->height, window->zoom,
                                     hashlife_state_count(job->pattern), colours))
        status = report_no_memory();
    status = status ? status : write_frames(job);
    return status || (job->out.format && !job->out.path) ? status : describe(job);
}

int render_command(session *current) {
    shoot job = {
        .session = current, .operand = current->arguments->operands[0], .delay = USUAL_DELAY};
    int status = read_window(&job);
    status = status ? status : read_options(&job);
    if (status == 0 && option_value(current, OPTION_JSON) && !job.out.path)
        status = usage_error(current->arguments, "--json needs -o FILE for the picture");
    status = status ? status : session_load(current, job.operand, &job.pattern);
    status = status ? status : plan_frames(&job);
    status = status || job.window ? status : survey_frames(&job);
    status = status ? status : make_pictures(&job);
    picture_close(&job.image);
    for (size_t index = 0; index < job.frame_count; index++)
        free(job.frames[index].generation);
    free(job.frames);
    return status;
}
