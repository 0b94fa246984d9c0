/* A plot as SVG, PNG or PDF. */
#include "program/graphics/functions.h"

#ifdef HAVE_CAIRO
#include <cairo-pdf.h>
#include <cairo-svg.h>

#include <math.h>
#include <string.h>

/* Lengths are in points. The page is at least this large, whatever its pixels. */
enum { PAGE_WIDTH = 480, PAGE_HEIGHT = 300, MARGIN = 10, TICK_LENGTH = 4 };
enum { TEXT_SIZE = 10, EXPONENT_SIZE = 7, TITLE_SIZE = 12, LINE_HEIGHT = 14 };

typedef struct page {
    cairo_t *pen;
    const plot *figure;
    outlet *out;
    double width, height;
    double left, top, right, bottom; /* of the frame */
    axis x, y;
} page;

static void set_grey(const page *sheet, double level) {
    cairo_set_source_rgb(sheet->pen, level, level, level);
}

enum { COLOURS = 7 };

static void set_style(const page *sheet, size_t index) {
    /* Okabe and Ito's colours, which the colour-blind can tell apart. Dashes tell the rest apart.
     */
    static const double colours[COLOURS][3] = {
        {0, .447, .698}, {.835, .369, 0},    {0, .620, .451}, {.800, .475, .655},
        {.902, .624, 0}, {.337, .706, .914}, {0, 0, 0}};
    const series *const curve = &sheet->figure->curves[index];
    const size_t round = curve->colour / COLOURS;
    const double *const colour = colours[curve->colour % COLOURS];
    const double dashes[] = {4 * (double)(round ? round : 1), 3};
    cairo_set_source_rgb(sheet->pen, colour[0], colour[1], colour[2]);
    cairo_set_dash(sheet->pen, dashes, round || curve->is_dashed ? 2 : 0, 0);
    cairo_set_line_width(sheet->pen, curve->is_dashed ? 0.8 : 1.3);
}

/* Also leaves the font at this size. */
static double text_width(const page *sheet, const char *text, double size) {
    cairo_text_extents_t extents;
    cairo_set_font_size(sheet->pen, size);
    cairo_text_extents(sheet->pen, text, &extents);
    return extents.x_advance;
}

/* `before` is the share of the text that lies before x. It shrinks to fit `room`. */
static void write_text(const page *sheet, const char *text, double size, double x, double y,
                       double before, double room) {
    const double natural = text_width(sheet, text, size);
    const double width = natural > room ? text_width(sheet, text, size * room / natural) : natural;
    cairo_move_to(sheet->pen, x - before * width, y);
    cairo_show_text(sheet->pen, text);
}

enum { BASE_SIZE = 40 };

/* Gives what stands before the exponent, and returns the whole label's width. */
static double spell_tick(const page *sheet, const tick *mark, char base[BASE_SIZE]) {
    snprintf(base, BASE_SIZE, "%s%s", mark->mantissa,
             !*mark->exponent  ? ""
             : *mark->mantissa ? "×10"
                               : "10");
    return text_width(sheet, mark->exponent, EXPONENT_SIZE) + text_width(sheet, base, TEXT_SIZE);
}

static void write_tick(const page *sheet, const tick *mark, double x, double y, double before) {
    char base[BASE_SIZE];
    cairo_move_to(sheet->pen, x - before * spell_tick(sheet, mark, base), y);
    cairo_show_text(sheet->pen, base);
    cairo_rel_move_to(sheet->pen, 0, -0.4 * TEXT_SIZE);
    cairo_set_font_size(sheet->pen, EXPONENT_SIZE);
    cairo_show_text(sheet->pen, mark->exponent);
}

static double widest_tick(const page *sheet, const axis *scale) {
    char base[BASE_SIZE];
    double widest = 0;
    for (size_t index = 0; index < scale->tick_count; index++)
        widest = fmax(widest, spell_tick(sheet, &scale->ticks[index], base));
    return widest;
}

