/* hashlife identify: say what a pattern is. */
#include "cli/commands/commands.h"
#include "cli/print.h"
#include "cli/shots.h"

#include <inttypes.h>
#include <string.h>

enum { USUAL_SECONDS = 60 };

static json_t *tallies_as_json(const hashlife_tally *const *tallies) {
    json_t *const object = tallies ? json_object() : json_null();
    for (; tallies && *tallies; tallies++)
        json_object_set_new(object, (*tallies)->apgcode,
                            json_sprintf("%" PRIu64, (*tallies)->count));
    return object;
}

static json_t *as_json(const char *operand, const hashlife_pattern *pattern,
                       const hashlife_identity *what) {
    json_t *const ruled_out = what->kind ? json_null() : json_array();
    for (hashlife_kind kind = 0; hashlife_kind_name(kind); kind++)
        if (what->ruled_out >> kind & 1)
            json_array_append_new(ruled_out, json_string(hashlife_kind_name(kind)));
    return json_pack(
        "{so ss ss ss? ss? ss? ss? ss? ss? ss? ss? so so ss? so ss? so so ss? ss? ss? ss?}",
        "pattern", json_text(operand), "rule", hashlife_rule(pattern), "kind",
        hashlife_kind_name(what->kind), "period", what->period, "dx", what->dx, "dy", what->dy,
        "speed", what->speed, "apgcode", what->apgcode, "name", what->name, "settles",
        what->settles, "final_population", what->final_population, "census",
        tallies_as_json(what->census), "emits", tallies_as_json(what->emits), "emits_span",
        what->emits_span, "copies", what->copies ? json_sprintf("%u", what->copies) : json_null(),
        "growth", what->growth, "period_holds", json_answer(what->claim_holds), "ruled_out",
        ruled_out, "no_period_up_to", what->no_period_up_to, "alive_at", what->alive_at, "limit",
        limit_name(what->limit), "dz", what->dz);
}

static void print_tallies(const char *title, const hashlife_tally *const *tallies) {
    if (tallies && *tallies)
        printf("  %s:\n", title);
    for (; tallies && *tallies; tallies++)
        printf("  %7" PRIu64 "  %-22s  %s\n", (*tallies)->count,
               (*tallies)->name ? (*tallies)->name : "-", (*tallies)->apgcode);
}

static void print_motion(const hashlife_identity *what) {
    if (what->period && what->kind != HASHLIFE_KIND_STILL_LIFE)
        print_number(" with period ", what->period, "");
    if (what->speed)
        printf(", moving by (%s, %s%s%s): %s", what->dx, what->dy, what->dz ? ", " : "",
               what->dz ? what->dz : "", what->speed);
    puts(".");
}

static void print_ending(const hashlife_identity *what) {
    print_number("  It settles at generation ", what->settles, "");
    print_number(" with ", what->final_population,
                 strcmp(what->final_population, "1") == 0 ? " cell.\n" : " cells.\n");
    if (what->period && strcmp(what->period, "1") == 0 && !what->speed) {
        puts("  From then on nothing changes.");
    } else if (what->period) {
        fputs("  From then on it repeats", stdout);
        print_motion(what);
    }
}

static void print_ignorance(const hashlife_identity *what) {
    printf("  Unknown%s%s%s.\n", what->limit ? " within the " : "",
           what->limit ? limit_name(what->limit) : "", what->limit ? " limit" : "");
    const char *separator = "  Ruled out: ";
    for (hashlife_kind kind = 0; hashlife_kind_name(kind); kind++) {
        if (what->ruled_out >> kind & 1) {
            printf("%s%s", separator, hashlife_kind_name(kind));
            separator = ", ";
        }
    }
    fputs(what->ruled_out ? ".\n" : "", stdout);
    if (what->ruled_out >> HASHLIFE_KIND_DIES & 1 || strcmp(what->no_period_up_to, "0") == 0)
        return;
    print_number("  It has no period up to ", what->no_period_up_to, "");
    print_number(", and is alive at generation ", what->alive_at, ".\n");
}

