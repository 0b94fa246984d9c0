/* Curves as a plot. */
#include "program/chart.h"
#include "program/commands/curve_dips.h"
#include "program/commands/curve_patterns.h"
#include "program/guide.h"
#include "program/print.h"

#include <stdlib.h>

/* Without --every or --points, a plot has a sample for every pixel or so. */
enum { PLOT_POINTS = 2000 };
/* For each search, without --time-limit. */
enum { RATE_SECONDS = 10 };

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

/* Returns 0 or an exit status. */
static int add_rate(subjects *all, chart *sheet, size_t index) {
    session *const current = all->session;
    const char *const operand = current->arguments->operands[index];
    const double limit = current->monitor.time_limit;
    hashlife_growth *growth = NULL;
    current->monitor.time_limit = limit > 0 ? limit : RATE_SECONDS;
    monitor_start(&current->monitor, operand);
    const hashlife_status status = hashlife_find_growth(all->each[index].pattern, &growth);
    current->monitor.time_limit = limit;
    if (growth)
        add_guide(sheet, growth, true);
    hashlife_growth_free(growth);
    monitor_start(&current->monitor, operand);
    return session_report(current, caught_signal() ? HASHLIFE_CANCELLED : status, operand);
}

/* Returns whether the plot shows it. */
static bool add_subject(subjects *all, chart *sheet, size_t index, const char *name) {
    session *const current = all->session;
    const arguments *const parsed = current->arguments;
    series *const first =
        chart_add_measures(sheet, all->each[index].pattern,
                           label_of(parsed, index, parsed->operand_count > 1 ? name : NULL));
    int status = session_report(current, trace(all, sheet, index, first), parsed->operands[index]);
    if (status == 0 && option_value(current, OPTION_RATES))
        status = add_rate(all, sheet, index);
    for (series *curve = first;
         status == EXIT_LIMIT && curve < sheet->curves + sheet->figure.curve_count; curve++)
        chart_mark_unfinished(sheet, curve, current->limit);
    if (status && status != EXIT_LIMIT)
        chart_drop_latest(sheet);
    subjects_note(all, status);
    subjects_unload(all, index);
    return status == 0 || status == EXIT_LIMIT;
}

static void draw_plot(subjects *all, chart *sheet) {
    const arguments *const parsed = all->session->arguments;
    subjects_look_at_all(all);
    const int status = chart_reserve(sheet, all->most_states);
    char **const sorted = status ? NULL : calloc(parsed->operand_count, sizeof *sorted);
    if (!sorted) {
        subjects_note(all, status ? status : report_no_memory());
        return;
    }
    memcpy(sorted, parsed->operands, parsed->operand_count * sizeof *sorted);
    qsort(sorted, parsed->operand_count, sizeof *sorted, compare_short_names);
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
    all->status =
        chart_open(&sheet, current, &all->out, option_value(current, OPTION_RATES) != NULL);
    all->flags |= sheet.flags;
    if (!all->points && !option_value(current, OPTION_EVERY))
        all->points = PLOT_POINTS;
    if (all->status == 0)
        draw_plot(all, &sheet);
    chart_close(&sheet);
}
