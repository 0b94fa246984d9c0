#include "program/theorem.h"

#include "base/macros.h"
#include "program/print.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

static void list_claims(FILE *stream, const char *title, uint32_t claims) {
    static const char *const names[] = {
        "that the population is unbounded",     "a rate that the peaks reach",
        "the law, at every generation",         "the sawtooth's returns",
        "a lower bound for all generations",    "an upper bound for all generations",
        "that its cells return in every period"};
    for (size_t index = 0; index < LENGTH_OF(names); index++) {
        if (claims >> index & 1) {
            fprintf(stream, "%s%s%s", title, names[index], claims >> (index + 1) ? "" : ".\n");
            title = "; ";
        }
    }
}

static void tell_claims(FILE *stream, const hashlife_growth *growth) {
    const bool has_law = growth->law && growth->law->proved;
    const uint32_t proved =
        (growth->unbounded == HASHLIFE_YES ? HASHLIFE_CLAIM_UNBOUNDED : 0U) |
        (growth->trough ? HASHLIFE_CLAIM_RETURNS : 0U) | (has_law ? HASHLIFE_CLAIM_LAW : 0U) |
        (growth->lower_exponent > 0 ? HASHLIFE_CLAIM_LOWER_BOUND : 0U) | HASHLIFE_CLAIM_UPPER_BOUND;
    const uint32_t implied =
        growth->theorem_claims & (HASHLIFE_CLAIM_LAW | HASHLIFE_CLAIM_PERIOD)
            ? HASHLIFE_CLAIM_UNBOUNDED | HASHLIFE_CLAIM_LOWER_BOUND | HASHLIFE_CLAIM_UPPER_BOUND
            : 0U;
    list_claims(stream, " proves: ", growth->theorem_claims);
    list_claims(stream,
                "    Only the checker vouches for: ", proved & ~growth->theorem_claims & ~implied);
    if (!implied)
        write_line(
            stream,
            "    Its first page has its own exponents, which may be weaker than those above.");
}

static void check_name(const char *path) {
    const char *const name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (!strspn(name, LETTERS) || strcmp(name + strspn(name, LETTERS "0123456789'"), ".v") != 0)
        complain("warning: coqc may refuse %s; it wants a name of letters, digits and underscores, "
                 "and then .v",
                 name);
}

int report_on_theorem(session *current, hashlife_status status, const hashlife_growth *growth) {
    const char *const path = option_value(current, OPTION_COQ);
    if (status == HASHLIFE_ERROR_RANGE && !caught_signal()) {
        complain("%s is not written: %s", path, hashlife_message(current->universe));
        return EXIT_BAD_DATA;
    }
    const int failure =
        session_report(current, caught_signal() ? HASHLIFE_CANCELLED : status, NULL);
    const bool is_quiet = option_value(current, OPTION_QUIET);
    const bool has_output = !option_value(current, OPTION_JSON) && !is_to_standard_output(current);
    if (failure || (is_quiet && !has_output))
        return failure;
    FILE *const stream = has_output ? stdout : stderr;
    fputs("  ", stream);
    print_plain(stream, path);
    if (growth)
        tell_claims(stream, growth);
    else
        write_line(stream, " proves: the population at that generation.");
    fflush(stream);
    if (!is_quiet)
        check_name(path);
    return 0;
}
