/* Looking at a pattern: counts, cells, curves and pictures. */
#include "program/draw/picture.h"
#include "python/session.h"
#include "python/shapes.h"

/* These never change, so they need no turn. */
FUNCTION(facts) {
    hashlife_pattern *pattern = NULL;
    if (!PyArg_ParseTuple(given, "O&", to_pattern, &pattern))
        return NULL;
    return Py_BuildValue("NNIIN", integer_of(hashlife_generation(pattern)),
                         text_of(hashlife_rule(pattern)), hashlife_state_count(pattern),
                         hashlife_dimensions(pattern), text_of(hashlife_rule_file(pattern, 0)));
}

FUNCTION(comments) {
    hashlife_pattern *pattern = NULL;
    return PyArg_ParseTuple(given, "O&", to_pattern, &pattern) ? text_of(hashlife_comments(pattern))
                                                               : NULL;
}

FUNCTION(looks) {
    hashlife_pattern *pattern = NULL;
    uint32_t state = 0;
    if (!PyArg_ParseTuple(given, "O&I", to_pattern, &pattern, &state))
        return NULL;
    return Py_BuildValue("Ny#", text_of(hashlife_state_name(pattern, state)),
                         hashlife_state_colour(pattern, state), (Py_ssize_t)3);
}

/* Of all live cells, for state 0. */
FUNCTION(population) {
    hashlife_pattern *pattern = NULL;
    uint32_t state = 0;
    const char *count = NULL;
    if (!PyArg_ParseTuple(given, "O&I", to_pattern, &pattern, &state) || !enter(0))
        return NULL;
    return leave(RUN(state ? hashlife_state_population(pattern, state, &count)
                           : hashlife_population(pattern, &count))
                     ? integer_of(count)
                     : NULL);
}

FUNCTION(bounds) {
    hashlife_pattern *pattern = NULL;
    const hashlife_rectangle *rectangle = NULL;
    const hashlife_cuboid *cuboid = NULL;
    int is_solid = 0;
    if (!PyArg_ParseTuple(given, "O&p", to_pattern, &pattern, &is_solid) || !enter(0))
        return NULL;
    if (!RUN(is_solid ? hashlife_solid_bounds(pattern, &cuboid)
                      : hashlife_bounds(pattern, &rectangle)))
        return leave(NULL);
    return leave(is_solid ? fields_of(cuboid, cuboid_shape)
                          : fields_of(rectangle, rectangle_shape));
}

FUNCTION(cell) {
    hashlife_pattern *pattern = NULL;
    const char *x = NULL;
    const char *y = NULL;
    uint32_t state = 0;
    if (!PyArg_ParseTuple(given, "O&ss", to_pattern, &pattern, &x, &y) || !enter(0))
        return NULL;
    return leave(RUN(hashlife_cell(pattern, x, y, &state)) ? PyLong_FromUnsignedLong(state) : NULL);
}

FUNCTION(to_array) {
    hashlife_pattern *pattern = NULL;
    const char *x = NULL;
    const char *y = NULL;
    uint32_t width = 0;
    Py_buffer states;
    if (!PyArg_ParseTuple(given, "O&ssIw*", to_pattern, &pattern, &x, &y, &width, &states))
        return NULL;
    const uint32_t height = width ? (uint32_t)((size_t)states.len / width) : 0;
    PyObject *const result =
        enter(0) ? leave(none_if(RUN(hashlife_to_array(pattern, x, y, width, height, states.buf))))
                 : NULL;
    PyBuffer_Release(&states);
    return result;
}

FUNCTION(densities) {
    hashlife_pattern *pattern = NULL;
    const char *x = NULL;
    const char *y = NULL;
    uint32_t scale = 0;
    uint32_t width = 0;
    Py_buffer shares;
    if (!PyArg_ParseTuple(given, "O&ssIIw*", to_pattern, &pattern, &x, &y, &scale, &width, &shares))
        return NULL;
    const uint32_t height = width ? (uint32_t)((size_t)shares.len / sizeof(float) / width) : 0;
    PyObject *const result =
        enter(0) ? leave(none_if(
                       RUN(hashlife_render(pattern, x, y, scale, width, height, shares.buf, NULL))))
                 : NULL;
    PyBuffer_Release(&shares);
    return result;
}

static bool add_run(int64_t x, int64_t y, int64_t length, uint32_t state, void *stream) {
    return fwrite((int64_t[]){x, y, state, length}, sizeof(int64_t), 4, stream) == 4;
}

static bool add_solid_run(int64_t x, int64_t y, int64_t z, int64_t length, void *stream) {
    return fwrite((int64_t[]){x, y, z, length}, sizeof(int64_t), 4, stream) == 4;
}

/* Four numbers for each: x, y, its state or else z, and its length. */
FUNCTION(runs) {
    hashlife_pattern *pattern = NULL;
    heap pile;
    if (!PyArg_ParseTuple(given, "O&", to_pattern, &pattern) || !enter(0))
        return NULL;
    const bool ok =
        heap_open(&pile) && RUN(hashlife_dimensions(pattern) == 3
                                    ? hashlife_list_solid(pattern, add_solid_run, pile.stream)
                                    : hashlife_list_cells(pattern, add_run, pile.stream));
    return leave(heap_close(&pile, ok ? PyBytes_FromStringAndSize : NULL));
}

