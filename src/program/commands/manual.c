/* hashlife manual: the man page, from the tables of commands and options. */
#include "program/commands/commands.h"

#include <string.h>

static void print_character(char character) {
    static const char special[] = "-\\'^";
    static const char *const escapes[] = {"\\-", "\\e", "\\(aq", "\\(ha"};
    const char *const place = strchr(special, character);
    if (place)
        fputs(escapes[place - special], stdout);
    else
        putchar(character);
}

/* Prints text so that roff takes none of it for a request. Indented lines stay as they are. */
static void print_roff(const char *text) {
    for (const char *line = text; *line;) {
        const size_t length = strcspn(line, "\n");
        const bool is_example = *line == ' ';
        fputs(length == 0 ? ".PP" : is_example ? ".nf\n\\&" : "\\&", stdout);
        for (size_t index = 0; index < length; index++)
            print_character(line[index]);
        puts(is_example ? "\n.fi" : "");
        line += length + (line[length] == '\n');
    }
}

static void print_option(const option_entry *entry) {
    char words[96];
    const char letter[] = {'-', entry->letter, ',', ' ', '\0'};
    snprintf(words, sizeof words, "%s--%s %s", entry->letter ? letter : "", entry->name,
             entry->value ? entry->value : "");
    puts(".TP\n.B");
    print_roff(words);
    print_roff(entry->help);
    if ((entry->commands & WORKING_COMMANDS) == WORKING_COMMANDS)
        return;
    const char *separator = ".br\nFor ";
    for (const command_entry *command = command_table; command->name; command++) {
        if (entry->commands & command->bit) {
            printf("%s%s", separator, command->name);
            separator = ", ";
        }
    }
    puts(".");
}

int manual_command(session *current) {
    (void)current;
    printf(".TH HASHLIFE 1 \"\" \"hashlife %s\" \"User Commands\"\n", hashlife_version());
    puts(".SH NAME\nhashlife \\- Conway's Game of Life, exactly, at any distance in time\n.SH "
         "SYNOPSIS");
    for (const command_entry *command = command_table; command->name; command++) {
        printf(".B hashlife %s\n", command->name);
        print_roff(command->operands);
        puts(".br");
    }
    puts(".SH DESCRIPTION");
    print_roff(patterns_help);
    print_roff(numbers_help);
    puts(".SH COMMANDS");
    for (const command_entry *command = command_table; command->name; command++) {
        printf(".SS %s: %s\n", command->name, command->summary);
        print_roff(command->details);
    }
    puts(".SH OPTIONS");
    for (size_t name = 0; name < OPTION_COUNT; name++)
        print_option(&option_table[name]);
    puts(".SH EXIT STATUS");
    print_roff(strchr(status_help, ':') + 2);
    return 0;
}
