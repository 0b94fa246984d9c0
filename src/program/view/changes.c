/* The actions that change the pattern. */
#include "program/view/requests.h"

#include "base/text.h"

#include <stdlib.h>

enum { LONGEST_DESCRIPTION = 512, MOST_DRAWN_CELLS = 1 << 16 };

/* A cancelled jump loses about this much work. */
static const double waypoint_seconds = 1;

static reply begin_version(viewer *own, hashlife_status status, hashlife_pattern *start,
                           const char *name) {
    if (status == HASHLIFE_OK && hashlife_dimensions(start) == 3) {
        hashlife_pattern_free(start);
        return error_reply(STATUS_UNPROCESSABLE, "the viewer is only for the plane, and this "
                                                 "pattern has three dimensions");
    }
    return viewer_outcome(own, status ? status : viewer_begin_version(own, start, name));
}

/* For anything else, hashlife_make() would look whether there is such a file. */
static bool is_description(const char *text) {
    for (size_t index = 0; hashlife_bundled_name(index); index++)
        if (hl_same_words(text, hashlife_bundled_name(index)))
            return true;
    const bool has_prefix =
        text[0] == 'x' && text[1] && strchr("spq", text[1]) && hl_is_digit(text[2]);
    return hl_starts_with(text, "soup:") || hl_starts_with(text, "digits:") ||
           (has_prefix && text[2 + strspn(text + 2, "0123456789")] == '_');
}

