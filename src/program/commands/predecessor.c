/* hashlife predecessor: run Life backwards. */
#include "base/machine.h"
#include "program/commands/commands.h"
#include "program/in_place.h"
#include "program/output.h"
#include "program/print.h"
#include "program/solver.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { USUAL_SECONDS = 60, LARGEST_COUNT = 1000000 };

typedef struct question {
    uint32_t generations;
    int32_t margin;
    const hashlife_ancestry *ancestry;
    const char *limit; /* or NULL */
    hashlife_pattern *found;
    const char *population;
    char *text; /* as RLE, or as Macrocell if it lies too far out */
} question;

static int print_as_json(const char *operand, const hashlife_pattern *pattern,
                         const question *asked) {
    const hashlife_ancestry *const ancestry = asked->ancestry;
    return print_json(json_pack(
        "{so ss so so so so so ss? so ss? ss?}", "pattern", json_text(operand), "rule",
        hashlife_rule(pattern), "rule_file", json_rule_file(pattern), "exists",
        json_answer(ancestry->exists), "orphan", json_answer(ancestry->orphan), "generations",
        json_sprintf("%u", asked->generations), "margin", json_sprintf("%d", ancestry->margin),
        "population", asked->population, "minimal", json_answer(ancestry->is_minimal),
        "predecessor", asked->text, "limit", asked->limit));
}

static void print_as_text(const session *current, const char *operand, const question *asked) {
    const hashlife_ancestry *const ancestry = asked->ancestry;
    print_plain(stdout, operand);
    putchar('\n');
    if (ancestry->exists == HASHLIFE_YES) {
        printf("  A predecessor, %u generation%s back and checked by running it, has %s cells.\n",
               asked->generations, asked->generations > 1 ? "s" : "", asked->population);
        if (ancestry->is_minimal == HASHLIFE_YES)
            printf("  None within a margin of %d has fewer.\n", ancestry->margin);
        else if (asked->limit)
            printf("  Whether any has fewer is unknown within the %s limit.\n", asked->limit);
        fputs(option_value(current, OPTION_OUTPUT) ? "" : asked->text, stdout);
    } else if (ancestry->orphan == HASHLIFE_YES) {
        puts("  It is an orphan, a Garden of Eden: no surroundings at all can produce its bounding "
             "box.");
    } else if (ancestry->exists == HASHLIFE_NO) {
        printf("  It has no predecessor %u generation%s back within a margin of %d.\n",
               asked->generations, asked->generations > 1 ? "s" : "", ancestry->margin);
        if (ancestry->orphan == HASHLIFE_NO)
            puts("  It is no orphan: other surroundings can produce its bounding box in one step.");
        else
            printf("  Whether it is an orphan is unknown within the %s limit.\n", asked->limit);
    } else if (caught_signal()) {
        puts("  Unknown: the search was interrupted.");
    } else {
        printf("  Unknown within the %s limit.\n", asked->limit);
    }
}

static int deliver(session *current, const char *operand, const hashlife_pattern *pattern,
                   question *asked) {
    const char *const path = option_value(current, OPTION_OUTPUT);
    int status = 0;
    if (asked->found) {
        size_t size = 0;
        FILE *const text = open_memstream(&asked->text, &size);
        if (!text)
            return report_no_memory();
        hashlife_status written = hashlife_write(asked->found, text, operand, "rle");
        if (written == HASHLIFE_ERROR_RANGE)
            written = hashlife_write(asked->found, text, operand, "mc");
        status = session_report(current, written, NULL);
        fclose(text);
        status =
            status ? status
                   : session_report(current, hashlife_population(asked->found, &asked->population),
                                    operand);
    }
    if (status)
        return status;
    if (path && !asked->found) {
        complain("%s is not written, since no predecessor was found", path);
        status = EXIT_BAD_DATA;
    }
    if (is_to_standard_output(current)) {
        fputs(asked->found ? asked->text : "", stdout);
        return status;
    }
    if (path && asked->found)
        status = session_report(current, hashlife_save(asked->found, path), NULL);
    if (option_value(current, OPTION_JSON))
        return print_as_json(operand, pattern, asked) ? EXIT_LIMIT : status;
    print_as_text(current, operand, asked);
    return status;
}

