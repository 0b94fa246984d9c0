#include "program/commands/commands.h"

#include <stdio.h>

enum { HELP_COLUMN = 28 };

static void print_option(const option_entry *entry) {
    int width = entry->letter ? printf("  -%c, ", entry->letter) : printf("      ");
    width += printf("--%s %s", entry->name, entry->value ? entry->value : "");
    if (width >= HELP_COLUMN)
        printf("\n%*s", HELP_COLUMN, "");
    else
        printf("%*s", HELP_COLUMN - width, "");
    for (const char *text = entry->help; *text; text++) {
        putchar(*text);
        if (*text == '\n')
            printf("%*s", HELP_COLUMN, "");
    }
    putchar('\n');
}

void print_help(const command_entry *command) {
    if (command) {
        printf("Usage: hashlife %s %s\n\n%s", command->name, command->operands, command->details);
    } else {
        puts("Usage: hashlife COMMAND [OPTION...] PATTERN...\n\n"
             "Conway's Game of Life, exactly, at any distance in time.\n\nCommands:");
        for (const command_entry *entry = command_table; entry->name; entry++)
            printf("  %-13s%s\n", entry->name, entry->summary);
        puts("\n'hashlife COMMAND --help' tells more.");
    }
    puts("\nOptions:");
    for (size_t name = 0; name < OPTION_COUNT; name++)
        if (command ? option_table[name].commands & command->bit
                    : (option_table[name].commands & WORKING_COMMANDS) == WORKING_COMMANDS)
            print_option(&option_table[name]);
    printf("\n%s%s%s", patterns_help, numbers_help, status_help);
}
