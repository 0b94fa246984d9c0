#include "cli/view.h"

#include "cli/print.h"

#include <stdlib.h>
#include <string.h>

static bool read_window(view *window, hashlife_universe *universe, char *text) {
    for (size_t field = 0; field < 4; field++) {
        const char *const word = strsep(&text, ",");
        const char *decimal = NULL;
        if (!word || hashlife_check_coordinate(universe, word, &decimal) != HASHLIFE_OK)
            return false;
        mpz_set_str(field < 2 ? window->start[field] : window->end[field - 2], decimal, 10);
    }
    const bool has_area = mpz_sgn(window->end[0]) > 0 && mpz_sgn(window->end[1]) > 0;
    for (size_t axis = 0; axis < 2; axis++)
        mpz_add(window->end[axis], window->end[axis], window->start[axis]);
    return has_area && !text;
}

int view_open(view *window, session *current) {
    const char *const given = option_value(current, OPTION_WINDOW);
    *window = (view){.is_set = given, .is_given = given};
    mpz_inits(window->start[0], window->start[1], window->end[0], window->end[1], NULL);
    if (!given)
        return 0;
    char *const text = strdup(given);
    if (!text)
        return report_no_memory();
    const bool ok = read_window(window, current->universe, text);
    free(text);
    return ok ? 0
              : usage_error(current->arguments,
                            "--window '%s': expected X,Y,WIDTH,HEIGHT, such as -50,1e9,100,80",
                            given);
}

void view_close(view *window) {
    mpz_clears(window->start[0], window->start[1], window->end[0], window->end[1], NULL);
}

void view_include(view *window, const hashlife_rectangle *bounds) {
    if (!bounds || window->is_given)
        return;
    mpz_t start;
    mpz_t end;
    mpz_inits(start, end, NULL);
    for (size_t axis = 0; axis < 2; axis++) {
        mpz_set_str(start, axis ? bounds->y : bounds->x, 10);
        mpz_set_str(end, axis ? bounds->height : bounds->width, 10);
        mpz_add(end, end, start);
        if (!window->is_set || mpz_cmp(start, window->start[axis]) < 0)
            mpz_set(window->start[axis], start);
        if (!window->is_set || mpz_cmp(end, window->end[axis]) > 0)
            mpz_set(window->end[axis], end);
    }
    window->is_set = true;
    mpz_clears(start, end, NULL);
}

/* A fiftieth of the longer side, and at least a cell. */
static void add_margin(view *window, mpz_t sides[2]) {
    mpz_t margin;
    mpz_init(margin);
    mpz_fdiv_q_ui(margin, sides[mpz_cmp(sides[0], sides[1]) < 0], 50);
    mpz_add_ui(margin, margin, 1);
    for (size_t axis = 0; axis < 2; axis++) {
        mpz_sub(window->start[axis], window->start[axis], margin);
        mpz_addmul_ui(sides[axis], margin, 2);
    }
    mpz_clear(margin);
}

void view_fit(view *window, uint32_t width, uint32_t height, uint32_t largest_zoom) {
    const uint32_t pixels[] = {width, height};
    mpz_t sides[2];
    mpz_t number;
    mpz_inits(sides[0], sides[1], number, NULL);
    for (size_t axis = 0; axis < 2; axis++)
        mpz_sub(sides[axis], window->end[axis], window->start[axis]);
    if (!window->is_given)
        add_margin(window, sides);
    window->scale = 0;
    for (size_t axis = 0; axis < 2; axis++) {
        mpz_cdiv_q_ui(number, sides[axis], pixels[axis]);
        mpz_sub_ui(number, number, 1);
        const uint32_t scale = mpz_sgn(number) ? (uint32_t)mpz_sizeinbase(number, 2) : 0;
        window->scale = scale > window->scale ? scale : window->scale;
    }
    window->zoom = window->scale ? 1 : largest_zoom;
    for (size_t axis = 0; axis < 2; axis++) {
        mpz_cdiv_q_2exp(number, sides[axis], window->scale);
        window->samples[axis] = (uint32_t)mpz_get_ui(number);
        /* Leave a pixel for the grid's closing line. */
        const uint32_t zoom = (pixels[axis] - 1) / window->samples[axis];
        window->zoom = zoom < window->zoom ? (zoom ? zoom : 1) : window->zoom;
    }
    mpz_clears(sides[0], sides[1], number, NULL);
}
