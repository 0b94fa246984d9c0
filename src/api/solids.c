/* What only solids have. */
#include "api/handles.h"
#include "engine3d/cells.h"
#include "engine3d/picture.h"

static const hashlife_cuboid *cuboid_of(const hl_summary *summary) {
    return summary->cuboid.depth ? &summary->cuboid : NULL;
}

hashlife_status hashlife_solid_bounds(hashlife_pattern *pattern, const hashlife_cuboid **bounds) {
    const hl_context *const context = hl_enter_pattern(pattern);
    if (hl_require_dimensions(pattern, 3, "a cuboid") &&
        hl_summarize_solid(&pattern->snapshot.solid, &pattern->summary))
        *bounds = cuboid_of(&pattern->summary);
    return context->call.status;
}

/* Widens the measures, which may be all 0, to hold the cuboid too, unless that is NULL. */
static bool include_cuboid(hl_context *context, const hashlife_cuboid *given, hl_measures *box) {
    if (!given)
        return true;
    const char *const texts[] = {given->x,     given->y,      given->z,
                                 given->width, given->height, given->depth};
    mpz_t low;
    mpz_t end;
    mpz_inits(low, end, NULL);
    bool ok = true;
    for (size_t axis = 0; ok && axis < 3; axis++) {
        ok = hl_number_parse_signed(context, texts[axis], low) &&
             hl_number_parse(context, texts[3 + axis], end) &&
             (mpz_sgn(end) ||
              hl_fail(context, HASHLIFE_ERROR_ARGUMENT, "a cuboid's side must not be 0"));
        mpz_ptr own_end = box->size[axis];
        const bool is_first = mpz_sgn(own_end) == 0;
        mpz_add(end, end, low);
        mpz_add(own_end, own_end, box->low[axis]);
        if (is_first || mpz_cmp(low, box->low[axis]) < 0)
            mpz_set(box->low[axis], low);
        mpz_sub(box->size[axis], is_first || mpz_cmp(end, own_end) > 0 ? end : own_end,
                box->low[axis]);
    }
    mpz_clears(low, end, NULL);
    return ok;
}

hashlife_status hashlife_enclose_cuboids(hashlife_universe *universe, const hashlife_cuboid *first,
                                         const hashlife_cuboid *second,
                                         const hashlife_cuboid **both) {
    hl_context *const context = hl_enter(universe);
    hl_summary next = {0};
    hl_measures box;
    hl_measures_init(&box);
    const bool ok = include_cuboid(context, first, &box) && include_cuboid(context, second, &box) &&
                    (!(first || second) || hl_summary_set_cuboid(context, &box, &next));
    hl_measures_clear(&box);
    hl_summary_clear(context, ok ? &universe->solid_enclosure : &next);
    if (ok) {
        universe->solid_enclosure = next;
        *both = cuboid_of(&universe->solid_enclosure);
    }
    return context->call.status;
}

hashlife_status hashlife_list_solid(hashlife_pattern *pattern, hashlife_space_run_callback callback,
                                    void *data) {
    hl_context *const context = hl_enter_pattern(pattern);
    mpz_t origin[3];
    mpz_inits(origin[0], origin[1], origin[2], NULL);
    if (hl_require_dimensions(pattern, 3, "a list of planes") &&
        !hl_scan_solid(&pattern->snapshot.solid, origin, callback, data))
        hl_record_failure(context, HASHLIFE_CANCELLED, "cancelled");
    mpz_clears(origin[0], origin[1], origin[2], NULL);
    return context->call.status;
}

hashlife_status hashlife_render_cubes(hashlife_pattern *pattern, const hashlife_cuboid *window,
                                      hashlife_cube_picture *picture) {
    hl_context *const context = hl_enter_pattern(pattern);
    const hl_solid *const solid = &pattern->snapshot.solid;
    hl_measures box;
    hl_measures_init(&box);
    if (MINIMUM(picture->width, picture->height) < SMALLEST_CUBE_PICTURE ||
        MAXIMUM(picture->width, picture->height) > LARGEST_CUBE_PICTURE)
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT,
                          "a picture of cubes has %d to %d pixels a side", SMALLEST_CUBE_PICTURE,
                          LARGEST_CUBE_PICTURE);
    else if (hl_require_dimensions(pattern, 3, "a picture of cubes") &&
             hl_measure_solid(solid, &box) && include_cuboid(context, window, &box))
        hl_draw_solid(solid, &box, picture);
    hl_measures_clear(&box);
    return context->call.status;
}
