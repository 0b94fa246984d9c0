#include "rules/built_in.h"

#include <string.h>

/* A rule whose neighbours count only as alive (rule.h's bits), and as walls. */
typedef struct recipe {
    hl_context *context;
    hl_diagram *diagram;
    const hl_rule *under;
    uint32_t alive_states, wall_states; /* a bit for each */
    uint32_t (*next)(const hl_rule *under, uint32_t centre, uint32_t alive, bool is_walled);
} recipe;

static bool build(const recipe *rule, uint32_t input, uint32_t centre, uint32_t alive,
                  bool is_walled, hl_branch *branch) {
    if (input == CELL_COUNT) {
        *branch = rule->next(rule->under, centre, alive, is_walled);
        return true;
    }
    const uint32_t bit =
        hl_neighbour_bit(hl_neighbour_offset(input, 0), hl_neighbour_offset(input, 1));
    hl_branch branches[MAXIMUM_STATES];
    hl_branch by_kind[3] = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
    for (uint32_t state = 0; state < rule->diagram->states; state++) {
        const bool is_alive = rule->alive_states >> state & 1;
        const bool is_wall = rule->wall_states >> state & 1;
        hl_branch *const own = &by_kind[is_alive + 2 * is_wall];
        if ((input == CELL_CENTRE || *own == UINT32_MAX) &&
            !build(rule, input + 1, input == CELL_CENTRE ? state : centre,
                   alive | (is_alive ? bit : 0), is_walled || is_wall, own))
            return false;
        branches[state] = *own;
    }
    return hl_diagram_choose(rule->context, rule->diagram, input, branches, branch);
}

static hl_rule_file *make_file(recipe rule, const hl_looks *looks, uint32_t states) {
    hl_rule_file *const file = hl_rule_file_new(rule.context);
    if (!file)
        return NULL;
    rule.diagram = &file->diagram;
    file->diagram.states = states;
    memcpy(file->looks, looks, states * sizeof *looks);
    for (uint32_t orientation = 0; orientation < ORIENTATIONS; orientation++)
        file->symmetries |=
            (uint32_t)(!rule.under || (hl_rule_is_symmetric(rule.under, orientation)))
            << orientation;
    if (build(&rule, CELL_CENTRE, 0, 0, false, &file->diagram.root))
        return file;
    hl_rule_file_release(rule.context, file);
    return NULL;
}

/* ---- WireWorld, by Brian Silverman ---- */

enum { NO_WIRE, HEAD, TAIL, WIRE, WIREWORLD_STATES };

static uint32_t next_on_wire(const hl_rule *under, uint32_t centre, uint32_t alive,
                             bool is_walled) {
    (void)under, (void)is_walled;
    const int32_t heads = __builtin_popcount(alive);
    if (centre == WIRE)
        return heads == 1 || heads == 2 ? HEAD : WIRE;
    return centre == NO_WIRE ? NO_WIRE : centre + 1;
}

hl_rule_file *hl_wireworld(hl_context *context) {
    static const hl_looks looks[] = {{true, {32, 32, 40}, "empty"},
                                     {true, {70, 150, 255}, "electron head"},
                                     {true, {240, 240, 255}, "electron tail"},
                                     {true, {205, 125, 50}, "wire"}};
    hl_rule_file *const file =
        make_file((recipe){.context = context, .alive_states = 1U << HEAD, .next = next_on_wire},
                  looks, WIREWORLD_STATES);
    if (file)
        snprintf(file->name, sizeof file->name, WIREWORLD);
    return file;
}

/* ---- History, by Dave Greene after Brice Due ---- */

enum { UNTOUCHED, ALIVE, TRAIL, MARKED_ALIVE, MARKED_DEAD, FIRST_ALIVE, WALL = WALL_STATE };

