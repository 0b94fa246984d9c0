/* Curves as a plot. */
#include "program/chart.h"
#include "program/commands/curve_dips.h"
#include "program/commands/curve_patterns.h"
#include "program/print.h"

#include <stdlib.h>

/* Without --every or --points, a plot has a sample for every pixel or so. */
enum { PLOT_POINTS = 2000 };

static const char *short_name(const char *operand) {
    return strrchr(operand, '/') ? strrchr(operand, '/') + 1 : operand;
}

static int compare_short_names(const void *first, const void *second) {
    return strcmp(short_name(*(char *const *)first), short_name(*(char *const *)second));
}

/* The file's name alone, unless that would leave two curves with one name. */
static const char *curve_name(const arguments *parsed, char *const *sorted, size_t index) {
    char *const *const found = bsearch(&parsed->operands[index], sorted, parsed->operand_count,
                                       sizeof *sorted, compare_short_names);
    const bool is_shared =
        !found || (found > sorted && compare_short_names(found - 1, found) == 0) ||
        (found + 1 < sorted + parsed->operand_count && compare_short_names(found + 1, found) == 0);
    return is_shared ? parsed->operands[index] : short_name(parsed->operands[index]);
}

static void set_range(const subjects *all, chart *sheet) {
    char *const from = session_decimal(all->session, OPTION_FROM);
    char *const to = all->latest ? session_goal(all->session, all->latest) : NULL;
    if (to && all->earliest)
        chart_set_range(sheet, from ? from : all->earliest, to);
    free(from);
    free(to);
}

static hashlife_status trace(const subjects *all, chart *sheet, size_t index, series *first) {
    if (!sheet->figure.has_log_y || !(sheet->measures & MEASURE_POPULATION) ||
        option_value(all->session, OPTION_EVERY))
        return subjects_sample(all, index, chart_add_sample, sheet);
    dips found;
    dips_open(&found, sheet);
    hashlife_status status = subjects_sample(all, index, dips_add_sample, &found);
    status = status ? status : dips_deepen(&found, all->each[index].pattern, first);
    dips_close(&found);
    return status;
}

/* Returns whether the plot shows it. */
static bool add_subject(subjects *all, chart *sheet, size_t index, const char *name) {
    session *const current = all->session;
    series *const first =
        chart_add_measures(sheet, current->arguments->operand_count > 1 ? name : NULL);
    const int status = session_report(current, trace(all, sheet, index, first),
                                      current->arguments->operands[index]);
    for (uint32_t curve = 0; status && curve < sheet->measure_count; curve++) {
        if (status == EXIT_LIMIT)
            chart_mark_unfinished(sheet, first + curve, current->limit);
        else
            chart_drop_curve(sheet);
    }
    subjects_note(all, status);
    subjects_unload(all, index);
    return status == 0 || status == EXIT_LIMIT;
}

static void draw_plot(subjects *all, chart *sheet) {
    const arguments *const parsed = all->session->arguments;
    char **const sorted = calloc(parsed->operand_count, sizeof *sorted);
    if (!sorted) {
        subjects_note(all, report_no_memory());
        return;
    }
    memcpy(sorted, parsed->operands, parsed->operand_count * sizeof *sorted);
    qsort(sorted, parsed->operand_count, sizeof *sorted, compare_short_names);
    subjects_look_at_all(all);
    set_range(all, sheet);
    const char *title = NULL;
    for (size_t index = 0; index < parsed->operand_count && !caught_signal(); index++) {
        const char *const name = curve_name(parsed, sorted, index);
        if (subjects_load(all, index) && add_subject(all, sheet, index, name))
            title = title ? "" : name;
    }
    free(sorted);
    if (title && !caught_signal())
        subjects_note(all, chart_deliver(sheet, title));
}

void write_plot(subjects *all) {
    session *const current = all->session;
    chart sheet;
    all->status = chart_open(&sheet, current, &all->out, option_value(current, OPTION_LOG),
                             current->arguments->operand_count);
    all->flags |= sheet.measures != MEASURE_POPULATION ? HASHLIFE_CURVE_BOUNDS : 0U;
    if (!all->points && !option_value(current, OPTION_EVERY))
        all->points = PLOT_POINTS;
    if (all->status == 0)
        draw_plot(all, &sheet);
    chart_close(&sheet);
}
