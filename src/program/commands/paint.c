/* hashlife paint: each bit of each colour of an image evolves as a pattern of its own. */
#include "program/commands/commands.h"
#include "program/commands/render_frames.h"
#include "program/draw/photo.h"
#include "program/print.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* For each pixel: the photo as it is read, a layer's cells, and a GIF's frame. */
enum { BITS = 8, CHANNELS = 3, PIXEL_BYTES = 4 + 1 + 1 };

typedef struct painting {
    session *session;
    const char *operand;
    frame_files frames;
    uint64_t bits; /* that evolve, from the least */
    picture photo, reduced;
    size_t area;
    char x[16], y[16]; /* The frame is centred, as bounded grids are. */
    uint8_t *cells;
    hashlife_pattern *layers[BITS * CHANNELS]; /* by bit, and then by channel */
    int status;
} painting;

static bool set_aside(void *data, uint32_t width, uint32_t height) {
    painting *const job = data;
    job->area = (size_t)width * height;
    snprintf(job->x, sizeof job->x, "%d", -(int)(width / 2));
    snprintf(job->y, sizeof job->y, "%d", -(int)(height / 2));
    job->status =
        session_set_aside(job->session, (uint64_t)job->area * PIXEL_BYTES + ENCODER_BYTES);
    return job->status == 0;
}

static int read_photo(painting *job) {
    const bool is_piped = strcmp(job->operand, "-") == 0;
    monitor_start(&job->session->monitor, job->operand);
    monitor_bound_waits(&job->session->monitor);
    photo_source source = {.stream = is_piped ? stdin : fopen(job->operand, "rbe"),
                           .may_take = set_aside,
                           .data = job};
    const char *const failure = source.stream ? source.failure : strerror(errno);
    const bool ok = source.stream && photo_read(&source, &job->photo);
    if (source.stream && !is_piped)
        fclose(source.stream);
    let_waits_last();
    if (!job->status && !monitor_is_in_time(&job->session->monitor))
        return session_report(job->session, HASHLIFE_CANCELLED, NULL);
    if (ok || job->status)
        return job->status;
    complain("%s: %s", is_piped ? "standard input" : job->operand, failure);
    return EXIT_BAD_DATA;
}

static hashlife_status take_layer(painting *job, size_t layer) {
    const uint8_t *const values = job->photo.pixels + layer % CHANNELS;
    for (size_t pixel = 0; pixel < job->area; pixel++)
        job->cells[pixel] = values[CHANNELS * pixel] >> layer / CHANNELS & 1;
    return hashlife_from_array(job->session->universe, job->cells, job->photo.width,
                               job->photo.height, job->x, job->y,
                               option_value(job->session, OPTION_RULE), &job->layers[layer]);
}

static hashlife_status evolve_layer(painting *job, size_t layer, const char *generation) {
    hashlife_pattern *later = NULL;
    hashlife_status status = job->layers[layer] ? HASHLIFE_OK : take_layer(job, layer);
    status = status ? status : hashlife_advance_to(job->layers[layer], generation, &later);
    status = status ? status
                    : hashlife_to_array(later, job->x, job->y, job->photo.width, job->photo.height,
                                        job->cells);
    hashlife_pattern_free(job->layers[layer]);
    job->layers[layer] = job->frames.is_film ? later : NULL;
    if (!job->frames.is_film)
        hashlife_pattern_free(later);
    uint8_t *const values = job->photo.pixels + layer % CHANNELS;
    const uint32_t bit = 1U << layer / CHANNELS;
    for (size_t pixel = 0; status == HASHLIFE_OK && pixel < job->area; pixel++)
        values[CHANNELS * pixel] =
            (uint8_t)((values[CHANNELS * pixel] & ~bit) | (job->cells[pixel] != 0) * bit);
    return status;
}

static int evolve(painting *job) {
    frame_files *const frames = &job->frames;
    int status = frames->out.format ? frames_start(frames) : 0;
    for (size_t index = 0; status == 0 && index < frames->count; index++) {
        hashlife_status outcome = HASHLIFE_OK;
        for (size_t layer = 0; outcome == HASHLIFE_OK && layer < job->bits * CHANNELS; layer++)
            outcome = evolve_layer(job, layer, frames->generations[index]);
        if (outcome != HASHLIFE_OK)
            status = session_report(job->session, outcome, job->operand);
        else if (frames->is_film)
            photo_reduce(&job->photo, &job->reduced);
        if (status == 0 && frames->out.format &&
            !frames_add(frames, frames->is_film ? &job->reduced : &job->photo))
            break;
    }
    return frames_finish(frames, status);
}

static int describe(const painting *job, const char *rule) {
    static const char *const names[CHANNELS] = {"red", "green", "blue"};
    const char *const generation = job->frames.generations[job->frames.count - 1];
    char sums[CHANNELS][24];
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        uint64_t sum = 0;
        for (size_t pixel = 0; pixel < job->area; pixel++)
            sum += job->photo.pixels[CHANNELS * pixel + channel];
        snprintf(sums[channel], sizeof sums[channel], "%" PRIu64, sum);
    }
    if (option_value(job->session, OPTION_JSON))
        return print_json(json_pack("{so ss ss si si ss ss ss}", "image", json_text(job->operand),
                                    "rule", rule, "generation", generation, "width",
                                    (int)job->photo.width, "height", (int)job->photo.height,
                                    names[0], sums[0], names[1], sums[1], names[2], sums[2]));
    print_plain(stdout, job->operand);
    printf("\n  rule        %s\n", rule);
    print_number("  generation  ", generation, "\n");
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        printf("  %-12s", names[channel]);
        print_number("", sums[channel], "\n");
    }
    return 0;
}

static int read_options(painting *job) {
    static const char *const formats[] = {"png", "gif", NULL};
    session *const current = job->session;
    if (current->arguments->operand_count > 1)
        return usage_error(current->arguments, "paint takes one image, not several");
    if (!option_value(current, OPTION_TO) && !option_value(current, OPTION_BY))
        return usage_error(current->arguments, "paint needs --to or --by");
    if (is_to_standard_output(current) && !option_value(current, OPTION_FORMAT))
        return usage_error(current->arguments, "-o - needs --format png or gif");
    const int status = frames_open(&job->frames, current, formats);
    if (status == 0 && job->frames.out.format && !job->frames.out.path &&
        option_value(current, OPTION_JSON))
        return usage_error(current->arguments, "--json needs -o FILE for the picture");
    return status ? status : session_count(current, OPTION_LAYERS, 1, BITS, &job->bits);
}

int paint_command(session *current) {
    painting job = {.session = current, .operand = current->arguments->operands[0], .bits = BITS};
    hashlife_pattern *blank = NULL;
    int status = read_options(&job);
    if (status == 0)
        status = session_report(current,
                                hashlife_from_array(current->universe, NULL, 0, 0, "0", "0",
                                                    option_value(current, OPTION_RULE), &blank),
                                NULL);
    status = status ? status : frames_plan(&job.frames, blank, job.operand);
    status = status ? status : read_photo(&job);
    if (status == 0 && job.area) {
        job.cells = malloc(job.area);
        job.reduced = (picture){
            .width = job.photo.width, .height = job.photo.height, .pixels = malloc(job.area)};
        status = job.cells && job.reduced.pixels ? evolve(&job) : report_no_memory();
    }
    if (status == 0 && (job.frames.out.path || !job.frames.out.format))
        status = describe(&job, hashlife_rule(blank));
    free(job.cells);
    picture_close(&job.photo);
    picture_close(&job.reduced);
    frames_close(&job.frames);
    return status;
}
