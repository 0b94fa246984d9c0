/* @TABLE: variables and transitions. Where the variants of one transition disagree, the order in
 * which they are listed here decides, and it is Golly's. */
#include "base/map.h"
#include "rules/files/expand.h"
#include "rules/files/neighbourhood.h"

#include <stdlib.h>

enum { MOST_ENTRIES = CELL_COUNT + 1, MOST_PLAIN_STATES = 10 };

/* Published tables close their lists with any bracket. */
#define LIST_MARKS "=,{}[]()"

/* A transition with its sets in the order of the file, before any symmetry. */
typedef struct binding {
    hl_set sets[MOST_ENTRIES];
} binding;

typedef struct variable {
    hl_set set;
    uint32_t count;
    uint8_t states[MAXIMUM_STATES]; /* as first listed */
    UT_hash_handle hh;
    char name[];
} variable;

/* A state, or else a variable. */
typedef struct entry {
    const variable *variable;
    uint32_t state;
} entry;

typedef struct table {
    hl_section *section;
    const hl_neighbourhood *around;
    hl_symmetry symmetry;
    variable *variables;
    ARRAY(binding)
    bindings; /* wait for the end, since as in Golly the last symmetry holds for all */
    hl_transitions transitions;
    uint32_t places[CELL_COUNT]; /* among the inputs, of each cell of the ring */
} table;

static uint32_t state_count(const table *read) {
    return read->section->file->diagram.states;
}

static bool add_set(table *read, const bool *members, hl_set *set) {
    uint32_t states[MAXIMUM_STATES];
    uint32_t count = 0;
    uint32_t number = 0;
    for (uint32_t state = 0; state < state_count(read); state++) {
        states[count] = state;
        count += members[state];
    }
    if (!hl_lists_add(read->section->context, &read->transitions.sets, states, count, &number))
        return false;
    *set = (hl_set)number;
    return number < MOST_SETS ||
           hl_section_fail(read->section, "the variables are more than the limit of %d", MOST_SETS);
}

/* Before the first variable or transition. */
static bool begin_body(table *read) {
    hl_transitions *const all = &read->transitions;
    if (all->input_count)
        return true;
    if (!state_count(read) || !read->around || !read->symmetry.rotations)
        return hl_section_fail(read->section,
                               "n_states, neighborhood and symmetries must come first");
    all->input_count = 1;
    for (hl_neighbour input = CELL_NORTHWEST; input < CELL_COUNT; input++) {
        for (uint32_t place = 0; place < read->around->size; place++) {
            if (read->around->ring[place] == input) {
                read->places[place] = all->input_count;
                all->inputs[all->input_count++] = input;
            }
        }
    }
    bool ok = true;
    for (uint32_t state = 0; ok && state <= state_count(read); state++) {
        bool members[MAXIMUM_STATES + 1];
        hl_set set = 0;
        memset(members, state == state_count(read), sizeof members);
        members[state] = true;
        ok = add_set(read, members, &set);
    }
    return ok;
}

/* Moves past the entry, which has this length. */
static bool take_entry(const table *read, const char **text, size_t length, entry *taken) {
    const hl_context *const context = read->section->context;
    const char *const word = *text;
    const variable *found = NULL;
    HASH_FIND(hh, read->variables, word, length, found);
    *taken = (entry){found, 0};
    if (!found &&
        (!hl_take_number(text, LIST_MARKS, &taken->state) || taken->state >= state_count(read)))
        return hl_section_fail(
            read->section, "'%.*s' is neither a state from 0 to %u nor a variable defined above",
            (int)MINIMUM(length, (size_t)LONGEST_FILE_NAME), word, state_count(read) - 1);
    *text = word + length;
    return true;
}

static bool read_values(table *read, const char *text, variable *values) {
    bool members[MAXIMUM_STATES] = {false};
    for (size_t length = 0; (length = hl_next_word(&text, LIST_MARKS)) != 0;) {
        entry value;
        if (!take_entry(read, &text, length, &value))
            return false;
        for (uint32_t index = 0; index < (value.variable ? value.variable->count : 1); index++) {
            const uint32_t state = value.variable ? value.variable->states[index] : value.state;
            if (!members[state])
                values->states[values->count++] = (uint8_t)state;
            members[state] = true;
        }
    }
    return values->count ? add_set(read, members, &values->set)
                         : hl_section_fail(read->section, "expected var NAME={STATE,...}");
}