/* The body is a file's content, or one line with a bundled name, a soup or an apgcode. */
reply open_pattern(viewer *own, const request *asked) {
    hashlife_universe *const universe = own->session->universe;
    const char *const given = argument(asked, "name");
    const char *const name = given ? given : "the pasted text";
    hashlife_pattern *start = NULL;
    char text[LONGEST_DESCRIPTION + 1] = "";
    if (!asked->body)
        return error_reply(STATUS_UNPROCESSABLE, "there is nothing in it to open");
    size_t size = fread(text, 1, LONGEST_DESCRIPTION, asked->body);
    const bool is_short = size < LONGEST_DESCRIPTION;
    while (size && hl_is_space(text[size - 1]))
        text[--size] = '\0';
    const char *const line = text + strspn(text, " \t\r\n");
    const bool is_described = is_short && is_description(line);
    rewind(asked->body);
    const hashlife_status status = is_described
                                       ? hashlife_make(universe, line, NULL, &start)
                                       : hashlife_read(universe, asked->body, name, NULL, &start);
    return begin_version(own, status, start, is_described ? line : name);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the library fixes its type. */
static bool keep_waypoint(hashlife_pattern *reached, double *seconds, void *data) {
    hashlife_pattern **const kept = data;
    (void)seconds;
    hashlife_pattern_free(*kept);
    *kept = reached;
    return true;
}

/* An earlier generation is reached from the start, whose future is mostly remembered. */
reply go_to(viewer *own, const request *asked) {
    const version *const current = viewer_version(own);
    const char *const given = argument(asked, "to");
    const char *decimal = NULL;
    hashlife_status status =
        hashlife_check_number(own->session->universe, given ? given : "", &decimal);
    if (status)
        return viewer_outcome(own, status);
    if (hashlife_compare_numbers(decimal, hashlife_generation(current->start)) < 0)
        return error_reply(STATUS_UNPROCESSABLE, "that is before the pattern's start");
    const bool is_back = hashlife_compare_numbers(decimal, hashlife_generation(current->now)) < 0;
    hashlife_pattern *waypoint = NULL;
    hashlife_pattern *reached = NULL;
    status = hashlife_advance_via(is_back ? current->start : current->now, given, waypoint_seconds,
                                  keep_waypoint, &waypoint, &reached);
    const reply answer = viewer_outcome(own, status ? status : viewer_move_to(own, reached));
    if (status == HASHLIFE_CANCELLED && waypoint && !is_back) {
        own->is_cancelled = false;
        viewer_limit_time(own, 0);
        viewer_move_to(own, waypoint);
    } else {
        hashlife_pattern_free(waypoint);
    }
    return answer;
}

/* A stroke belongs to the generation that its author saw, though time may have moved on since. It
 * is never cancelled, and begins no version if it changes nothing. */
static reply draw_at(viewer *own, const request *asked, const int64_t *places,
                     const uint8_t *states, size_t count) {
    const version *const current = viewer_version(own);
    const char *const generation = argument(asked, "to");
    hashlife_pattern *seen = NULL;
    hashlife_pattern *drawn = NULL;
    bool is_same = false;
    own->may_cancel = false;
    viewer_limit_time(own, 0);
    hashlife_status status =
        generation && strcmp(generation, hashlife_generation(current->now)) != 0
            ? hashlife_advance_to(current->start, generation, &seen)
            : HASHLIFE_OK;
    hashlife_pattern *const under = seen ? seen : current->now;
    status = status ? status
                    : hashlife_with_cells(under, argument(asked, "x"), argument(asked, "y"), places,
                                          states, count, &drawn);
    status = status ? status : hashlife_equal(under, drawn, &is_same);
    hashlife_pattern_free(seen);
    if (status)
        hashlife_pattern_free(drawn);
    return viewer_outcome(own, status    ? status
                               : is_same ? viewer_move_to(own, drawn)
                                         : viewer_begin_version(own, drawn, NULL));
}

/* The body has an x and a y for each cell, counted from the query's, as 32 bits each with the low
 * byte first. */
reply draw_cells(viewer *own, const request *asked) {
    uint32_t state = 0;
    if (!argument(asked, "x") || !argument(asked, "y") ||
        !count_argument(asked, "state", UINT8_MAX, &state) || !asked->body)
        return error_reply(STATUS_BAD_REQUEST, "drawing needs x, y, a state and cells");
    int64_t *const places = malloc(MOST_DRAWN_CELLS * (2 * sizeof *places + 1));
    if (!places)
        return (reply){0};
    size_t count = 0;
    for (uint8_t bytes[4];
         count < (size_t)2 * MOST_DRAWN_CELLS && fread(bytes, sizeof bytes, 1, asked->body);)
        places[count++] = (int32_t)(bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                                    (uint32_t)bytes[3] << 24);
    const reply answer =
        count % 2 == 0 && fgetc(asked->body) == EOF
            ? draw_at(own, asked, places, memset(places + count, (int)state, count / 2), count / 2)
            : error_reply(STATUS_BAD_REQUEST, "a stroke has up to 65,536 whole cells");
    free(places);
    return answer;
}

/* Only a path has a dot in it. */
reply change_rule(viewer *own, const request *asked) {
    const char *const rule = argument(asked, "rule");
    hashlife_pattern *changed = NULL;
    if (!rule || strchr(rule, '.'))
        return error_reply(STATUS_UNPROCESSABLE,
                           "give a rule's string or name; the viewer opens no file by its path");
    const hashlife_status status = hashlife_with_rule(viewer_version(own)->now, rule, &changed);
    return begin_version(own, status, changed, NULL);
}

/* It keeps the rule, even one that came inside a file. */
reply clear(viewer *own, const request *asked) {
    hashlife_pattern *const now = viewer_version(own)->now;
    hashlife_pattern *empty = NULL;
    hashlife_pattern *start = NULL;
    (void)asked;
    hashlife_status status = hashlife_combine(now, now, HASHLIFE_MINUS, &empty);
    status = status ? status : hashlife_with_generation(empty, "0", &start);
    hashlife_pattern_free(empty);
    return begin_version(own, status, start, "untitled");
}

reply wait_for_turn(viewer *own, const request *asked) {
    (void)asked;
    return viewer_outcome(own, HASHLIFE_OK);
}

reply undo(viewer *own, const request *asked) {
    (void)asked;
    return viewer_outcome(own, viewer_choose_version(own, own->current - (own->current > 0)));
}

reply redo(viewer *own, const request *asked) {
    (void)asked;
    return viewer_outcome(
        own, viewer_choose_version(own, own->current + (own->current + 1 < own->count)));
}
