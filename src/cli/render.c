/* hashlife render: a picture of one generation, or a film of many. */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/print.h"
#include "cli/view.h"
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
    LONGEST_DELAY = 600000,
    ENCODER_BYTES = 2 * 1024 * 1024
};

typedef struct shoot {
    session *session;
    const char *operand;
    output out;
    bool is_film;
    uint64_t points, delay;
    uint32_t width, height;
    view window;
    hashlife_pattern *pattern;
    char **generations; /* of the frames */
    size_t frame_count;
    picture image;
    film animation;
} shoot;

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
    view_include(&job->window, sample->bounds);
    job->generations[job->frame_count] = strdup(sample->generation);
    return job->generations[job->frame_count++] != NULL;
}

/* Lists the frames, and widens the view to all of them. */
static int plan_frames(shoot *job) {
    session *const current = job->session;
    const char *const from = option_value(current, OPTION_FROM);
    const char *const every = option_value(current, OPTION_EVERY);
    const char *to = option_value(current, OPTION_TO);
    to = to ? to : from ? from : hashlife_generation(job->pattern);
    job->generations = calloc(MOST_FRAMES, sizeof *job->generations);
    if (!job->generations)
        return report_no_memory();
    const hashlife_status status =
        hashlife_curve(job->pattern, job->is_film ? from : to, to, every,
                       job->points || every ? job->points : USUAL_FRAMES,
                       job->window.is_given ? 0 : HASHLIFE_CURVE_BOUNDS, add_frame, job);
    if (status == HASHLIFE_CANCELLED && job->frame_count == MOST_FRAMES)
        return usage_error(current->arguments, "a GIF has at most %d frames; raise --every",
                           MOST_FRAMES);
    return session_report(current, status, job->operand);
}

static int paint_frame(shoot *job, const char *generation) {
    const view *const window = &job->window;
    hashlife_pattern *const earlier = job->pattern;
    hashlife_status status = hashlife_advance_to(earlier, generation, &job->pattern);
    hashlife_pattern_free(earlier);
    char *const x = mpz_get_str(NULL, 10, window->start[0]);
    char *const y = mpz_get_str(NULL, 10, window->start[1]);
    if (status == HASHLIFE_OK)
        status = hashlife_render(job->pattern, x, y, window->scale, window->samples[0],
                                 window->samples[1], job->image.densities,
                                 job->image.inks > 1 ? job->image.states : NULL);
    free(x);
    free(y);
    if (status == HASHLIFE_OK && !monitor_is_in_time(&job->session->monitor))
        status = HASHLIFE_CANCELLED;
    if (status == HASHLIFE_OK)
        picture_paint(&job->image);
    return session_report(job->session, status, job->operand);
}

static int write_frames(shoot *job) {
    int status = output_open(&job->out);
    const char *failure = NULL;
    job->animation = (film){.stream = job->out.stream, .delay = (uint32_t)(job->delay + 5) / 10};
    for (size_t frame = 0; frame < job->frame_count && status == 0 && !failure; frame++) {
        status = paint_frame(job, job->generations[frame]);
        if (status == 0 && job->is_film)
            failure = film_add(&job->animation, &job->image);
        else if (status == 0 && job->out.format)
            failure = picture_as_png(&job->image, job->out.stream);
        else if (status == 0)
            picture_as_text(&job->image, terminal_has_colours(), job->out.stream);
    }
    const char *const ending = job->is_film ? film_end(&job->animation) : NULL;
    return output_close(&job->out, status, failure ? failure : ending);
}

/* A picture does not show its own scale. */
static int describe(const shoot *job) {
    const view *const window = &job->window;
    const char *const generation = job->generations[job->frame_count - 1];
    char *const x = mpz_get_str(NULL, 10, window->start[0]);
    char *const y = mpz_get_str(NULL, 10, window->start[1]);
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
    free(x);
    free(y);
    return status;
}

static int make_pictures(shoot *job) {
    session *const current = job->session;
    const view *const window = &job->window;
    view_fit(&job->window, job->width, job->height,
             !job->out.format                     ? 2
             : option_value(current, OPTION_SIZE) ? UINT32_MAX
                                                  : USUAL_ZOOM);
    int status = session_set_aside(
        current,
        picture_bytes(window->samples[0], window->samples[1], window->zoom) + ENCODER_BYTES);
    if (status == 0 && !picture_open(&job->image, window->samples[0], window->samples[1],
                                     window->zoom, hashlife_state_count(job->pattern)))
        status = report_no_memory();
    status = status ? status : write_frames(job);
    return status || (job->out.format && !job->out.path) ? status : describe(job);
}

int render_command(session *current) {
    shoot job = {
        .session = current, .operand = current->arguments->operands[0], .delay = USUAL_DELAY};
    int status = view_open(&job.window, current);
    status = status ? status : read_options(&job);
    if (status == 0 && option_value(current, OPTION_JSON) && !job.out.path)
        status = usage_error(current->arguments, "--json needs -o FILE for the picture");
    status = status ? status : session_load(current, job.operand, &job.pattern);
    status = status ? status : plan_frames(&job);
    status = status ? status : make_pictures(&job);
    picture_close(&job.image);
    for (size_t frame = 0; frame < job.frame_count; frame++)
        free(job.generations[frame]);
    free(job.generations);
    view_close(&job.window);
    return status;
}
