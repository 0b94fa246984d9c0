/* Curves as a table with a column for each pattern. Each column waits in a temporary file, so
 * memory does not grow with the rows. */
#include "program/commands/curve_patterns.h"
#include "program/commands/curve_rows.h"
#include "program/print.h"

#include <errno.h>
#include <stdlib.h>

/* Well below the usual limit on open files. */
enum { MOST_COLUMNS = 500 };

typedef struct table {
    subjects *all;
    char separator;
    FILE *generations; /* as far as the longest column goes */
    uint64_t rows, filled;
    FILE *columns[MOST_COLUMNS], *current;
} table;

static bool add_cell(const hashlife_sample *sample, void *data) {
    table *const sheet = data;
    if (sheet->filled++ == sheet->rows) {
        fprintf(sheet->generations, "%s\n", sample->generation);
        sheet->rows++;
    }
    fprintf(sheet->current, "%s\n", sample->population);
    return !ferror(sheet->current) && monitor_is_in_time(&sheet->all->session->monitor);
}

static bool turn_back(FILE *file) {
    return file && !ferror(file) && fflush(file) == 0 && fseek(file, 0, SEEK_SET) == 0;
}

/* Returns whether the temporary files are sound. */
static bool fill_columns(table *sheet) {
    subjects *const all = sheet->all;
    const arguments *const parsed = all->session->arguments;
    bool ok = (sheet->generations = tmpfile()) != NULL;
    for (size_t index = 0; ok && index < parsed->operand_count && !caught_signal(); index++) {
        hashlife_status status = HASHLIFE_OK;
        sheet->current = sheet->columns[index] = tmpfile();
        sheet->filled = 0;
        if (sheet->current && subjects_load(all, index))
            status = subjects_sample(all, index, add_cell, sheet);
        ok = turn_back(sheet->current);
        if (ok)
            subjects_note(all, session_report(all->session, status, parsed->operands[index]));
        subjects_unload(all, index);
    }
    return ok && turn_back(sheet->generations);
}

static void copy_cell(FILE *from, FILE *to) {
    for (int next = getc(from); next != EOF && next != '\n'; next = getc(from))
        putc(next, to);
}

/* Returns 0 or an exit status. A column that a failure has cut short ends in empty cells. */
static int print_rows(const table *sheet, FILE *stream) {
    const arguments *const parsed = sheet->all->session->arguments;
    fputs("generation", stream);
    for (size_t index = 0; index < parsed->operand_count; index++) {
        char *const name =
            rows_quote(label_of(parsed, index, parsed->operands[index]), sheet->separator);
        if (!name)
            return report_no_memory();
        fprintf(stream, "%c%s", sheet->separator, name);
        free(name);
    }
    putc('\n', stream);
    for (uint64_t row = 0; row < sheet->rows && !ferror(stream) && !caught_signal(); row++) {
        copy_cell(sheet->generations, stream);
        for (size_t index = 0; index < parsed->operand_count; index++) {
            putc(sheet->separator, stream);
            copy_cell(sheet->columns[index], stream);
        }
        putc('\n', stream);
    }
    return 0;
}

void write_wide_table(subjects *all) {
    const arguments *const parsed = all->session->arguments;
    table sheet = {.all = all,
                   .separator = all->out.format && *all->out.format == 't' ? '\t' : ','};
    if (parsed->operand_count > MOST_COLUMNS) {
        subjects_note(all, usage_error(parsed, "--wide takes at most %d patterns", MOST_COLUMNS));
        return;
    }
    subjects_look_at_all(all);
    all->are_aligned = true;
    if (!fill_columns(&sheet)) {
        complain("a temporary file: %s", strerror(errno));
        subjects_note(all, EXIT_BAD_DATA);
    } else if (sheet.rows && !caught_signal() && !(all->status && all->out.path)) {
        all->session->monitor.time_limit = 0;
        const int opened = output_open(&all->out);
        subjects_note(
            all, opened ? opened
                        : output_close(&all->out, print_rows(&sheet, all->out.drawn.stream), NULL));
    }
    for (size_t index = 0; index < MOST_COLUMNS && sheet.columns[index]; index++)
        fclose(sheet.columns[index]);
    if (sheet.generations)
        fclose(sheet.generations);
}