static void print_claim(const hashlife_identity *what, const char *period) {
    printf(what->claim_holds == HASHLIFE_YES ? "  It returns after %s generations.\n"
           : what->period && what->kind > HASHLIFE_KIND_SETTLES
               ? "  It grows, so as a whole it never returns, after %s generations or any other "
                 "number.\n  The period below is that of the part that makes it grow.\n"
           : what->period && what->kind == HASHLIFE_KIND_SETTLES
               ? "  The start does not return after %s generations; only what it becomes is "
                 "periodic.\n"
               : "  It does not return after %s generations.\n",
           period);
}

static void print_as_text(const session *current, const char *operand,
                          const hashlife_identity *what) {
    print_plain(stdout, operand);
    putchar('\n');
    if (what->claim_holds)
        print_claim(what, option_value(current, OPTION_PERIOD));
    if (what->kind == HASHLIFE_KIND_UNKNOWN) {
        print_ignorance(what);
    } else if (what->kind == HASHLIFE_KIND_DIES) {
        print_number("  It dies: no cell is left at generation ", what->settles, ".\n");
    } else if (what->kind == HASHLIFE_KIND_SETTLES) {
        print_ending(what);
    } else if (what->kind == HASHLIFE_KIND_REPLICATOR) {
        printf("  A replicator: after %s generations it is %u copies of itself.\n", what->period,
               what->copies);
    } else {
        printf("  %s %s", what->kind == HASHLIFE_KIND_OSCILLATOR ? "An" : "A",
               what->kind == HASHLIFE_KIND_STILL_LIFE ? "still life"
                                                      : hashlife_kind_name(what->kind));
        print_motion(what);
    }
    if (what->apgcode)
        printf("  Its apgcode is %s%s%s.\n", what->apgcode, what->name ? ": the " : "",
               what->name ? what->name : "");
    if (what->growth && !what->settles)
        printf("  Its growth is proved to be of the class '%s'.\n", what->growth);
    const bool is_one_object =
        what->apgcode && what->census && what->census[0]->count == 1 && !what->census[1];
    print_tallies(what->kind == HASHLIFE_KIND_SETTLES ? "What is left" : "It consists of",
                  is_one_object ? NULL : what->census);
    char title[128] = "In each period it emits";
    if (what->emits_span)
        snprintf(title, sizeof title, "Every %s generations, its output in that time rises by",
                 what->emits_span);
    print_tallies(title, what->emits);
    if (what->kind && what->limit)
        printf("  The %s limit cut the rest short.\n", limit_name(what->limit));
}

static int identify_pattern(session *current, const char *operand) {
    hashlife_pattern *pattern = NULL;
    const hashlife_identity *what = NULL;
    int status = session_load_for_search(current, operand, &pattern);
    if (status == 0)
        status = session_report(
            current, hashlife_identify(pattern, option_value(current, OPTION_PERIOD), &what),
            operand);
    if (status == 0 && caught_signal())
        status = session_report(current, HASHLIFE_CANCELLED, operand);
    if (status == 0 && what) {
        json_t *const object =
            option_value(current, OPTION_JSON) ? as_json(operand, pattern, what) : NULL;
        if (!option_value(current, OPTION_JSON))
            print_as_text(current, operand, what);
        if (option_value(current, OPTION_PROBE) && !what->limit)
            status = report_shots(current, operand, pattern, object);
        const int printed = option_value(current, OPTION_JSON) ? print_json(object) : 0;
        status = status ? status : printed;
    }
    hashlife_pattern_free(pattern);
    return status;
}

int identify_command(session *current) {
    const char *const period = option_value(current, OPTION_PERIOD);
    const char *decimal = NULL;
    const int status = session_check_number(current, OPTION_PERIOD);
    if (status == 0 && period &&
        hashlife_check_number(current->universe, period, &decimal) == HASHLIFE_OK &&
        strcmp(decimal, "0") == 0)
        return usage_error(current->arguments, "--period: a period is at least 1");
    if (!option_value(current, OPTION_TIME_LIMIT))
        current->monitor.time_limit = USUAL_SECONDS;
    return status ? status : session_for_each(current, identify_pattern);
}