static void lay_out(page *sheet) {
    sheet->top = MARGIN + (*sheet->figure->title ? 1.5 * LINE_HEIGHT : 0) +
                 (sheet->figure->notice ? LINE_HEIGHT : 0);
    sheet->bottom = sheet->height - MARGIN - 2.2 * LINE_HEIGHT;
    for (int ticks = 9; ticks >= 3; ticks--) {
        plot_axes(sheet->figure, ticks, (sheet->bottom - sheet->top) / 32, &sheet->x, &sheet->y);
        const double widest = widest_tick(sheet, &sheet->x);
        sheet->left = MARGIN + 1.5 * LINE_HEIGHT + widest_tick(sheet, &sheet->y);
        sheet->right = sheet->width - MARGIN - widest / 2;
        if ((double)sheet->x.tick_count * (widest + MARGIN) < sheet->right - sheet->left)
            break;
    }
}

static plot_point place(const page *sheet, double across, double up) {
    return (plot_point){sheet->left + across * (sheet->right - sheet->left),
                        sheet->bottom + up * (sheet->top - sheet->bottom)};
}

static void stroke_line(const page *sheet, double x, double y, double across, double down) {
    cairo_move_to(sheet->pen, x, y);
    cairo_rel_line_to(sheet->pen, across, down);
    cairo_stroke(sheet->pen);
}

static void draw_axes(const page *sheet) {
    const plot_point middle = place(sheet, 0.5, 0.5);
    cairo_set_line_width(sheet->pen, 0.6);
    for (size_t index = 0; index < sheet->x.tick_count; index++) {
        const double x = place(sheet, sheet->x.ticks[index].position, 0).x;
        set_grey(sheet, 0.9);
        stroke_line(sheet, x, sheet->top, 0, sheet->bottom - sheet->top);
        set_grey(sheet, 0);
        stroke_line(sheet, x, sheet->bottom, 0, TICK_LENGTH);
        write_tick(sheet, &sheet->x.ticks[index], x, sheet->bottom + LINE_HEIGHT + 2, 0.5);
    }
    for (size_t index = 0; index < sheet->y.tick_count; index++) {
        const double y = place(sheet, 0, sheet->y.ticks[index].position).y;
        set_grey(sheet, 0.9);
        stroke_line(sheet, sheet->left, y, sheet->right - sheet->left, 0);
        set_grey(sheet, 0);
        stroke_line(sheet, sheet->left, y, -TICK_LENGTH, 0);
        write_tick(sheet, &sheet->y.ticks[index], sheet->left - 1.5 * TICK_LENGTH,
                   y + 0.35 * TEXT_SIZE, 1);
    }
    const double room = sheet->right - sheet->left;
    set_grey(sheet, 0);
    cairo_rectangle(sheet->pen, sheet->left, sheet->top, room, sheet->bottom - sheet->top);
    cairo_stroke(sheet->pen);
    write_text(sheet, sheet->figure->title, TITLE_SIZE, middle.x, MARGIN + TITLE_SIZE, 0.5, room);
    write_text(sheet, sheet->figure->x_label, TEXT_SIZE, middle.x, sheet->height - MARGIN, 0.5,
               room);
    cairo_save(sheet->pen);
    cairo_rotate(sheet->pen, -M_PI / 2);
    write_text(sheet, sheet->figure->y_label, TEXT_SIZE, -middle.y, MARGIN + 0.8 * TEXT_SIZE, 0.5,
               room);
    cairo_restore(sheet->pen);
    if (sheet->figure->notice) {
        cairo_set_source_rgb(sheet->pen, 0.8, 0, 0);
        write_text(sheet, sheet->figure->notice, TEXT_SIZE, middle.x, sheet->top - 5, 0.5, room);
    }
}

/* From the lower left corner, so that they show slopes and claim no values. One that would hug an
 * axis shows nothing, and leaves no room for its label. */