static uint32_t next_in_history(const hl_rule *under, uint32_t centre, uint32_t alive,
                                bool is_walled) {
    if (centre == WALL)
        return WALL;
    if (centre % 2 == 0)
        return !under->alive_next[alive] ? centre : centre == MARKED_DEAD ? MARKED_ALIVE : ALIVE;
    if (under->alive_next[alive] && !is_walled)
        return centre;
    return centre == ALIVE ? TRAIL : MARKED_DEAD;
}

static uint32_t next_among_walls(const hl_rule *under, uint32_t centre, uint32_t alive,
                                 bool is_walled) {
    return centre == WALL ? WALL : next_in_history(under, centre, alive, is_walled) % 2;
}

static hl_rule_file *make_history(hl_context *context, const hl_rule *rule, bool has_marks) {
    static const hl_looks looks[] = {
        {true, {32, 32, 40}, "dead"},          {true, {90, 230, 110}, "alive"},
        {true, {40, 60, 140}, "once alive"},   {true, {225, 250, 225}, "marked, alive"},
        {true, {220, 60, 60}, "marked, dead"}, {true, {240, 220, 70}, "alive from the start"},
        {true, {120, 120, 120}, "boundary"}};
    const recipe history = {.context = context,
                            .under = rule,
                            .alive_states = 1U << ALIVE | 1U << MARKED_ALIVE | 1U << FIRST_ALIVE,
                            .wall_states = 1U << WALL,
                            .next = has_marks ? next_in_history : next_among_walls};
    hl_rule_file *const file = make_file(history, looks, HISTORY_STATES);
    const int32_t length = (int32_t)strcspn(rule->name, ":");
    const bool is_life = length == strlen(DEFAULT_RULE) && hl_starts_with(rule->name, DEFAULT_RULE);
    if (file) {
        snprintf(file->name, sizeof file->name, "%.*sHistory", length,
                 is_life ? "Life" : rule->name);
        file->hides_walls = !has_marks;
        memset(&file->looks[TRAIL], 0, has_marks ? 0 : (WALL - TRAIL) * sizeof *looks);
    }
    return file;
}

hl_rule_file *hl_history_of(hl_context *context, const hl_rule *rule) {
    return make_history(context, rule, true);
}

hl_rule_file *hl_walls_of(hl_context *context, const hl_rule *rule) {
    return make_history(context, rule, false);
}

/* ---- Names ---- */

static hl_rule_file *keep_if_alike(hl_context *context, hl_rule_file *made,
                                   const hl_rule_file *file) {
    if (made && hl_rule_files_act_alike(made, file))
        return made;
    hl_rule_file_release(context, made);
    return NULL;
}

hl_rule_file *hl_built_in_twin(hl_context *context, const hl_rule_file *file) {
    hl_context scratch = {0};
    hl_rule named;
    if (hl_same_words(file->name, WIREWORLD))
        return keep_if_alike(context, hl_wireworld(context), file);
    if (!hl_rule_parse(&scratch, file->name, &named) || named.annotations != HISTORY_STATES ||
        named.alive_next[0])
        return NULL;
    hl_rule_file *const twin = keep_if_alike(context, hl_history_of(context, &named), file);
    return twin ? twin : keep_if_alike(context, hl_walls_of(context, &named), file);
}

bool hl_is_misnamed(hl_context *context, hl_rule_file *file) {
    hl_context scratch = {0};
    hl_rule named;
    hl_rule own;
    const bool is_string = hl_rule_parse(&scratch, file->name, &named);
    if (is_string && named.states == 2 && file->diagram.states == 2)
        return hl_rule_of_file(&scratch, file, "", &own) &&
               memcmp(own.alive_next, named.alive_next, sizeof own.alive_next) != 0;
    hl_rule_file *const twin = hl_built_in_twin(context, file);
    const bool has_twin = twin != NULL;
    hl_rule_file_release(context, twin);
    return !has_twin && (is_string || hl_same_words(file->name, WIREWORLD));
}
