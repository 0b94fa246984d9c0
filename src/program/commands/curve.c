/* hashlife curve: populations over time, as a table or a plot. */
#include "program/commands/commands.h"
#include "program/commands/curve_patterns.h"
#include "program/print.h"

#include <stdlib.h>

static bool is_plot(const subjects *all) {
    return option_value(all->session, OPTION_PLOT) ||
           (all->out.format && strstr("svg png pdf", all->out.format));
}

/* These give the fault of the options, or NULL. */

static const char *check_plot(const subjects *all) {
    const char *const *const given = all->session->arguments->values;
    if (given[OPTION_PLOT] && (all->out.format || given[OPTION_OUTPUT]))
        return "--plot draws in the terminal; for a file, give only -o NAME.png, .svg or .pdf";
    return given[OPTION_COLUMNS] ? "--columns is for tables; --measure tells a plot what to show"
           : given[OPTION_WIDE]  ? "--wide is for tables"
                                 : NULL;
}

static const char *check_table(const subjects *all) {
    const char *const *const given = all->session->arguments->values;
    const bool is_json = given[OPTION_JSON] || (all->out.format && *all->out.format == 'j');
    if (given[OPTION_TITLE] || given[OPTION_SIZE] || given[OPTION_OVER] || given[OPTION_RATES])
        return "--over, --rates, --title and --size are for plots";
    if (given[OPTION_LOG_X] || given[OPTION_LOG_Y] || given[OPTION_MEASURE])
        return "--log-x, --log-y and --measure are for plots; a table has --log and --columns";
    if (given[OPTION_WIDE] && (is_json || given[OPTION_COLUMNS]))
        return "--wide gives only populations, as CSV or TSV";
    return given[OPTION_EVERY] && given[OPTION_LOG]
               ? "--log spaces the rows of a table, so it does not go with --every"
               : NULL;
}

static int read_options(subjects *all, uint32_t *columns) {
    static const char *const formats[] = {"csv", "tsv", "jsonl", "svg", "png", "pdf", NULL};
    session *const current = all->session;
    const char *const *const given = current->arguments->values;
    if (!given[OPTION_TO] && !given[OPTION_BY])
        return usage_error(current->arguments, "curve needs --to or --by");
    if ((given[OPTION_LOG] || given[OPTION_LOG_X]) && !given[OPTION_EVERY])
        all->flags = HASHLIFE_CURVE_LOGARITHMIC;
    int status = session_check_range(current, &all->points);
    status = status ? status : read_choices(current->arguments, OPTION_COLUMNS, columns);
    status = status ? status : output_plan(current, formats, &all->out);
    const char *fault = is_plot(all) ? check_plot(all) : check_table(all);
    if (given[OPTION_JSON] &&
        (is_plot(all) || (all->out.format && strcmp(all->out.format, "jsonl") != 0)))
        fault = "--json gives JSON Lines, so it goes with no other format";
    return status || !fault ? status : usage_error(current->arguments, "%s", fault);
}

int curve_command(session *current) {
    subjects all = {.session = current};
    uint32_t columns = 0;
    const int status = read_options(&all, &columns);
    if (status)
        return status;
    all.each = calloc(current->arguments->operand_count, sizeof *all.each);
    if (!all.each)
        return report_no_memory();
    if (is_plot(&all))
        write_plot(&all);
    else if (option_value(current, OPTION_WIDE))
        write_wide_table(&all);
    else
        write_long_table(&all, columns);
    free(all.each);
    free(all.earliest);
    free(all.latest);
    return all.status;
}
