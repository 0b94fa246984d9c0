/* hashlife render: a picture of one generation, or a film of many. */
#include "program/commands/commands.h"
#include "program/commands/render_frames.h"
#include "program/commands/render_framing.h"
#include "program/graphics.h"
#include "program/print.h"

#include <stdlib.h>
#include <string.h>

enum { PICTURE_SIDE = 1600, FILM_SIDE = 640 };

typedef struct shoot {
    session *session;
    const char *operand;
    frame_files frames;
    uint32_t width, height;
    bool has_caption;
    hashlife_pattern *pattern;
    hashlife_pattern **reached; /* by frame; NULL where it is not at hand */
    picture image;
    const hashlife_rectangle *window; /* NULL while it holds no cell */
    framing view;
    /* In their place, for a solid: */
    bool is_solid;
    const hashlife_cuboid *cuboid;
    hashlife_cube_picture cubes;
} shoot;

static int read_options(shoot *job) {
    static const char *const formats[] = {"png", "svg", "gif", NULL};
    session *const current = job->session;
    if (current->arguments->operand_count > 1)
        return usage_error(current->arguments, "render takes one pattern, not several");
    int status = frames_open(&job->frames, current, formats);
    job->width = job->height = job->frames.is_film ? FILM_SIDE : PICTURE_SIDE;
    if (!job->frames.out.format) {
        terminal_size(&job->width, &job->height);
        job->height = 2 * (job->height - 1);
    }
    status = status ? status : output_size(current, &job->width, &job->height);
    /* It comes out of the size, unless that leaves too little. */
    const uint32_t caption = picture_caption_height(job->width);
    job->has_caption = job->frames.is_film && job->height > 3 * caption && load_graphics() &&
                       load_graphics()->write_line;
    job->height -= job->has_caption ? caption : 0;
    return status;
}

/* The frame before it must be at hand. */
static hashlife_status reach_frame(shoot *job, size_t index) {
    hashlife_pattern **const next = &job->reached[index];
    return *next ? HASHLIFE_OK
                 : hashlife_advance_to(index ? next[-1] : job->pattern,
                                       job->frames.generations[index], next);
}

static void drop_frame(shoot *job, size_t index) {
    hashlife_pattern_free(job->reached[index]);
    job->reached[index] = NULL;
}

static hashlife_status widen_window(shoot *job, hashlife_pattern *pattern) {
    hashlife_universe *const universe = job->session->universe;
    const hashlife_rectangle *bounds = NULL;
    const hashlife_cuboid *cuboid = NULL;
    const hashlife_status status =
        job->is_solid ? hashlife_solid_bounds(pattern, &cuboid) : hashlife_bounds(pattern, &bounds);
    return status          ? status
           : job->is_solid ? hashlife_enclose_cuboids(universe, job->cuboid, cuboid, &job->cuboid)
                           : hashlife_enclose(universe, job->window, bounds, &job->window);
}

/* Widens the view to all frames. The first, which may be far ahead, is always kept. */
static int survey_frames(shoot *job) {
    session *const current = job->session;
    hashlife_status status = HASHLIFE_OK;
    for (size_t index = 0; status == HASHLIFE_OK && index < job->frames.count; index++) {
        status = reach_frame(job, index);
        status = status ? status : widen_window(job, job->reached[index]);
        if (index > 1 && !session_has_memory_to_spare(current))
            drop_frame(job, index - 1);
    }
    return session_report(current, status, job->operand);
}

static hashlife_status draw_frame(shoot *job, hashlife_pattern *pattern) {
    if (job->has_caption)
        picture_write_caption(&job->image, hashlife_generation(pattern), job->frames.generations[0],
                              job->frames.generations[job->frames.count - 1]);
    if (job->is_solid) {
        job->cubes.shades = job->image.pixels;
        return hashlife_render_cubes(pattern, job->cuboid, &job->cubes);
    }
    const hashlife_status status = framing_sample(&job->view, pattern, &job->image);
    if (status == HASHLIFE_OK)
        picture_paint(&job->image, &job->frames.out.drawn);
    return status;
}

