/* hashlife list: the bundled patterns. */
#include "program/commands/commands.h"
#include "program/print.h"

#include <string.h>

/* The text of the first comment of this kind, up to its '\n'. Each bundled pattern has one. */
static const char *comment(const hashlife_pattern *pattern, const char *kind, int *length) {
    const char *const text = strstr(hashlife_comments(pattern), kind) + strlen(kind);
    *length = (int)strcspn(text, "\n");
    return text;
}

static int list(session *current, const char *(*name_at)(size_t index)) {
    int status = 0;
    const char *name = NULL;
    for (size_t index = 0; status == 0 && (name = name_at(index)); index++) {
        hashlife_pattern *pattern = NULL;
        monitor_start(&current->monitor, name);
        status =
            session_report(current, hashlife_make(current->universe, name, NULL, &pattern), NULL);
        if (status)
            break;
        int text_length = 0;
        int origin_length = 0;
        const char *const text = comment(pattern, "#C ", &text_length);
        const char *const origin = comment(pattern, "#O ", &origin_length);
        if (option_value(current, OPTION_JSON))
            status = print_json(json_pack("{ss ss# ss#}", "pattern", name, "description", text,
                                          text_length, "origin", origin, origin_length));
        else
            printf("%-18s %.*s (%.*s)\n", name, text_length, text, origin_length, origin);
        hashlife_pattern_free(pattern);
    }
    return status;
}

int list_command(session *current) {
    const int status = list(current, hashlife_bundled_name);
    return status ? status : list(current, hashlife_bundled_solid_name);
}
