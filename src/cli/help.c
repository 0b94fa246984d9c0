#include "cli/options.h"

#include <stdio.h>

enum { HELP_COLUMN = 28 };

static void print_option(const option_entry *entry) {
    int width = entry->letter ? printf("  -%c, ", entry->letter) : printf("      ");
    width += printf("--%s %s", entry->name, entry->value ? entry->value : "");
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
            printf("  %-10s%s\n", entry->name, entry->summary);
        puts("\n'hashlife COMMAND --help' tells more.");
    }
    puts("\nOptions:");
    for (size_t name = 0; name < OPTION_COUNT; name++)
        if (command ? option_table[name].commands & command->bit
                    : (option_table[name].commands | COMMAND_LIST) == EVERY_COMMAND)
            print_option(&option_table[name]);
    puts("\nPATTERN is a file in any common format, - for standard input, a bundled name\n"
         "(see 'hashlife list'), an apgcode (xq4_153), digits:N, or soup:WxH[,SEED].\n"
         "Numbers are exact at any size: 1000000, 1,000,000, 2.5e9, 10^100, 2^64-1.\n"
         "Exit status: 0 done; 1 bad input or failed output; 2 wrong usage; 3 stopped by\n"
         "the memory or time limit; 128+n stopped by signal n.");
}