/* A variable may be defined anew. */
static bool read_variable(table *read, const char *text) {
    hl_context *const context = read->section->context;
    const size_t length = hl_next_word(&text, "=,{}");
    variable *const added = hl_allocate(context, 1, sizeof *added + length + 1);
    variable *old = NULL;
    if (added && read_values(read, text + length, added)) {
        memcpy(added->name, text, length);
        HASH_REPLACE(hh, read->variables, name[0], length, added, old);
        hl_free(context, old);
        if (MAP_ADDED(added))
            return HASH_COUNT(read->variables) <= MOST_SETS ||
                   hl_section_fail(read->section, "the variables are more than the limit of %d",
                                   MOST_SETS);
    }
    hl_free(context, added);
    return false;
}

/* ---- Transitions ---- */

static bool has_room(const table *read, size_t count) {
    return count < MOST_TRANSITIONS ||
           hl_section_fail(read->section,
                           "with its bound variables and symmetries, the table has more than "
                           "the limit of %d transitions",
                           MOST_TRANSITIONS);
}

static bool add_transition(table *read, hl_transition added) {
    return has_room(read, read->transitions.list.count) &&
           ARRAY_PUSH(read->section->context, &read->transitions.list, added);
}

static int compare_sets(const void *first, const void *second) {
    return *(const hl_set *)first - *(const hl_set *)second;
}

static bool add_variants(table *read, const hl_set *sets) {
    const hl_symmetry symmetry = read->symmetry;
    const uint32_t size = read->around->size;
    const size_t first = read->transitions.list.count;
    for (uint32_t variant = 0; variant < symmetry.rotations * symmetry.mirrors; variant++) {
        hl_transition added = {{sets[0]}, (uint8_t)sets[size + 1], symmetry.is_permuted};
        for (uint32_t place = 0; place < size; place++)
            added.sets[read->places[hl_varied_place(read->around, symmetry, variant, place)]] =
                sets[1 + place];
        if (symmetry.is_permuted)
            qsort(added.sets + 1, size, sizeof *added.sets, compare_sets);
        size_t twin = first;
        while (twin < read->transitions.list.count &&
               memcmp(read->transitions.list.items[twin].sets, added.sets, sizeof added.sets) != 0)
            twin++;
        if (twin == read->transitions.list.count && !add_transition(read, added))
            return false;
    }
    return true;
}

/* The variables that come more than once, by name. Returns how many. */
static size_t list_bound(const entry *entries, size_t count, const variable **bound) {
    size_t found = 0;
    for (size_t index = 0; index < count; index++) {
        const variable *const own = entries[index].variable;
        size_t earlier = 0;
        for (size_t other = 0; other < index; other++)
            earlier += entries[other].variable == own;
        if (!own || earlier != 1)
            continue;
        size_t place = found++;
        for (; place && strcmp(bound[place - 1]->name, own->name) > 0; place--)
            bound[place] = bound[place - 1];
        bound[place] = own;
    }
    return found;
}

/* Goes through all values of the bound variables, the first changing fastest. */
static bool add_bindings(table *read, const entry *entries, size_t count) {
    const variable *bound[MOST_ENTRIES];
    uint32_t chosen[MOST_ENTRIES] = {0};
    const size_t bound_count = list_bound(entries, count, bound);
    for (;;) {
        binding added = {0};
        hl_set *const sets = added.sets;
        for (size_t index = 0; index < count; index++) {
            const variable *const own = entries[index].variable;
            sets[index] = own ? own->set : (hl_set)entries[index].state;
            for (size_t other = 0; other < bound_count; other++)
                sets[index] = bound[other] == own ? own->states[chosen[other]] : sets[index];
        }
        if (sets[count - 1] >= state_count(read))
            return hl_section_fail(
                read->section, "the result is the variable '%.60s', but no input gives it a value",
                entries[count - 1].variable->name);
        if (!has_room(read, read->bindings.count) ||
            !ARRAY_PUSH(read->section->context, &read->bindings, added))
            return false;
        size_t turned = 0;
        while (turned < bound_count && ++chosen[turned] == bound[turned]->count)
            chosen[turned++] = 0;
        if (turned == bound_count)
            return true;
    }
}

