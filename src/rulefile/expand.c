/* The diagram is built from the top. What is left to decide, once some inputs are known, is told by
 * the list of the *candidates* that still match; equal lists are decided once. */
#include "rulefile/expand.h"

#include <string.h>

/* A candidate is a transition's index above a bit for each set that an input has used up. */
enum { USED_BITS = CELL_COUNT, MOST_REMEMBERED = 1 << 25 };

/* The candidates that are left if an input has one state. */
typedef struct remainder {
    hl_words candidates;
    bool is_closed; /* by one that is sure to match */
} remainder;

typedef struct expansion {
    hl_section *section;
    const hl_transitions *table;
    hl_lists seen;
    hl_words decided; /* by list seen */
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
    const hl_lists *const sets = &work->table->sets;
    const hl_transition *const own = transition_of(work, candidate);
    const hl_set set = own->sets[index];
    const bool is_all = set == work->section->file->diagram.states;
    const uint32_t *const first = hl_list_at(sets, set);
    const uint32_t *const end = sets->words.items + sets->ends.items[set];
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

static bool divide(expansion *work, const hl_words *candidates, uint32_t depth) {
    remainder *const remainders = work->remainders[depth];
    for (uint32_t state = 0; state < work->section->file->diagram.states; state++) {
        remainders[state].candidates.count = 0;
        remainders[state].is_closed = false;
    }
    bool ok = true;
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
    for (uint32_t state = 0; ok && state < diagram->states; state++)
        ok = decide(work, &work->remainders[depth][state].candidates, depth + 1, &branches[state]);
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
    bool ok = ARRAY_RESERVE(context, &all, table->list.count);
    for (; ok && all.count < table->list.count; all.count++)
        all.items[all.count] = (uint32_t)all.count << USED_BITS;
    ok = ok && decide(work, &all, 0, &section->file->diagram.root);
    ARRAY_FREE(context, &all);
    for (uint32_t depth = 0; depth < CELL_COUNT; depth++)
        for (uint32_t state = 0; state < MAXIMUM_STATES; state++)
            ARRAY_FREE(context, &work->remainders[depth][state].candidates);
    ARRAY_FREE(context, &work->decided);
    hl_lists_free(context, &work->seen);
    hl_free(context, work);
    return ok;
}