static int read_question(session *current, question *asked) {
    uint64_t generations = 1;
    uint64_t margin = 0;
    int status = session_count(current, OPTION_GENERATIONS, 1, LARGEST_COUNT, &generations);
    status = status ? status : session_count(current, OPTION_MARGIN, 0, LARGEST_COUNT, &margin);
    *asked = (question){.generations = (uint32_t)generations,
                        .margin = option_value(current, OPTION_MARGIN) ? (int32_t)margin
                                                                       : HASHLIFE_USUAL_MARGIN};
    return status;
}

static bool has_memory(void *solver) {
    return !((const sat *)solver)->is_out_of_memory;
}

static int search(session *current, const char *operand, hashlife_pattern *pattern,
                  question *asked) {
    sat solver;
    const size_t used = hl_resident_bytes(getpid());
    if (!sat_open(&solver, used < current->memory_cap ? current->memory_cap - used : 0,
                  monitor_poll, &current->monitor)) {
        fputs("hashlife: this program was built without CaDiCaL, so it can only write the formula "
              "(--dimacs)\n",
              stderr);
        return option_value(current, OPTION_DIMACS) ? 0 : EXIT_BAD_DATA;
    }
    current->monitor.on_poll = has_memory;
    current->monitor.poll_data = &solver;
    const hashlife_status status = hashlife_find_predecessor(
        pattern, asked->generations, asked->margin, option_value(current, OPTION_MINIMAL) != NULL,
        &solver.calls, &asked->ancestry, &asked->found);
    current->monitor.on_poll = NULL;
    if (status != HASHLIFE_OK)
        return session_report(current, status, operand);
    monitor_clear_line(&current->monitor);
    asked->limit =
        limit_name(asked->ancestry->limit && solver.is_out_of_memory ? HASHLIFE_ERROR_MEMORY
                                                                     : asked->ancestry->limit);
    /* The limits are for the search. What it found is delivered. */
    current->monitor.is_saving = true;
    const int delivered = deliver(current, operand, pattern, asked);
    current->monitor.is_saving = false;
    return delivered;
}

/* The time limit is for the search, which starts afterwards. */
static int save_formula(session *current, const char *operand, hashlife_pattern *pattern,
                        const question *asked) {
    current->monitor.grace = INFINITY;
    const int status =
        session_report(current,
                       hashlife_save_formula(pattern, asked->generations, asked->margin,
                                             option_value(current, OPTION_DIMACS)),
                       operand);
    current->monitor.grace = 0;
    monitor_start(&current->monitor, operand);
    return status;
}

static int look_back(session *current, const char *operand) {
    hashlife_pattern *pattern = NULL;
    question asked;
    read_question(current, &asked);
    int status = session_load_for_search(current, operand, &pattern);
    status = status ? status : refuse_loss(current, operand, pattern);
    if (status == 0 && option_value(current, OPTION_DIMACS))
        status = save_formula(current, operand, pattern, &asked);
    status = status ? status : search(current, operand, pattern, &asked);
    free(asked.text);
    hashlife_pattern_free(asked.found);
    hashlife_pattern_free(pattern);
    return status;
}

int predecessor_command(session *current) {
    const char *const path = option_value(current, OPTION_OUTPUT);
    const char *const formula = option_value(current, OPTION_DIMACS);
    question asked;
    if ((path || formula) && current->arguments->operand_count > 1)
        return usage_error(current->arguments, "-o and --dimacs take one pattern, not several");
    if (is_to_standard_output(current) && option_value(current, OPTION_JSON))
        return usage_error(current->arguments, "--json and -o - both need standard output");
    if (formula && strcmp(formula, "-") == 0)
        return usage_error(current->arguments, "--dimacs needs a file's name");
    if (!option_value(current, OPTION_TIME_LIMIT))
        current->monitor.time_limit = USUAL_SECONDS;
    int status = read_question(current, &asked);
    if (status == 0 && path && !is_to_standard_output(current))
        status = session_report(current, hashlife_check_output(current->universe, path), NULL);
    status = status || !formula ? status : output_check(formula);
    return status ? status : session_for_each(current, look_back);
}