static void draw_guides(const page *sheet) {
    const double dots[] = {0.5, 2.5};
    const double ratio = (sheet->x.high - sheet->x.low) / (sheet->y.high - sheet->y.low);
    set_grey(sheet, 0.4);
    cairo_set_line_width(sheet->pen, 0.8);
    cairo_set_dash(sheet->pen, dots, 2, 0);
    for (int power = 1; power <= 2; power++) {
        const double slope = power * ratio;
        if (slope > 5 || slope < 0.1)
            continue;
        const double across = fmin(1, 1 / slope);
        const plot_point end = place(sheet, across, across * slope);
        const plot_point label = place(sheet, 0.8 * across, 0.8 * across * slope);
        stroke_line(sheet, sheet->left, sheet->bottom, end.x - sheet->left, end.y - sheet->bottom);
        write_text(sheet, power == 1 ? "∝ t" : "∝ t²", TEXT_SIZE, label.x - 3, label.y - 3, 1,
                   sheet->width);
    }
}

/* The time to fill a stroke grows faster than its points, and nothing stops it meanwhile. */
enum { STROKE_POINTS = 256 };

static void draw_curve(const page *sheet, size_t index) {
    const series *const curve = &sheet->figure->curves[index];
    set_style(sheet, index);
    const bool is_dashed = curve->is_dashed || curve->colour >= COLOURS;
    plot_point at = {0};
    for (size_t position = 0; position < curve->count && outlet_goes_on(sheet->out); position++) {
        const plot_point point = curve->points[position];
        /* An empty universe lies below a logarithmic axis. cairo's coordinates have 24 bits. */
        at = place(sheet, axis_position(&sheet->x, point.x),
                   fmax(-10, fmin(axis_position(&sheet->y, point.y), 10)));
        if (position == 0)
            cairo_move_to(sheet->pen, at.x, at.y);
        cairo_line_to(sheet->pen, at.x, at.y);
        if (!is_dashed && position % STROKE_POINTS == STROKE_POINTS - 1) {
            cairo_stroke(sheet->pen);
            cairo_move_to(sheet->pen, at.x, at.y);
        }
    }
    cairo_stroke(sheet->pen);
    if (curve->is_unfinished && curve->count) {
        cairo_set_dash(sheet->pen, NULL, 0, 0);
        stroke_line(sheet, at.x - 3, at.y - 3, 6, 6);
        stroke_line(sheet, at.x - 3, at.y + 3, 6, -6);
    }
}

/* The corner that hides the fewest points. */
static plot_point legend_corner(const page *sheet, double width, double height) {
    plot_point best = {0};
    size_t fewest = SIZE_MAX;
    for (int corner = 0; corner < 4; corner++) {
        const plot_point box = {corner & 1 ? sheet->right - width - 6 : sheet->left + 6,
                                corner & 2 ? sheet->bottom - height - 6 : sheet->top + 6};
        size_t hidden = 0;
        for (size_t index = 0; index < sheet->figure->curve_count; index++) {
            const series *const curve = &sheet->figure->curves[index];
            for (const plot_point *point = curve->points; point < curve->points + curve->count;
                 point++) {
                const plot_point at = place(sheet, axis_position(&sheet->x, point->x),
                                            axis_position(&sheet->y, point->y));
                hidden +=
                    at.x > box.x && at.x < box.x + width && at.y > box.y && at.y < box.y + height;
            }
        }
        best = hidden < fewest ? box : best;
        fewest = hidden < fewest ? hidden : fewest;
    }
    return best;
}

static void draw_legend(const page *sheet) {
    enum { SAMPLE = 18, PAD = 5 };
    const plot *const figure = sheet->figure;
    double count = 0;
    for (size_t index = 0; index < figure->curve_count; index++)
        count += *figure->curves[index].name != '\0';
    const double line = fmin(LINE_HEIGHT, (sheet->bottom - sheet->top - 4 * PAD) / count);
    const double size = line * TEXT_SIZE / LINE_HEIGHT;
    double room = 0;
    for (size_t index = 0; index < figure->curve_count; index++)
        room = fmax(room, text_width(sheet, figure->curves[index].name, size));
    room = fmin(room, (sheet->right - sheet->left) / 2);
    const plot_point box = legend_corner(sheet, room + SAMPLE + 3 * PAD, count * line + PAD);
    cairo_set_dash(sheet->pen, NULL, 0, 0);
    cairo_set_line_width(sheet->pen, 0.6);
    cairo_rectangle(sheet->pen, box.x, box.y, room + SAMPLE + 3 * PAD, count * line + PAD);
    set_grey(sheet, 1);
    cairo_fill_preserve(sheet->pen);
    set_grey(sheet, 0.7);
    cairo_stroke(sheet->pen);
    for (size_t index = 0, row = 0; index < figure->curve_count; index++) {
        if (!*figure->curves[index].name)
            continue;
        const double y = box.y + PAD / 2.0 + ((double)row++ + 0.5) * line;
        set_style(sheet, index);
        stroke_line(sheet, box.x + PAD, y, SAMPLE, 0);
        set_grey(sheet, 0);
        write_text(sheet, figure->curves[index].name, size, box.x + SAMPLE + 2 * PAD,
                   y + 0.35 * size, 0, room);
    }
}