static int write_frames(shoot *job) {
    int status = frames_start(&job->frames);
    for (size_t index = 0; index < job->frames.count && status == 0; index++) {
        hashlife_status outcome = reach_frame(job, index);
        if (index)
            drop_frame(job, index - 1);
        outcome = outcome ? outcome : draw_frame(job, job->reached[index]);
        if (outcome != HASHLIFE_OK)
            status = session_report(job->session, outcome, job->operand);
        else if (!frames_add(&job->frames, &job->image))
            break;
    }
    return frames_finish(&job->frames, status);
}

/* A picture does not show its own scale. */
static int describe(const shoot *job) {
    const framing *const view = &job->view;
    const char *const generation = job->frames.generations[job->frames.count - 1];
    const magnification ratio = framing_magnification(view);
    if (option_value(job->session, OPTION_JSON))
        return print_json(json_pack(
            "{so ss ss? ss? si so si si si}", "pattern", json_text(job->operand), "generation",
            generation, "x", view->x, "y", view->y, "scale", (int)ratio.scale, "zoom",
            job->is_solid ? json_null() : json_integer(ratio.zoom), "width", (int)job->image.width,
            "height", (int)job->image.height, "frames", (int)job->frames.count));
    print_number("generation ", generation, "; ");
    if (!job->is_solid)
        printf("top left (%s, %s); ", view->x, view->y);
    if (view->scale && view->densities)
        printf("2^%u cells are %.4g pixels wide\n", view->scale, view->zoom);
    else if (view->scale)
        printf("a %s is 2^%u cells wide\n", job->is_solid ? "cube" : "pixel", view->scale);
    else if (job->is_solid)
        puts("a cube is a cell");
    else
        printf("a cell is %.5g pixel%s wide\n", view->zoom, view->zoom == 1 ? "" : "s");
    return 0;
}

static int prepare_cubes(shoot *job) {
    session *const current = job->session;
    hashlife_cube_picture *const cubes = &job->cubes;
    *cubes = (hashlife_cube_picture){.width = job->width, .height = job->height};
    int status = session_report(current, hashlife_render_cubes(job->reached[0], job->cuboid, cubes),
                                job->operand);
    status =
        status ? status
               : session_set_aside(current, (uint64_t)cubes->width * cubes->height + ENCODER_BYTES);
    if (status == 0 && !picture_open_shaded(&job->image, cubes->width, cubes->height))
        return report_no_memory();
    job->view.scale = cubes->scale;
    return status;
}

static int make_pictures(shoot *job) {
    const output *const out = &job->frames.out;
    job->is_solid = hashlife_dimensions(job->pattern) == 3;
    if (job->is_solid && job->window)
        return usage_error(job->session->arguments,
                           "--window is only for the plane, and this pattern has three dimensions");
    job->reached = calloc(job->frames.count, sizeof(hashlife_pattern *));
    if (!job->reached)
        return report_no_memory();
    const bool is_vector = out->format && strcmp(out->format, "svg") == 0;
    int status = job->window ? 0 : survey_frames(job);
    status = status          ? status
             : job->is_solid ? prepare_cubes(job)
                             : framing_open(&job->view, job->session, job->window, job->width,
                                            job->height, is_vector, job->pattern, &job->image);
    if (status == 0 && job->has_caption && !picture_add_caption(&job->image))
        status = report_no_memory();
    status = status ? status : write_frames(job);
    return status || (out->format && !out->path) ? status : describe(job);
}

int render_command(session *current) {
    shoot job = {
        .session = current, .operand = current->arguments->operands[0], .window = current->window};
    int status = read_options(&job);
    if (status == 0 && option_value(current, OPTION_JSON) && !job.frames.out.path)
        status = usage_error(current->arguments, "--json needs -o FILE for the picture");
    status = status ? status : session_load(current, job.operand, &job.pattern);
    status = status ? status : frames_plan(&job.frames, job.pattern, job.operand);
    status = status ? status : make_pictures(&job);
    picture_close(&job.image);
    framing_close(&job.view);
    frames_close(&job.frames);
    free(job.reached);
    return status;
}
