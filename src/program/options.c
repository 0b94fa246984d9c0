#include "program/options.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "program/print.h"

/* getopt_long reports a long option as this plus its name. */
enum { LONG_OPTION = 256 };

int usage_error(const arguments *parsed, const char *format, ...) {
    va_list values;
    va_start(values, format);
    complain_with(format, values);
    va_end(values);
    fprintf(stderr, "Try 'hashlife %s%s--help'.\n", parsed->command ? parsed->command->name : "",
            parsed->command ? " " : "");
    return EXIT_USAGE;
}

static size_t option_of(int code) {
    size_t name = 0;
    while (name < OPTION_COUNT && code != option_table[name].letter &&
           code != LONG_OPTION + (int)name)
        name++;
    return name;
}

static void report_bad_option(const arguments *parsed, int code, const char *word) {
    if (code == ':')
        usage_error(parsed, "%s needs a value", word);
    else if (optopt >= LONG_OPTION)
        usage_error(parsed, "--%s takes no value", option_table[optopt - LONG_OPTION].name);
    else if (optopt)
        usage_error(parsed, "unknown option -%c", optopt);
    else
        usage_error(parsed, "unknown option %s", word);
}

/* An abbreviation that works today would break when another option starts the same way. */
static bool is_abbreviated(char *const *words, size_t name) {
    const char *const word = words[optind - (optarg == words[optind - 1] ? 2 : 1)];
    return strcspn(word + 2, "=") != strlen(option_table[name].name);
}

/* Gathers the operands at the front of `words`, over words that getopt_long is done with. */
static bool read_words(int count, char **words, arguments *parsed) {
    struct option long_options[OPTION_COUNT + 1] = {0};
    /* Standard input with a suffix looks like an option. */
    char letters[2 * OPTION_COUNT + 6] = "-:@::";
    size_t length = strlen(letters);
    for (size_t name = 0; name < OPTION_COUNT; name++) {
        const option_entry *const entry = &option_table[name];
        long_options[name] =
            (struct option){entry->name, entry->value ? required_argument : no_argument, NULL,
                            LONG_OPTION + (int)name};
        if (entry->letter)
            letters[length++] = entry->letter;
        if (entry->letter && entry->value)
            letters[length++] = ':';
    }
    parsed->operands = words;
    for (int code = 0; (code = getopt_long(count, words, letters, long_options, NULL)) != -1;) {
        const size_t name = option_of(code);
        repeated_option *const list = name == OPTION_RULES   ? &parsed->rule_folders
                                      : name == OPTION_LABEL ? &parsed->labels
                                                             : NULL;
        if (code == 1 || code == '@') {
            words[parsed->operand_count++] = words[optind - 1];
        } else if (name == OPTION_COUNT) {
            report_bad_option(parsed, code, words[optind - 1]);
            return false;
        } else if (code >= LONG_OPTION && is_abbreviated(words, name)) {
            usage_error(parsed, "write --%s in full", option_table[name].name);
            return false;
        } else if (list && list->count == MOST_REPEATS) {
            usage_error(parsed, "--%s may come at most %d times", option_table[name].name,
                        MOST_REPEATS);
            return false;
        } else {
            if (list)
                list->values[list->count++] = optarg;
            parsed->values[name] = option_table[name].value ? optarg : "";
        }
    }
    while (optind < count)
        words[parsed->operand_count++] = words[optind++];
    return true;
}

bool parse_arguments(int count, char **words, const command_entry *commands, arguments *parsed) {
    *parsed = (arguments){0};
    if (!read_words(count, words, parsed))
        return false;
    if (parsed->operand_count > 0 && strcmp(parsed->operands[0], "help") == 0) {
        parsed->values[OPTION_HELP] = "";
        parsed->operands++;
        parsed->operand_count--;
    }
    if (parsed->operand_count == 0)
        return true;
    const command_entry *command = commands;
    while (command->name && strcmp(command->name, parsed->operands[0]) != 0)
        command++;
    if (!command->name) {
        usage_error(parsed, "unknown command '%s'", parsed->operands[0]);
        return false;
    }
    parsed->command = command;
    parsed->operands++;
    parsed->operand_count--;
    for (size_t name = 0; name < OPTION_COUNT; name++) {
        if (parsed->values[name] && !(option_table[name].commands & command->bit)) {
            usage_error(parsed, "%s has no option --%s", command->name, option_table[name].name);
            return false;
        }
    }
    if (parsed->labels.count && parsed->labels.count != parsed->operand_count) {
        usage_error(parsed, "give one --label for each pattern, or none");
        return false;
    }
    return true;
}

static uint32_t place_among(const char *choice, const char *word, size_t size) {
    for (uint32_t place = 1; *choice; place++) {
        const size_t length = strcspn(choice, " ");
        size_t same = 0;
        while (same < size && hl_to_lower(word[same]) == choice[same])
            same++;
        if (size == length && same == size)
            return place;
        choice += length + (choice[length] == ' ');
    }
    return 0;
}

int read_choice(const arguments *parsed, option_name name, uint32_t *place) {
    const char *const value = parsed->values[name];
    *place = value ? place_among(option_choices[name], value, strlen(value)) : 0;
    return value && !*place ? usage_error(parsed, "--%s '%s': expected one of: %s",
                                          option_table[name].name, value, option_choices[name])
                            : 0;
}

int read_choices(const arguments *parsed, option_name name, uint32_t *chosen) {
    const char *const list = parsed->values[name];
    *chosen = 0;
    for (const char *word = list; word; word = strchr(word, ',') ? strchr(word, ',') + 1 : NULL) {
        const uint32_t place = place_among(option_choices[name], word, strcspn(word, ","));
        if (!place)
            return usage_error(parsed, "--%s '%s': expected some of these, with commas between: %s",
                               option_table[name].name, list, option_choices[name]);
        *chosen |= 1U << (place - 1);
    }
    return 0;
}