static void draw_page(page *sheet) {
    cairo_t *const pen = sheet->pen;
    cairo_font_options_t *const options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(pen, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    set_grey(sheet, 1);
    cairo_paint(pen);
    lay_out(sheet);
    draw_axes(sheet);
    cairo_rectangle(pen, sheet->left - 1, sheet->top - 1, sheet->right - sheet->left + 2,
                    sheet->bottom - sheet->top + 2);
    cairo_clip(pen);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    if (sheet->figure->has_guides)
        draw_guides(sheet);
    for (size_t index = 0; index < sheet->figure->curve_count; index++)
        draw_curve(sheet, index);
    if (sheet->figure->has_legend && outlet_goes_on(sheet->out))
        draw_legend(sheet);
}

typedef struct encoding {
    outlet *out;
    const char *title; /* until it is written */
    const char *notice;
    int tags; /* that have ended */
} encoding;

/* cairo draws an SVG's texts as outlines. A title element keeps it searchable and readable aloud.
 */
static void write_title(const char *title, FILE *stream) {
    fputs("\n<title>", stream);
    for (const char *text = title; *text; text++) {
        if (strchr("<>&", *text))
            fprintf(stream, "&#%d;", *text);
        else
            fputc(*text, stream);
    }
    fputs("</title>", stream);
}

static cairo_status_t write_bytes(void *data, const unsigned char *bytes, unsigned count) {
    encoding *const file = data;
    FILE *const stream = file->out->stream;
    for (; file->title && count; count--) {
        fputc(*bytes, stream);
        /* After the XML declaration and the svg tag. */
        if (*bytes++ == '>' && ++file->tags == 2) {
            write_title(file->title, stream);
            if (file->notice)
                fprintf(stream, "\n<desc>%s</desc>", file->notice);
            file->title = NULL;
        }
    }
    /* A failed write stays on the stream, for its owner to report with the system's reason. */
    fwrite(bytes, 1, count, stream);
    return outlet_goes_on(file->out) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

const char *plot_as_image(const plot *figure, const char *format, outlet *out) {
    const double zoom =
        fmin(figure->width / (double)PAGE_WIDTH, figure->height / (double)PAGE_HEIGHT);
    const bool is_png = strcmp(format, "png") == 0;
    const bool is_svg = strcmp(format, "svg") == 0;
    page sheet = {.figure = figure,
                  .out = out,
                  .width = figure->width / zoom,
                  .height = figure->height / zoom};
    encoding file = {out, is_svg ? figure->title : NULL, figure->notice, 0};
    cairo_surface_t *const surface =
        is_png
            ? cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)figure->width,
                                         (int)figure->height)
            : (is_svg ? cairo_svg_surface_create_for_stream : cairo_pdf_surface_create_for_stream)(
                  write_bytes, &file, sheet.width, sheet.height);
    sheet.pen = cairo_create(surface);
    if (is_png)
        cairo_scale(sheet.pen, zoom, zoom);
    else if (!is_svg)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, figure->title);
    draw_page(&sheet);
    cairo_status_t status = cairo_status(sheet.pen);
    cairo_destroy(sheet.pen);
    if (is_png && status == CAIRO_STATUS_SUCCESS && outlet_goes_on(out))
        status = cairo_surface_write_to_png_stream(surface, write_bytes, &file);
    cairo_surface_finish(surface);
    status = status ? status : cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return status ? cairo_status_to_string(status) : NULL;
}

#endif