/* Words after the last entry are a remark, unless a comma joins them to it. */
static bool read_transition(table *read, const char *text) {
    const size_t count = read->around->size + 2;
    entry entries[MOST_ENTRIES] = {0};
    char spread[2 * MOST_ENTRIES + 1] = "";
    if (state_count(read) <= MOST_PLAIN_STATES && strspn(text, "0123456789") == count &&
        strchr(" \t", text[count])) {
        for (size_t index = 0; index < count; index++)
            memcpy(spread + 2 * index, (char[]){text[index], ' '}, 2);
        text = spread;
    }
    size_t found = 0;
    for (size_t length = 0; found < count && (length = hl_next_word(&text, ",")) != 0; found++)
        if (!take_entry(read, &text, length, &entries[found]))
            return false;
    text += strspn(text, " \t");
    if (found < count || (*text == ',' && hl_next_word(&text, ",")))
        return hl_section_fail(read->section, "a %s transition has %zu entries, but this has %s",
                               read->around->name, count, found < count ? "fewer" : "more");
    return add_bindings(read, entries, count);
}

static bool read_line(table *read, const char *line) {
    hl_section *const section = read->section;
    if (hl_take_key(&line, "n_states"))
        return hl_section_states(section, line);
    if (hl_take_key(&line, "neighborhood") || hl_take_key(&line, "neighbourhood"))
        return read->around ? hl_section_fail(section, "the neighborhood was given before")
                            : hl_find_neighbourhood(section, line, &read->around);
    if (hl_take_key(&line, "symmetries")) {
        if (!read->around)
            return hl_section_fail(section, "the neighborhood must come before the symmetries");
        return hl_find_symmetry(section, read->around, line, &read->symmetry);
    }
    if (!begin_body(read))
        return false;
    return hl_starts_with(line, "var") && hl_is_blank(line[3]) ? read_variable(read, line + 3)
                                                               : read_transition(read, line);
}

/* Where nothing matches, a cell stays as it is. */
static bool list_transitions(table *read) {
    bool ok = begin_body(read);
    for (size_t index = 0; ok && index < read->bindings.count; index++)
        ok = add_variants(read, read->bindings.items[index].sets) &&
             hl_add_work(read->section->context, 1);
    ARRAY_FREE(read->section->context, &read->bindings);
    for (uint32_t state = 0; ok && state < state_count(read); state++) {
        hl_transition stay = {{(hl_set)state}, (uint8_t)state, false};
        for (size_t index = 1; index < CELL_COUNT; index++)
            stay.sets[index] = (hl_set)state_count(read);
        ok = add_transition(read, stay);
    }
    return ok;
}

static bool expand_or_keep(table *read) {
    hl_context *const context = read->section->context;
    hl_rule_file *const file = read->section->file;
    file->symmetries = hl_symmetry_orientations(read->around, read->symmetry);
    if (hl_expand_table(read->section, &read->transitions) ||
        context->call.status != HASHLIFE_ERROR_INPUT)
        return !hl_failed(context);
    hl_clear_failure(context);
    hl_lists_free(context, &file->diagram.choices);
    file->diagram = (hl_diagram){.states = file->diagram.states};
    file->table = read->transitions;
    read->transitions = (hl_transitions){0};
    return hl_prepare_matching(context, &file->table, file->diagram.states);
}

bool hl_read_table(hl_section *section) {
    hl_context *const context = section->context;
    table read = {.section = section};
    bool ok = true;
    for (const char *line = NULL; ok && (line = hl_section_line(section)) != NULL;)
        ok = read_line(&read, line);
    ok = ok && !hl_failed(context) && list_transitions(&read) && expand_or_keep(&read);
    MAP_FREE(variable, read.variables);
    ARRAY_FREE(context, &read.bindings);
    hl_transitions_free(context, &read.transitions);
    return ok;
}
