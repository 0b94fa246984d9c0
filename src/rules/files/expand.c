/* The diagram is built from the top. What is left to decide, once some inputs are known, is told by
 * the list of the *candidates* that still match; equal lists are decided once. */
#include "rules/files/expand.h"

#include <string.h>

/* A candidate is a transition's index above a bit for each set that an input has used up. */
enum { USED_BITS = CELL_COUNT, MOST_REMEMBERED = 1 << 25 };

/* The candidates that are left if an input has one state. */
typedef struct remainder {
    hl_words candidates;
    bool is_closed; /* by one that is sure to match */
    uint8_t twin;   /* the first state that no candidate tells from this one; it stands for both */
} remainder;

typedef struct place_of_set {
    size_t list; /* how many lists had been seen when this was set */
    size_t begin, end;
} place_of_set;

typedef struct expansion {
    hl_section *section;
    const hl_transitions *table;
    hl_lists seen;
    hl_words decided; /* by list seen */
    /* For the list being divided: the states that stand for those of each set. */
    hl_words standing;
    place_of_set *sets;
    hl_words tested; /* those sets */
    remainder remainders[CELL_COUNT][MAXIMUM_STATES];
} expansion;

static const hl_transition *transition_of(const expansion *work, uint32_t candidate) {
    return &work->table->list.items[candidate >> USED_BITS];
}

static bool is_sure(const expansion *work, uint32_t candidate) {
    const hl_transition *const own = transition_of(work, candidate);
    for (uint32_t index = 0; index < work->table->input_count; index++)
        if (!(candidate >> index & 1) && own->sets[index] != work->section->file->diagram.states)
            return false;
    return true;
}

static bool is_listed(const hl_words *list, uint32_t candidate) {
    for (size_t index = list->count;
         index-- > 0 && list->items[index] >> USED_BITS == candidate >> USED_BITS;)
        if (list->items[index] == candidate)
            return true;
    return false;
}

/* Lets the input use up one of the candidate's sets. `served` marks the states that have used a
 * narrower one: they gain nothing by using the set of all. */
static bool use_set(expansion *work, uint32_t candidate, uint32_t index, remainder *remainders,
                    bool *served) {
    const hl_transition *const own = transition_of(work, candidate);
    const hl_set set = own->sets[index];
    const bool is_all = set == work->section->file->diagram.states;
    const uint32_t *const first = work->standing.items + work->sets[set].begin;
    const uint32_t *const end = work->standing.items + work->sets[set].end;
    const uint32_t next = candidate | 1U << index;
    const bool closes = is_sure(work, next);
    for (const uint32_t *state = first; state < end; state++) {
        remainder *const left = &remainders[*state];
        if (left->is_closed ||
            (served && ((is_all && served[*state]) || is_listed(&left->candidates, next))))
            continue;
        if (!ARRAY_PUSH(work->section->context, &left->candidates, next))
            return false;
        left->is_closed = closes;
        if (served)
            served[*state] = true;
    }
    return hl_section_spend(work->section, (uint64_t)(end - first) + CELL_COUNT);
}

/* Of equal sets, the first that is left stands for all. The set of all comes last. */
static bool use_any_set(expansion *work, uint32_t candidate, remainder *remainders) {
    const hl_set *const sets = transition_of(work, candidate)->sets;
    const uint32_t states = work->section->file->diagram.states;
    bool served[MAXIMUM_STATES];
    memset(served, false, states);
    uint32_t all = 0;
    for (uint32_t index = 1; index < work->table->input_count; index++) {
        const bool is_next = candidate >> (index - 1) & 1 || sets[index - 1] != sets[index];
        if (candidate >> index & 1 || !is_next)
            continue;
        if (sets[index] == states)
            all = index;
        else if (!use_set(work, candidate, index, remainders, served))
            return false;
    }
    return !all || use_set(work, candidate, all, remainders, served);
}

static bool list_tested_sets(expansion *work, const hl_words *candidates, uint32_t depth) {
    work->tested.count = 0;
    for (size_t index = 0; index < candidates->count; index++) {
        const hl_transition *const own = transition_of(work, candidates->items[index]);
        const bool is_any = depth && own->is_permuted;
        for (uint32_t place = is_any ? 1 : depth;
             place < (is_any ? work->table->input_count : depth + 1); place++) {
            size_t *const list = &work->sets[own->sets[place]].list;
            if (*list != work->decided.count &&
                !ARRAY_PUSH(work->section->context, &work->tested, own->sets[place]))
                return false;
            *list = work->decided.count;
        }
    }
    return true;
}

static void mark_members(const hl_lists *sets, uint32_t set, bool members[MAXIMUM_STATES]) {
    memset(members, false, MAXIMUM_STATES);
    for (const uint32_t *state = hl_list_at(sets, set);
         state < sets->words.items + sets->ends.items[set]; state++)
        members[*state] = true;
}

