/* A plot in the terminal. A Braille character holds two by four dots. */
#include "program/draw/plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LABEL_SIZE = 48, LABEL_WIDTH = 11, ROWS_AROUND = 4, KEY_DOTS = 0x36 };

typedef struct character {
    uint8_t dots;
    size_t curve; /* the first to come there */
} character;

typedef struct sheet {
    int columns, rows;
    character *cells;
    axis x, y;
} sheet;

static uint8_t colour_of(size_t curve) {
    static const uint8_t codes[] = {34, 31, 32, 35, 36, 33};
    return codes[curve % sizeof codes];
}

/* Without colours, only the first curve is dotted. */
static void print_character(character cell, bool has_colours, FILE *stream) {
    static const char marks[] = "*+ox#%@=~";
    const char braille[] = {'\xe2', (char)(0xa0 + cell.dots / 64), (char)(0x80 + cell.dots % 64),
                            '\0'};
    if (!cell.dots)
        fputc(' ', stream);
    else if (has_colours)
        fprintf(stream, "\033[%dm%s\033[m", colour_of(cell.curve), braille);
    else if (cell.curve)
        fputc(marks[(cell.curve - 1) % strlen(marks)], stream);
    else
        fputs(braille, stream);
}

static void spell(const tick *mark, char label[LABEL_SIZE]) {
    snprintf(label, LABEL_SIZE, "%s%s%s", *mark->mantissa ? mark->mantissa : "1",
             *mark->exponent ? "e" : "", mark->exponent);
}

static plot_point dot_of(const sheet *page, plot_point point) {
    return (plot_point){axis_position(&page->x, point.x) * (2 * page->columns - 1),
                        (1 - axis_position(&page->y, point.y)) * (4 * page->rows - 1)};
}

static void draw_line(sheet *page, plot_point from, plot_point to, size_t curve) {
    static const uint8_t bits[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    const int steps = (int)fmin(fmax(fabs(to.x - from.x), fabs(to.y - from.y)), 10000) + 1;
    for (int step = 0; step <= steps; step++) {
        const long x = lround(from.x + (to.x - from.x) * step / steps);
        const long y = lround(from.y + (to.y - from.y) * step / steps);
        if (x < 0 || y < 0 || x / 2 >= page->columns || y / 4 >= page->rows)
            continue;
        character *const cell = &page->cells[y / 4 * page->columns + x / 2];
        *cell = (character){cell->dots | bits[y % 4][x % 2], cell->dots ? cell->curve : curve};
    }
}

static void print_row(const sheet *page, int row, bool has_colours, FILE *stream) {
    char label[LABEL_SIZE] = "";
    for (size_t index = 0; index < page->y.tick_count; index++)
        if (lround((1 - page->y.ticks[index].position) * (4 * page->rows - 1)) / 4 == row)
            spell(&page->y.ticks[index], label);
    fprintf(stream, "%*s %s", LABEL_WIDTH - 1, label, *label ? "┤" : "│");
    for (int column = 0; column < page->columns; column++)
        print_character(page->cells[row * page->columns + column], has_colours, stream);
    fputc('\n', stream);
}

static int column_of_tick(const sheet *page, size_t index) {
    return (int)lround(page->x.ticks[index].position * (2 * page->columns - 1)) / 2;
}

static void print_x_axis(const sheet *page, const char *name, FILE *stream) {
    fprintf(stream, "%*s└", LABEL_WIDTH, "");
    size_t next = 0;
    for (int column = 0; column < page->columns; column++) {
        const bool is_tick = next < page->x.tick_count && column_of_tick(page, next) <= column;
        next += is_tick;
        fputs(is_tick ? "┬" : "─", stream);
    }
    fputc('\n', stream);
    const int right = LABEL_WIDTH + 1 + page->columns;
    int written = 0;
    for (size_t index = 0; index < page->x.tick_count; index++) {
        char label[LABEL_SIZE];
        spell(&page->x.ticks[index], label);
        const int length = (int)strlen(label);
        const int ideal_end = LABEL_WIDTH + 2 + column_of_tick(page, index) + length / 2;
        const int end = ideal_end < right ? ideal_end : right;
        if (end - length > written)
            written += fprintf(stream, "%*s", end - written, label);
    }
    fprintf(stream, "\n%*s\n", LABEL_WIDTH + (page->columns + (int)strlen(name)) / 2, name);
}

bool plot_as_text(const plot *figure, bool has_colours, FILE *stream) {
    sheet page = {.columns = (int)fmax((double)figure->width - LABEL_WIDTH - 1, 8),
                  .rows = (int)fmax((double)figure->height - ROWS_AROUND, 4)};
    page.cells = calloc((size_t)page.columns * (size_t)page.rows, sizeof *page.cells);
    if (!page.cells)
        return false;
    plot_axes(figure, page.columns / 11.0, page.rows / 3.0, &page.x, &page.y);
    fprintf(stream, "%*s  %s\n", LABEL_WIDTH - 1, figure->y_label, figure->title);
    for (size_t index = 0; index < figure->curve_count; index++) {
        const series *const curve = &figure->curves[index];
        for (size_t end = 0; end < curve->count; end++) {
            const plot_point from = dot_of(&page, curve->points[end - (end > 0)]);
            const plot_point to = dot_of(&page, curve->points[end]);
            if (isfinite(from.y) && isfinite(to.y))
                draw_line(&page, from, to, has_colours ? curve->colour : index);
        }
    }
    for (int row = 0; row < page.rows; row++)
        print_row(&page, row, has_colours, stream);
    print_x_axis(&page, figure->x_label, stream);
    for (size_t index = 0; figure->has_legend && index < figure->curve_count; index++) {
        if (!*figure->curves[index].name)
            continue;
        fprintf(stream, "%*s", LABEL_WIDTH, "");
        for (int count = 0; count < 2; count++)
            print_character(
                (character){KEY_DOTS, has_colours ? figure->curves[index].colour : index},
                has_colours, stream);
        fprintf(stream, " %s%s\n", figure->curves[index].name,
                figure->curves[index].is_unfinished ? " (unfinished)" : "");
    }
    if (figure->notice)
        fprintf(stream, "%*s%s\n", LABEL_WIDTH, "", figure->notice);
    free(page.cells);
    return true;
}
