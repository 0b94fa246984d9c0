/* hashlife completion: a script for bash, from the tables of commands and options. */
#include "program/commands/commands.h"

#include <string.h>

static void print_choices(const char *(*name_at)(size_t index)) {
    for (size_t index = 0; name_at(index); index++)
        printf("%s ", name_at(index));
}

/* Where the script offers nothing, bash offers files. */
static void print_value_case(option_name name) {
    const option_entry *const entry = &option_table[name];
    const bool is_file = strcmp(entry->value, "OUT") == 0 || strcmp(entry->value, "FILE") == 0;
    printf("    --%s", entry->name);
    if (entry->letter)
        printf(" | -%c", entry->letter);
    fputs(is_file ? ") return ;;\n" : ") compopt +o default 2>/dev/null; words='", stdout);
    if (name == OPTION_KERNEL)
        print_choices(hashlife_kernel_name);
    if (!is_file)
        printf("%s' ;;\n", option_choices[name] ? option_choices[name] : "");
}

int completion_command(session *current) {
    (void)current;
    puts("_hashlife() {\n"
         "    local word command= options='--help --version' words=");
    fputs("    local commands='", stdout);
    for (const command_entry *command = command_table; command->name; command++)
        printf("%s ", command->name);
    puts("'\n    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
         "        [[ ! $command && \" $commands\" == *\" $word \"* ]] && command=$word\n"
         "    done\n"
         "    case $command in");
    for (const command_entry *command = command_table; command->name; command++) {
        printf("    %s) options='", command->name);
        for (size_t name = 0; name < OPTION_COUNT; name++)
            if (option_table[name].commands & command->bit)
                printf("--%s ", option_table[name].name);
        puts("' ;;");
    }
    puts("    esac\n    word=${COMP_WORDS[COMP_CWORD]}\n    case ${COMP_WORDS[COMP_CWORD-1]} in");
    for (size_t name = 0; name < OPTION_COUNT; name++)
        if (option_table[name].value)
            print_value_case((option_name)name);
    fputs("    *)\n"
          "        if [[ $word == -* ]]; then words=$options\n"
          "        elif [[ ! $command ]]; then words=$commands\n"
          "        else\n"
          "            compopt -o filenames 2>/dev/null\n"
          "            mapfile -t COMPREPLY < <(compgen -f -- \"$word\")\n"
          "            [[ $options == *--rule* ]] && words='",
          stdout);
    print_choices(hashlife_bundled_name);
    putchar(' ');
    print_choices(hashlife_bundled_solid_name);
    puts("'\n        fi ;;\n    esac\n"
         "    COMPREPLY+=($(compgen -W \"$words\" -- \"$word\"))\n"
         "}\ncomplete -o default -F _hashlife hashlife");
    return 0;
}