/* Tables of many states mostly treat them in a few classes. */
static bool find_twins(expansion *work, remainder *remainders) {
    const uint32_t states = work->section->file->diagram.states;
    bool members[MAXIMUM_STATES];
    for (size_t index = 0; index < work->tested.count; index++) {
        uint16_t firsts[MAXIMUM_STATES][2]; /* by twin so far, and membership; plus one */
        memset(firsts, 0, states * sizeof *firsts);
        mark_members(&work->table->sets, work->tested.items[index], members);
        for (uint16_t state = 0; state < states; state++) {
            uint16_t *const first = &firsts[remainders[state].twin][members[state]];
            *first = *first ? *first : (uint16_t)(state + 1);
            remainders[state].twin = (uint8_t)(*first - 1);
        }
    }
    work->standing.count = 0;
    for (size_t index = 0; index < work->tested.count; index++) {
        const uint32_t set = work->tested.items[index];
        mark_members(&work->table->sets, set, members);
        work->sets[set].begin = work->standing.count;
        for (uint32_t state = 0; state < states; state++)
            if (members[state] && remainders[state].twin == state &&
                !ARRAY_PUSH(work->section->context, &work->standing, state))
                return false;
        work->sets[set].end = work->standing.count;
    }
    return hl_section_spend(work->section, (work->tested.count + 4) * states / 4);
}

static bool divide(expansion *work, const hl_words *candidates, uint32_t depth) {
    remainder *const remainders = work->remainders[depth];
    for (uint32_t state = 0; state < work->section->file->diagram.states; state++) {
        remainders[state].candidates.count = 0;
        remainders[state].is_closed = false;
        remainders[state].twin = 0;
    }
    bool ok = list_tested_sets(work, candidates, depth) && find_twins(work, remainders);
    for (size_t index = 0; ok && index < candidates->count; index++) {
        const uint32_t candidate = candidates->items[index];
        ok = depth && transition_of(work, candidate)->is_permuted
                 ? use_any_set(work, candidate, remainders)
                 : use_set(work, candidate, depth, remainders, NULL);
    }
    return ok;
}

/* The last candidate always matches, so those just before it that agree with it do not matter. */
static void drop_needless(const expansion *work, hl_words *candidates) {
    const uint32_t last = candidates->items[candidates->count - 1];
    size_t kept = candidates->count - 1;
    while (kept && transition_of(work, candidates->items[kept - 1])->next ==
                       transition_of(work, last)->next)
        kept--;
    candidates->items[kept] = last;
    candidates->count = kept + 1;
}

static bool decide(expansion *work, hl_words *candidates, uint32_t depth, hl_branch *branch) {
    hl_section *const section = work->section;
    hl_diagram *const diagram = &section->file->diagram;
    uint32_t number = 0;
    if (depth)
        drop_needless(work, candidates);
    *branch = transition_of(work, candidates->items[0])->next;
    if (candidates->count == 1)
        return true;
    if (work->seen.words.count > MOST_REMEMBERED)
        return hl_section_fail(section,
                               "the table needs more than the limit of %d MiB to expand to a tree",
                               (int)(MOST_REMEMBERED * sizeof(uint32_t) >> 20));
    if (!hl_lists_add(section->context, &work->seen, candidates->items, candidates->count, &number))
        return false;
    if (number < work->decided.count) {
        *branch = work->decided.items[number];
        return true;
    }
    hl_branch branches[MAXIMUM_STATES];
    bool ok = ARRAY_PUSH(section->context, &work->decided, 0) && divide(work, candidates, depth);
    for (uint32_t state = 0; ok && state < diagram->states; state++) {
        remainder *const left = &work->remainders[depth][state];
        if (left->twin == state)
            ok = decide(work, &left->candidates, depth + 1, &branches[state]);
        else
            branches[state] = branches[left->twin];
    }
    if (!ok ||
        !hl_diagram_choose(section->context, diagram, work->table->inputs[depth], branches, branch))
        return false;
    work->decided.items[number] = *branch;
    return true;
}

bool hl_expand_table(hl_section *section, const hl_transitions *table) {
    hl_context *const context = section->context;
    expansion *const work = hl_allocate(context, 1, sizeof *work);
    if (!work)
        return false;
    work->section = section;
    work->table = table;
    hl_words all = {0};
    work->sets = hl_allocate(context, table->sets.ends.count, sizeof *work->sets);
    bool ok = work->sets != NULL;
    for (uint32_t index = 0; ok && index < table->list.count; index++)
        ok = ARRAY_PUSH(context, &all, index << USED_BITS);
    ok = ok && all.count && decide(work, &all, 0, &section->file->diagram.root);
    ARRAY_FREE(context, &all);
    for (uint32_t depth = 0; depth < CELL_COUNT; depth++)
        for (uint32_t state = 0; state < MAXIMUM_STATES; state++)
            ARRAY_FREE(context, &work->remainders[depth][state].candidates);
    ARRAY_FREE(context, &work->decided);
    ARRAY_FREE(context, &work->standing);
    ARRAY_FREE(context, &work->tested);
    hl_free(context, work->sets);
    hl_lists_free(context, &work->seen);
    hl_free(context, work);
    return ok;
}
