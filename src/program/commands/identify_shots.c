#include "program/commands/identify_shots.h"

#include <inttypes.h>

static const char *const outcome_names[] = {"changed", "passed", "eaten", "reflected",
                                            "duplicated"};

enum { OUTCOMES = sizeof outcome_names / sizeof *outcome_names };

typedef struct score {
    monitor *watch;
    json_t *hits; /* NULL for text */
    uint64_t counts[OUTCOMES];
} score;

static const char *compass(int32_t dx, int32_t dy) {
    return dy > 0 ? dx > 0 ? "SE" : "SW" : dx > 0 ? "NE" : "NW";
}

static const char *turn_name(int32_t turn) {
    return turn == 0 ? "straight" : turn == 180 ? "back" : turn > 0 ? "right" : "left";
}

static json_t *decimal(int64_t number) {
    return json_sprintf("%" PRId64, number);
}

static json_t *shot_as_json(const hashlife_shot *shot) {
    json_t *const gliders = json_array();
    for (const hashlife_glider *const *glider = shot->gliders; *glider; glider++)
        json_array_append_new(
            gliders,
            json_pack("{ss ss so so}", "direction", compass((*glider)->dx, (*glider)->dy), "turn",
                      turn_name((*glider)->turn), "delay", decimal((*glider)->delay), "offset",
                      (*glider)->turn % 180 ? json_null() : decimal((*glider)->offset)));
    return json_pack("{ss ss so so so so so}", "outcome", outcome_names[shot->outcome], "direction",
                     compass(shot->dx, shot->dy), "lane", decimal(shot->lane), "phase",
                     decimal(shot->phase), "x", decimal(shot->x), "y", decimal(shot->y), "gliders",
                     gliders);
}

static void print_shot(const hashlife_shot *shot) {
    printf("  A glider going %s on lane %d, from (%" PRId64 ", %" PRId64 ") in phase %u, is %s",
           compass(shot->dx, shot->dy), shot->lane, shot->x, shot->y, shot->phase,
           outcome_names[shot->outcome]);
    for (const hashlife_glider *const *glider = shot->gliders; *glider; glider++) {
        printf("%s %s to the %s, delay %" PRId64, glider == shot->gliders ? ":" : ";",
               turn_name((*glider)->turn), compass((*glider)->dx, (*glider)->dy), (*glider)->delay);
        if ((*glider)->offset)
            printf(", %" PRId64 " lanes aside", (*glider)->offset);
    }
    puts(".");
}

static bool note_shot(const hashlife_shot *shot, void *data) {
    score *const sheet = data;
    sheet->counts[shot->outcome]++;
    if (shot->outcome < HASHLIFE_SHOT_EATEN)
        return true;
    monitor_clear_line(sheet->watch);
    if (sheet->hits)
        json_array_append_new(sheet->hits, shot_as_json(shot));
    else
        print_shot(shot);
    return true;
}

int report_shots(session *current, const char *operand, hashlife_pattern *pattern, json_t *object) {
    score sheet = {&current->monitor, object ? json_array() : NULL, {0}};
    const hashlife_status status = hashlife_probe(pattern, note_shot, &sheet);
    const bool is_cut_short =
        (status == HASHLIFE_CANCELLED && !caught_signal()) || status == HASHLIFE_ERROR_MEMORY;
    const int failure = session_report(current, is_cut_short ? HASHLIFE_OK : status, operand);
    if (failure) {
        json_decref(sheet.hits);
    } else if (object) {
        json_t *const probe = json_pack("{sb}", "complete", !is_cut_short);
        for (size_t outcome = 0; outcome < OUTCOMES; outcome++)
            json_object_set_new(probe, outcome_names[outcome],
                                decimal((int64_t)sheet.counts[outcome]));
        json_object_set_new(probe, "shots", sheet.hits);
        json_object_set_new(object, "probe", probe);
    } else {
        fputs(is_cut_short ? "  Shots before the limit:" : "  Shots in all:", stdout);
        for (size_t outcome = OUTCOMES; outcome-- > 1;)
            printf(" %" PRIu64 " %s,", sheet.counts[outcome], outcome_names[outcome]);
        printf(" and %" PRIu64 " that change the pattern.\n", sheet.counts[HASHLIFE_SHOT_CHANGED]);
    }
    return failure;
}
