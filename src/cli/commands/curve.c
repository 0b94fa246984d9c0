/* hashlife curve: populations over time, as a table or a plot. */
#include "cli/chart.h"
#include "cli/commands/commands.h"
#include "cli/print.h"
#include "cli/rows.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Without --every or --points, a plot has a sample for every pixel or so. */
enum { PLOT_POINTS = 2000 };

typedef struct subject {
    hashlife_pattern *pattern; /* or NULL, if it is not at hand */
    bool has_failed;
} subject;

typedef struct request {
    session *session;
    output out;
    uint64_t points;
    uint32_t columns;
    subject *subjects; /* by operand */
    uint32_t most_states;
    char *earliest; /* generation */
    int status;     /* of the first failure */
} request;

static void note(request *job, int status) {
    job->status = job->status && status < EXIT_SIGNAL ? job->status : status;
}

static int read_columns(request *job) {
    static const char *const names[] = {"bounds", "density", "states"};
    const char *const list = option_value(job->session, OPTION_COLUMNS);
    for (const char *word = list; word; word = strchr(word, ',') ? strchr(word, ',') + 1 : NULL) {
        const size_t length = strcspn(word, ",");
        uint32_t found = 0;
        for (uint32_t index = 0; index < sizeof names / sizeof *names; index++)
            if (length == strlen(names[index]) && strncmp(word, names[index], length) == 0)
                found = 1U << index;
        if (!found)
            return usage_error(job->session->arguments,
                               "--columns '%s': expected some of bounds,density,states", list);
        job->columns |= found;
    }
    return 0;
}

static bool is_plot(const request *job) {
    return option_value(job->session, OPTION_PLOT) ||
           (job->out.format && strstr("svg png pdf", job->out.format));
}

static int check_combination(const request *job) {
    const session *const current = job->session;
    const char *const format = job->out.format;
    const char *fault = NULL;
    if (option_value(current, OPTION_PLOT) && (format || option_value(current, OPTION_OUTPUT)))
        fault = "--plot draws in the terminal; for a file, give only -o NAME.png, .svg or .pdf";
    else if (option_value(current, OPTION_JSON) &&
             (is_plot(job) || (format && strcmp(format, "jsonl") != 0)))
        fault = "--json gives JSON Lines, so it goes with no other format";
    else if (is_plot(job) && job->columns)
        fault = "--columns is for tables; a plot shows the population";
    else if (!is_plot(job) &&
             (option_value(current, OPTION_TITLE) || option_value(current, OPTION_SIZE)))
        fault = "--title and --size are for plots";
    else if (!is_plot(job) && option_value(current, OPTION_EVERY) &&
             option_value(current, OPTION_LOG))
        fault = "--log spaces the rows of a table, so it does not go with --every";
    return fault ? usage_error(current->arguments, "%s", fault) : 0;
}

static int read_request(request *job) {
    static const char *const formats[] = {"csv", "tsv", "jsonl", "svg", "png", "pdf", NULL};
    session *const current = job->session;
    if (!option_value(current, OPTION_TO))
        return usage_error(current->arguments, "curve needs --to");
    int status = session_check_range(current, &job->points);
    status = status ? status : read_columns(job);
    status = status ? status : output_plan(current, formats, &job->out);
    return status ? status : check_combination(job);
}

/* NULL if it fails to load. Patterns are held one at a time, so that hundreds fit in memory. */
static hashlife_pattern *load(request *job, size_t index) {
    subject *const own = &job->subjects[index];
    if (!own->pattern && !own->has_failed && !caught_signal())
        note(job,
             session_load(job->session, job->session->arguments->operands[index], &own->pattern));
    own->has_failed = !own->pattern;
    return own->pattern;
}

static void unload(request *job, size_t index) {
    hashlife_pattern_free(job->subjects[index].pattern);
    job->subjects[index].pattern = NULL;
}

/* A table's header and a plot's axis depend on all patterns. While memory is plentiful they are
 * kept, and so is one that cannot be read twice. */
static void look_at_all(request *job) {
    session *const current = job->session;
    for (size_t index = 0; index < current->arguments->operand_count; index++) {
        const hashlife_pattern *const pattern = load(job, index);
        const char *const operand = current->arguments->operands[index];
        if (!pattern)
            continue;
        const char *const own = hashlife_generation(pattern);
        if (hashlife_dimensions(pattern) == 3)
            job->columns |= COLUMN_DEPTH;
        if (hashlife_state_count(pattern) > job->most_states)
            job->most_states = hashlife_state_count(pattern);
        if (!job->earliest || hashlife_compare_numbers(own, job->earliest) < 0) {
            free(job->earliest);
            job->earliest = strdup(own);
        }
        if (index > 0 && !session_has_memory_to_spare(current) && strcmp(operand, "-") != 0 &&
            !hl_output_file_is_direct(operand))
            unload(job, index);
    }
}

