/* Curves as a table with a row for each pattern and generation. */
#include "program/commands/curve_patterns.h"
#include "program/commands/curve_rows.h"

#include <errno.h>

static uint32_t flags_for(uint32_t columns) {
    return (columns & (COLUMN_BOUNDS | COLUMN_DENSITY) ? HASHLIFE_CURVE_BOUNDS : 0U) |
           (columns & COLUMN_STATES ? HASHLIFE_CURVE_STATES : 0U) |
           (columns & (COLUMN_BIRTHS | COLUMN_DEATHS) ? HASHLIFE_CURVE_CHANGES : 0U);
}

void write_long_table(subjects *all, uint32_t columns) {
    session *const current = all->session;
    const arguments *const parsed = current->arguments;
    const char *const format = all->out.format                      ? all->out.format
                               : option_value(current, OPTION_JSON) ? "jsonl"
                                                                    : "csv";
    all->flags |= flags_for(columns);
    if (columns & (COLUMN_STATES | COLUMN_BOUNDS))
        subjects_look_at_all(all);
    subjects_note(all, output_open(&all->out));
    if (!all->out.drawn.stream)
        return;
    row_writer rows = {
        .descriptor = fileno(all->out.drawn.stream),
        .separator = (char)(*format == 'c'   ? ','
                            : *format == 't' ? '\t'
                                             : '\0'),
        .columns = columns | (all->has_solid ? COLUMN_DEPTH : 0U) |
                   (parsed->operand_count > 1 || parsed->labels.count ? COLUMN_PATTERN : 0U),
        .states = all->most_states,
        .monitor = &current->monitor};
    /* Slow rows appear as they come. */
    current->monitor.on_poll = rows_flush;
    current->monitor.poll_data = &rows;
    int unfinished = 0;
    for (size_t index = 0; index < parsed->operand_count && !rows.error && !caught_signal();
         index++) {
        if (!subjects_load(all, index))
            continue;
        rows_start_pattern(&rows, label_of(parsed, index, parsed->operands[index]),
                           hashlife_state_count(all->each[index].pattern));
        const hashlife_status status = subjects_sample(all, index, rows_add, &rows);
        if (rows_flush(&rows) || rows.error == EINTR) {
            const int failure = session_report(current, rows.error ? HASHLIFE_CANCELLED : status,
                                               parsed->operands[index]);
            unfinished = unfinished ? unfinished : failure;
        }
        subjects_unload(all, index);
    }
    current->monitor.on_poll = NULL;
    unfinished = unfinished || rows.has_header ? unfinished : all->status;
    /* A reader that has seen enough, such as head, is no failure. */
    subjects_note(all,
                  output_close(&all->out, unfinished,
                               rows.error && rows.error != EPIPE ? strerror(rows.error) : NULL));
    rows_close(&rows);
}
