/* Curves and pictures. */
#include "analysis/events/law_curve.h"
#include "analysis/scene.h"
#include "api/handles.h"
#include "engine/count/curve.h"
#include "engine/geometry/raster.h"
#include "engine/store/collect.h"

static bool read_range(hl_context *context, const hashlife_pattern *pattern, const char *from,
                       const char *to, const char *every, hl_schedule *schedule) {
    mpz_set(schedule->from, pattern->snapshot.generation);
    if ((from && !hl_number_parse(context, from, schedule->from)) ||
        !hl_number_parse(context, to, schedule->to) ||
        (every && !hl_number_parse(context, every, schedule->step)))
        return false;
    if (every && mpz_sgn(schedule->step) == 0)
        return hl_fail(context, HASHLIFE_ERROR_ARGUMENT, "the step between samples must not be 0");
    if (from && mpz_cmp(schedule->to, schedule->from) < 0)
        return hl_fail(context, HASHLIFE_ERROR_ARGUMENT,
                       "generation %.100s, where it is to start, is after its end, %.100s", from,
                       to);
    return hl_check_future(context, pattern, from ? schedule->from : schedule->to,
                           from ? from : to);
}

static bool trace(hashlife_pattern *pattern, const hl_box *window, hl_schedule *schedule,
                  uint32_t wanted, hashlife_sample_callback callback, void *data) {
    const hl_snapshot *const start = &pattern->snapshot;
    if (hl_is_solid(start))
        return hl_solid_curve(start, schedule, wanted, callback, data);
    if (window || wanted != SUMMARY_POPULATION || !hl_law_may_pay(start, schedule))
        return hl_curve(start, window, schedule, wanted, callback, data);
    hl_store *const store = &start->engine->store;
    hl_attachment *const search = &pattern->forecast;
    search->release = hl_law_search_free;
    return (search->handle ||
            WITH_RECOVERY(store, (search->handle = hl_law_search_new(store->context)) != NULL)) &&
           hl_law_curve(start, search->handle, schedule, callback, data);
}

hashlife_status hashlife_curve(hashlife_pattern *pattern, const char *from, const char *to,
                               const char *every, uint64_t points, uint32_t flags,
                               hashlife_sample_callback callback, void *data) {
    return hashlife_curve_within(pattern, NULL, from, to, every, points, flags, callback, data);
}

hashlife_status hashlife_curve_within(hashlife_pattern *pattern, const hashlife_rectangle *window,
                                      const char *from, const char *to, const char *every,
                                      uint64_t points, uint32_t flags,
                                      hashlife_sample_callback callback, void *data) {
    hl_context *const context = hl_enter_pattern(pattern);
    const uint32_t wanted = flags & HASHLIFE_CURVE_GENERATIONS_ONLY
                                ? 0
                                : SUMMARY_POPULATION |
                                      (flags & HASHLIFE_CURVE_BOUNDS ? SUMMARY_BOUNDS : 0U) |
                                      (flags & HASHLIFE_CURVE_STATES ? SUMMARY_STATES : 0U) |
                                      (flags & HASHLIFE_CURVE_CHANGES ? SAMPLE_CHANGES : 0U);
    hl_schedule schedule;
    hl_box box;
    hl_schedule_init(&schedule);
    hl_box_init(&box);
    if ((!window || (hl_read_rectangle(context, window, &box) &&
                     hl_require_dimensions(pattern, 2, "a window"))) &&
        (!(wanted & SAMPLE_CHANGES) ||
         hl_require_dimensions(pattern, 2, "counting births and deaths")) &&
        read_range(context, pattern, from, to, every, &schedule) &&
        hl_schedule_plan(context, &schedule, points, flags & HASHLIFE_CURVE_LOGARITHMIC))
        trace(pattern, window ? &box : NULL, &schedule, wanted, callback, data);
    hl_box_clear(&box);
    hl_schedule_clear(&schedule);
    return context->call.status;
}

hashlife_status hashlife_render(hashlife_pattern *pattern, const char *x, const char *y,
                                uint32_t scale, uint32_t width, uint32_t height, float *densities,
                                uint8_t *states) {
    hl_context *const context = hl_enter_pattern(pattern);
    if (!hl_require_dimensions(pattern, 2, "a flat picture"))
        return context->call.status;
    hl_store *const store = &pattern->snapshot.engine->store;
    mpz_t left;
    mpz_t top;
    mpz_inits(left, top, NULL);
    hl_raster raster = {.x = left, .y = top, .scale = scale, .width = width, .height = height};
    raster.densities = densities;
    raster.states = states;
    if (!width || !height || MAXIMUM(width, height) > LARGEST_RASTER_SIDE || scale > MAXIMUM_LEVEL)
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT,
                          "a picture has 1 to %d pixels a side, and a scale of at most %d",
                          LARGEST_RASTER_SIDE, MAXIMUM_LEVEL);
    else if (hl_number_parse_signed(context, x, left) && hl_number_parse_signed(context, y, top))
        hl_rasterize_in_bands(store, &pattern->snapshot.tree, &raster);
    mpz_clears(left, top, NULL);
    return context->call.status;
}

hashlife_status hashlife_scene_new(hashlife_pattern *pattern, hashlife_scene **scene) {
    const hl_context *const context = hl_enter_pattern(pattern);
    const hl_snapshot *const own = &pattern->snapshot;
    *scene = NULL;
    if (hl_require_dimensions(pattern, 2, "a flat picture"))
        (void)WITH_RECOVERY(&own->engine->store,
                            (*scene = hl_scene_new(own->engine, own->tree)) != NULL);
    return context->call.status;
}

void hashlife_scene_free(hashlife_scene *scene) {
    if (scene)
        hl_free(hl_scene_context(scene), scene);
}

hashlife_status hashlife_scene_draw(const hashlife_scene *scene, const char *x, const char *y,
                                    uint32_t scale, uint32_t width, uint32_t height,
                                    hashlife_panel_callback callback, void *data) {
    mpz_t left;
    mpz_t top;
    mpz_inits(left, top, NULL);
    const hashlife_status status =
        !width || !height || MAXIMUM(width, height) > LARGEST_RASTER_SIDE ||
                scale > MAXIMUM_LEVEL || mpz_set_str(left, x, 10) != 0 ||
                mpz_set_str(top, y, 10) != 0
            ? HASHLIFE_ERROR_ARGUMENT
        : hl_scene_draw(scene, left, top, scale, width, height, callback, data)
            ? HASHLIFE_OK
            : HASHLIFE_CANCELLED;
    mpz_clears(left, top, NULL);
    return status;
}