static hashlife_status sample(const request *job, size_t index, hashlife_sample_callback callback,
                              void *data) {
    session *const current = job->session;
    const char *const every = option_value(current, OPTION_EVERY);
    const uint32_t flags =
        (option_value(current, OPTION_LOG) && !every ? HASHLIFE_CURVE_LOGARITHMIC : 0U) |
        (job->columns & (COLUMN_BOUNDS | COLUMN_DENSITY) ? HASHLIFE_CURVE_BOUNDS : 0U) |
        (job->columns & COLUMN_STATES ? HASHLIFE_CURVE_STATES : 0U);
    monitor_start(&current->monitor, current->arguments->operands[index]);
    monitor_bound_waits(&current->monitor);
    return hashlife_curve(job->subjects[index].pattern, option_value(current, OPTION_FROM),
                          option_value(current, OPTION_TO), every,
                          job->points || every || !is_plot(job) ? job->points : PLOT_POINTS, flags,
                          callback, data);
}

static void write_table(request *job) {
    session *const current = job->session;
    const arguments *const parsed = current->arguments;
    const char *const format = job->out.format                      ? job->out.format
                               : option_value(current, OPTION_JSON) ? "jsonl"
                                                                    : "csv";
    note(job, output_open(&job->out));
    if (!job->out.drawn.stream)
        return;
    row_writer rows = {.descriptor = fileno(job->out.drawn.stream),
                       .separator = (char)(*format == 'c'   ? ','
                                           : *format == 't' ? '\t'
                                                            : '\0'),
                       .columns = job->columns | (parsed->operand_count > 1 ? COLUMN_PATTERN : 0U),
                       .states = job->most_states,
                       .monitor = &current->monitor};
    signal(SIGPIPE, SIG_IGN);
    /* Slow rows appear as they come. */
    current->monitor.on_poll = rows_flush;
    current->monitor.poll_data = &rows;
    int unfinished = 0;
    for (size_t index = 0; index < parsed->operand_count && !rows.error && !caught_signal();
         index++) {
        if (!load(job, index))
            continue;
        rows_start_pattern(&rows, parsed->operands[index],
                           hashlife_state_count(job->subjects[index].pattern));
        const hashlife_status status = sample(job, index, rows_add, &rows);
        if (rows_flush(&rows) || rows.error == EINTR) {
            const int failure = session_report(current, rows.error ? HASHLIFE_CANCELLED : status,
                                               parsed->operands[index]);
            unfinished = unfinished ? unfinished : failure;
        }
        unload(job, index);
    }
    current->monitor.on_poll = NULL;
    unfinished = unfinished || rows.has_header ? unfinished : job->status;
    /* A reader that has seen enough, such as head, is no failure. */
    note(job, output_close(&job->out, unfinished,
                           rows.error && rows.error != EPIPE ? strerror(rows.error) : NULL));
    rows_close(&rows);
}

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

static void set_range(const request *job, chart *sheet) {
    session *const current = job->session;
    char *const from = session_decimal(current, OPTION_FROM);
    char *const to = session_decimal(current, OPTION_TO);
    if (to && job->earliest)
        chart_set_range(sheet, from ? from : job->earliest, to);
    free(from);
    free(to);
}

static void draw_plot(request *job, chart *sheet) {
    session *const current = job->session;
    const arguments *const parsed = current->arguments;
    char **const sorted = calloc(parsed->operand_count, sizeof *sorted);
    if (!sorted) {
        note(job, report_no_memory());
        return;
    }
    memcpy(sorted, parsed->operands, parsed->operand_count * sizeof *sorted);
    qsort(sorted, parsed->operand_count, sizeof *sorted, compare_short_names);
    look_at_all(job);
    set_range(job, sheet);
    for (size_t index = 0; index < parsed->operand_count && !caught_signal(); index++) {
        if (!load(job, index))
            continue;
        series *const curve = chart_add_curve(sheet, curve_name(parsed, sorted, index));
        const int status = session_report(current, sample(job, index, chart_add_sample, sheet),
                                          parsed->operands[index]);
        if (status == EXIT_LIMIT)
            chart_mark_unfinished(sheet, curve, current->limit);
        else if (status)
            chart_drop_curve(sheet);
        note(job, status);
        unload(job, index);
    }
    free(sorted);
    const size_t count = sheet->figure.curve_count;
    if (count && !caught_signal())
        note(job, chart_deliver(sheet, count == 1 ? sheet->curves[0].name : ""));
}

int curve_command(session *current) {
    const size_t count = current->arguments->operand_count;
    request job = {.session = current};
    job.status = read_request(&job);
    if (job.status)
        return job.status;
    job.subjects = calloc(count, sizeof *job.subjects);
    if (!job.subjects)
        return report_no_memory();
    if (is_plot(&job)) {
        chart sheet;
        job.status =
            chart_open(&sheet, current, &job.out, option_value(current, OPTION_LOG), count);
        if (job.status == 0)
            draw_plot(&job, &sheet);
        chart_close(&sheet);
    } else {
        if (job.columns & (COLUMN_STATES | COLUMN_BOUNDS))
            look_at_all(&job);
        write_table(&job);
    }
    free(job.subjects);
    free(job.earliest);
    return job.status;
}
