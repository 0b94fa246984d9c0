/* Patterns from and to arrays of cells. */
#include "api/handles.h"
#include "geometry/array.h"

/* The frame must be closed either way. */
static bool open_frame(hl_context *context, hl_frame *frame, const char *x, const char *y,
                       uint32_t width, uint32_t height) {
    *frame = (hl_frame){.width = width, .height = height};
    mpz_inits(frame->x, frame->y, NULL);
    return hl_number_parse_signed(context, x, frame->x) &&
           hl_number_parse_signed(context, y, frame->y);
}

static void close_frame(hl_frame *frame) {
    mpz_clears(frame->x, frame->y, NULL);
}

static bool check_state(const hashlife_pattern *pattern, uint32_t state) {
    return state < hashlife_state_count(pattern) ||
           hl_fail(hl_context_of(&pattern->snapshot), HASHLIFE_ERROR_ARGUMENT,
                   "a cell has state %u, but rule %s has only 0 to %u", state,
                   hashlife_rule(pattern), hashlife_state_count(pattern) - 1);
}

static uint32_t highest_state(const uint8_t *states, size_t count) {
    uint8_t highest = 0;
    for (size_t index = 0; index < count; index++)
        highest = MAXIMUM(highest, states[index]);
    return highest;
}

hashlife_status hashlife_from_array(hashlife_universe *universe, const uint8_t *states,
                                    uint32_t width, uint32_t height, const char *x, const char *y,
                                    const char *rule, hashlife_pattern **pattern) {
    hl_context *const context = hl_enter(universe);
    hl_frame frame;
    hashlife_pattern *const made =
        open_frame(context, &frame, x, y, width, height) ? hl_pattern_under(universe, rule) : NULL;
    if (made && hl_is_solid(&made->snapshot))
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT,
                          "rule '%.100s' is for three dimensions, but the cells have two", rule);
    else if (made && check_state(made, highest_state(states, (size_t)width * height)))
        hl_tree_of_array(&made->snapshot.engine->store, &frame, states, &made->snapshot.tree);
    close_frame(&frame);
    return hl_pattern_deliver(context, made, pattern);
}

hashlife_status hashlife_to_array(hashlife_pattern *pattern, const char *x, const char *y,
                                  uint32_t width, uint32_t height, uint8_t *states) {
    hl_context *const context = hl_enter_pattern(pattern);
    hl_frame frame;
    if (open_frame(context, &frame, x, y, width, height) &&
        hl_require_dimensions(pattern, 2, "an array of rows"))
        hl_array_of_tree(&pattern->snapshot.engine->store, &pattern->snapshot.tree, &frame, states);
    close_frame(&frame);
    return context->call.status;
}
