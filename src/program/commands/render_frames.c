#include "program/commands/render_frames.h"

#include "program/print.h"

#include <stdlib.h>

enum {
    USUAL_FRAMES = 121,
    MOST_FRAMES = 10000,
    USUAL_DELAY = 80,
    /* Browsers play a shorter delay as a tenth of a second. */
    SHORTEST_DELAY = 20,
    LONGEST_DELAY = 600000
};

int frames_open(frame_files *frames, session *current, const char *const *formats) {
    *frames = (frame_files){.session = current, .delay = USUAL_DELAY};
    int status = session_check_range(current, &frames->points);
    status =
        status ? status : session_count(current, OPTION_DELAY, 10, LONGEST_DELAY, &frames->delay);
    status = status ? status : output_plan(current, formats, &frames->out);
    if (status)
        return status;
    const char *const format = frames->out.format;
    frames->is_film = format && strcmp(format, "gif") == 0;
    if (!frames->is_film &&
        (option_value(current, OPTION_FROM) || option_value(current, OPTION_EVERY) ||
         option_value(current, OPTION_DELAY) || frames->points))
        return usage_error(current->arguments,
                           "--from, --every, --points and --delay are for a GIF");
    if (frames->delay < SHORTEST_DELAY && !option_value(current, OPTION_QUIET))
        complain("warning: browsers slow down a GIF with a delay under %d ms, so that is used",
                 SHORTEST_DELAY);
    frames->delay = frames->delay < SHORTEST_DELAY ? SHORTEST_DELAY : frames->delay;
    return format ? output_refuse(&frames->out, picture_check_format(format)) : 0;
}

void frames_close(frame_files *frames) {
    for (size_t index = 0; index < frames->count; index++)
        free(frames->generations[index]);
    free(frames->generations);
}

static bool add_generation(const hashlife_sample *sample, void *data) {
    frame_files *const frames = data;
    if (frames->count == MOST_FRAMES)
        return false;
    frames->generations[frames->count] = strdup(sample->generation);
    return frames->generations[frames->count++] != NULL;
}

int frames_plan(frame_files *frames, hashlife_pattern *pattern, const char *operand) {
    session *const current = frames->session;
    const char *const from = option_value(current, OPTION_FROM);
    const char *const every = option_value(current, OPTION_EVERY);
    const bool has_goal = option_value(current, OPTION_TO) || option_value(current, OPTION_BY);
    frames->generations = calloc(MOST_FRAMES, sizeof *frames->generations);
    char *const to = !frames->generations ? NULL
                     : from && !has_goal  ? strdup(from)
                                          : session_goal(current, hashlife_generation(pattern));
    if (!to)
        return report_no_memory();
    const hashlife_status status =
        hashlife_curve(pattern, frames->is_film ? from : to, to, every,
                       frames->points || every ? frames->points : USUAL_FRAMES,
                       HASHLIFE_CURVE_GENERATIONS_ONLY, add_generation, frames);
    free(to);
    if (status == HASHLIFE_CANCELLED && frames->count == MOST_FRAMES)
        return usage_error(current->arguments, "a GIF has at most %d frames; raise --every",
                           MOST_FRAMES);
    return session_report(current, status, operand);
}

int frames_start(frame_files *frames) {
    frames->animation =
        (film){.out = &frames->out.drawn, .delay = (uint32_t)(frames->delay + 5) / 10};
    return output_open(&frames->out);
}

bool frames_add(frame_files *frames, const picture *image) {
    outlet *const out = &frames->out.drawn;
    monitor_clear_line(&frames->session->monitor);
    if (!outlet_goes_on(out))
        return false;
    if (frames->out.format && strcmp(frames->out.format, "svg") == 0)
        picture_as_svg(image, out);
    else if (frames->out.format)
        frames->failure =
            frames->is_film ? film_add(&frames->animation, image) : picture_as_png(image, out);
    else
        picture_as_text(image, terminal_has_colours(), out->stream);
    return !frames->failure && !out->is_stopped;
}

int frames_finish(frame_files *frames, int status) {
    const char *const ending = frames->is_film ? film_end(&frames->animation) : NULL;
    return output_close(&frames->out, status, frames->failure ? frames->failure : ending);
}
