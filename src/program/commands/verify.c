/* hashlife verify: check certificates. */
#include "program/commands/commands.h"
#include "program/output.h"
#include "program/print.h"
#include "program/verdict.h"

#include <errno.h>
#include <string.h>

static int report(session *current, const char *operand, const hashlife_growth *growth,
                  hashlife_pattern *start) {
    const char *population = NULL;
    const int status =
        start ? session_report(current, hashlife_population(start, &population), operand) : 0;
    if (status)
        return status;
    if (option_value(current, OPTION_JSON))
        return print_json(add_growth_fields(
            json_pack("{so sb ss? so ss? ss?}", "certificate", json_text(operand), "valid",
                      growth != NULL, "rule", start ? hashlife_rule(start) : NULL, "rule_file",
                      json_rule_file(start), "generation",
                      start ? hashlife_generation(start) : NULL, "population", population),
            growth));
    if (!growth)
        return 0;
    print_plain(stdout, operand);
    printf("\n  The certificate holds. It starts from %s cells at generation %s, under %s.\n",
           population, hashlife_generation(start), hashlife_rule(start));
    if (hashlife_rule_file(start, 0))
        puts("  That rule is the certificate's own: it need not be any other of that name.");
    print_verdict(stdout, growth);
    return 0;
}

static int verify_file(session *current, const char *operand) {
    const bool is_piped = strcmp(operand, "-") == 0;
    const char *const path = option_value(current, OPTION_OUTPUT);
    monitor_start(&current->monitor, operand);
    monitor_bound_waits(&current->monitor);
    FILE *const stream = is_piped ? stdin : fopen(operand, "rbe");
    if (!stream) {
        const int error = errno;
        let_waits_last();
        return error == EINTR ? session_report(current, HASHLIFE_CANCELLED, operand)
                              : output_refuse(&(output){.path = operand}, strerror(error));
    }
    hashlife_growth *growth = NULL;
    hashlife_pattern *start = NULL;
    const hashlife_status result = hashlife_verify(
        current->universe, stream, is_piped ? "standard input" : operand, &growth, &start);
    int status = session_report(current, result, NULL);
    if (!is_piped)
        fclose(stream);
    /* At a limit, the certificate is neither valid nor invalid. */
    const int reported =
        status == 0 || status == EXIT_BAD_DATA ? report(current, operand, growth, start) : 0;
    status = status ? status : reported;
    if (status == 0 && path) {
        fflush(stdout);
        monitor_bound_waits(&current->monitor);
        status = session_report(current, hashlife_save(start, path), NULL);
    }
    hashlife_pattern_free(start);
    hashlife_growth_free(growth);
    return status;
}

int verify_command(session *current) {
    const char *const path = option_value(current, OPTION_OUTPUT);
    if (path && current->arguments->operand_count > 1)
        return usage_error(current->arguments, "-o takes one certificate, not several");
    if (is_to_standard_output(current))
        return usage_error(current->arguments,
                           "-o needs a file's name, since the verdict takes standard output");
    const int status =
        path ? session_report(current, hashlife_check_output(current->universe, path), NULL) : 0;
    return status ? status : session_for_each(current, verify_file);
}