typedef struct sampling {
    heap pile;
    uint32_t flags, states;
} sampling;

static void add_number(const sampling *work, const char *decimal) {
    fputs(decimal ? decimal : "", work->pile.stream);
    fputc('\0', work->pile.stream);
}

static bool add_sample(const hashlife_sample *sample, void *data) {
    const sampling *const work = data;
    const hashlife_rectangle box = sample->bounds ? *sample->bounds : (hashlife_rectangle){0};
    const char *const numbers[] = {
        sample->generation, sample->population, box.x,      box.y,
        sample->z,          box.width,          box.height, sample->depth};
    for (size_t index = 0; index < (work->flags & HASHLIFE_CURVE_BOUNDS ? 8U : 2U); index++)
        add_number(work, numbers[index]);
    for (uint32_t state = 1; sample->state_populations && state < work->states; state++)
        add_number(work, sample->state_populations[state]);
    if (sample->births) {
        add_number(work, sample->births);
        add_number(work, sample->deaths);
    }
    return !ferror(work->pile.stream);
}

/* All numbers of all samples, in one list. */
FUNCTION(curve) {
    hashlife_pattern *pattern = NULL;
    window frame;
    const char *from = NULL;
    const char *to = NULL;
    const char *every = NULL;
    uint32_t points = 0;
    sampling work = {0};
    double seconds = 0;
    if (!PyArg_ParseTuple(given, "O&O&sszIId", to_pattern, &pattern, to_window, &frame, &from, &to,
                          &every, &points, &work.flags, &seconds) ||
        !enter(seconds))
        return NULL;
    work.states = hashlife_state_count(pattern);
    const bool ok =
        heap_open(&work.pile) && RUN(hashlife_curve_within(pattern, frame.given, from, to, every,
                                                           points, work.flags, add_sample, &work));
    return leave(heap_close(&work.pile, ok ? integers_of : NULL));
}

static bool goes_on(void *data) {
    (void)data;
    return true;
}

static bool draw_cubes(hashlife_pattern *pattern, uint32_t side, picture *image) {
    hashlife_cube_picture cubes = {.width = side, .height = side};
    if (!RUN(hashlife_render_cubes(pattern, NULL, &cubes)))
        return false;
    if (!picture_open_shaded(image, cubes.width, cubes.height))
        return PyErr_NoMemory();
    cubes.shades = image->pixels;
    return RUN(hashlife_render_cubes(pattern, NULL, &cubes));
}

static bool draw_cells(hashlife_pattern *pattern, const hashlife_rectangle *frame, uint32_t side,
                       picture *image) {
    enum { LARGEST_ZOOM = 24 };
    const hashlife_rectangle *shown = frame;
    const hashlife_view *view = NULL;
    const uint8_t *colours[PALETTE_SIZE];
    if ((!frame && !RUN(hashlife_bounds(pattern, &shown))) ||
        !RUN(hashlife_fit_view(universe, shown, !frame, side, side, LARGEST_ZOOM, &view)))
        return false;
    for (uint32_t state = 0; state < PALETTE_SIZE; state++)
        colours[state] = hashlife_state_colour(pattern, state);
    if (!picture_open(image, view->width, view->height, view->zoom, hashlife_state_count(pattern),
                      colours))
        return PyErr_NoMemory();
    if (!RUN(hashlife_render(pattern, view->x, view->y, view->scale, view->width, view->height,
                             image->densities, image->states)))
        return false;
    image->marks_lone = view->scale >= SPECK_SCALE;
    picture_paint(image, &(outlet){.goes_on = goes_on});
    return true;
}

/* Its width, its palette, and a byte for each pixel. */
FUNCTION(draw) {
    hashlife_pattern *pattern = NULL;
    window frame;
    uint32_t side = 0;
    picture image = {0};
    if (!PyArg_ParseTuple(given, "O&O&I", to_pattern, &pattern, to_window, &frame, &side) ||
        !enter(0))
        return NULL;
    const bool ok = hashlife_dimensions(pattern) == 3 && !frame.given
                        ? draw_cubes(pattern, side, &image)
                        : draw_cells(pattern, frame.given, side, &image);
    PyObject *const result =
        ok ? Py_BuildValue("Iy#y#", image.width, image.palette, (Py_ssize_t)sizeof image.palette,
                           image.pixels, (Py_ssize_t)image.width * (Py_ssize_t)image.height)
           : NULL;
    picture_close(&image);
    return leave(result);
}

PyMethodDef view_functions[] = {LISTED(facts),      LISTED(comments),  LISTED(looks),
                                LISTED(population), LISTED(bounds),    LISTED(cell),
                                LISTED(to_array),   LISTED(densities), LISTED(runs),
                                LISTED(curve),      LISTED(draw),      {0}};
