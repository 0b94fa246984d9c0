/* hashlife learn: find the rule behind successive generations. */
#include "program/commands/commands.h"
#include "program/print.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 78 };

static json_t *witness_as_json(const arguments *parsed, const hashlife_witness *cell) {
    return json_pack("{so ss ss}", "pattern", json_text(parsed->operands[cell->example]), "x",
                     cell->x, "y", cell->y);
}

static int print_as_json(const arguments *parsed, const hashlife_lesson *lesson) {
    json_t *const open = lesson->rule ? json_array() : json_null();
    for (const char *const *name = lesson->undetermined; name && *name; name++)
        json_array_append_new(open, json_string(*name));
    return print_json(
        json_pack("{ss? ss? so so}", "rule", lesson->rule, "family", lesson->family, "undetermined",
                  open, "conflict",
                  lesson->rule ? json_null()
                               : json_pack("{ss so so}", "neighbourhood", lesson->neighbourhood,
                                           "lives", witness_as_json(parsed, lesson->lives), "dies",
                                           witness_as_json(parsed, lesson->dies))));
}

static void print_witness(const arguments *parsed, const hashlife_witness *cell, const char *fate) {
    printf("  (%s, %s) in ", cell->x, cell->y);
    print_plain(stdout, parsed->operands[cell->example]);
    printf(" is %s in the next generation.\n", fate);
}

static void print_conflict(const arguments *parsed, const hashlife_lesson *lesson) {
    fputs("No rule fits. Two cells have this neighbourhood, but different fates:\n    ", stdout);
    for (const char *symbol = lesson->neighbourhood; *symbol; symbol++)
        fputs(*symbol == '/' ? "\n    " : *symbol == '1' ? "O" : ".", stdout);
    putchar('\n');
    print_witness(parsed, lesson->lives, "alive");
    print_witness(parsed, lesson->dies, "dead");
    puts("The files' positions matter; one that stores none has its corner at (0, 0).");
}

static void print_rule(const hashlife_lesson *lesson) {
    printf("%s\n  The simplest rule that fits is %s.\n", lesson->rule,
           strcmp(lesson->family, "life-like") == 0 ? "Life-like" : lesson->family);
    fputs(*lesson->undetermined ? "  The examples leave open:"
                                : "  The examples show every transition.",
          stdout);
    int column = LINE_WIDTH;
    for (const char *const *name = lesson->undetermined; *name; name++) {
        if (column + (int)strlen(*name) >= LINE_WIDTH)
            column = printf("\n   ");
        column += printf(" %s", *name);
    }
    putchar('\n');
}

int learn_command(session *current) {
    const arguments *const parsed = current->arguments;
    if (parsed->operand_count < 2)
        return usage_error(parsed, "learn takes at least two successive generations");
    hashlife_pattern **const examples = calloc(parsed->operand_count, sizeof *examples);
    const hashlife_lesson *lesson = NULL;
    int status = examples ? 0 : report_no_memory();
    for (size_t index = 0; examples && status == 0 && index < parsed->operand_count; index++)
        status = session_load_under(current, parsed->operands[index], "B3/S23", &examples[index]);
    status = status ? status
                    : session_report(
                          current, hashlife_learn(examples, parsed->operand_count, &lesson), NULL);
    if (lesson && option_value(current, OPTION_JSON))
        status = print_as_json(parsed, lesson);
    else if (lesson && lesson->rule)
        print_rule(lesson);
    else if (lesson)
        print_conflict(parsed, lesson);
    free(examples);
    return status;
}
