/* Rectangles, and fitting them into pictures. */
#include "api/handles.h"
#include "engine/geometry/raster.h"

bool hl_read_rectangle(hl_context *context, const hashlife_rectangle *given, hl_box *box) {
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_ptr high = BOX_HIGH(box, axis);
        if (!hl_number_parse_signed(context, axis ? given->y : given->x, BOX_LOW(box, axis)) ||
            !hl_number_parse(context, axis ? given->height : given->width, high))
            return false;
        if (mpz_sgn(high) == 0)
            return hl_fail(context, HASHLIFE_ERROR_ARGUMENT, "a rectangle's side must not be 0");
        mpz_add(high, high, BOX_LOW(box, axis));
        mpz_sub_ui(high, high, 1);
    }
    return true;
}

/* The old texts last until the new ones are made, since they may be the arguments. */
static bool keep_box(hl_context *context, hl_box *box, hl_summary *kept) {
    hl_summary next = {0};
    const bool ok = hl_summary_set_bounds(context, box, &next);
    hl_summary_clear(context, ok ? kept : &next);
    if (ok)
        *kept = next;
    return ok;
}

hashlife_status hashlife_enclose(hashlife_universe *universe, const hashlife_rectangle *first,
                                 const hashlife_rectangle *second,
                                 const hashlife_rectangle **both) {
    hl_context *const context = hl_enter(universe);
    hl_box box;
    hl_box other;
    hl_box_init(&box);
    hl_box_init(&other);
    if (!first && !second) {
        *both = NULL;
    } else if (hl_read_rectangle(context, first ? first : second, &box) &&
               hl_read_rectangle(context, second ? second : first, &other)) {
        hl_box_include(&box, &other);
        if (keep_box(context, &box, &universe->enclosure))
            *both = &universe->enclosure.bounds;
    }
    hl_box_clear(&box);
    hl_box_clear(&other);
    return context->call.status;
}

hashlife_status hashlife_fit_view(hashlife_universe *universe, const hashlife_rectangle *window,
                                  bool adds_margin, uint32_t width, uint32_t height,
                                  uint32_t largest_zoom, const hashlife_view **view) {
    hl_context *const context = hl_enter(universe);
    hl_box box;
    hl_box_init(&box);
    if (!width || !height || !largest_zoom) {
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT, "a size or a zoom must not be 0");
    } else if (!window || hl_read_rectangle(context, window, &box)) {
        hashlife_view fitted = hl_fit_view(&box, adds_margin, width, height, largest_zoom);
        if (keep_box(context, &box, &universe->viewed)) {
            fitted.x = universe->viewed.bounds.x;
            fitted.y = universe->viewed.bounds.y;
            universe->view = fitted;
            *view = &universe->view;
        }
    }
    hl_box_clear(&box);
    return context->call.status;
}
