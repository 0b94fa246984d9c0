#include "rules/matching.h"

#include <string.h>

static size_t row_words(const hl_transitions *table) {
    return (table->list.count + 63) / 64;
}

static uint64_t *allowed_row(const hl_transitions *table, size_t state, size_t input) {
    return table->allowed + (state * table->input_count + input) * row_words(table);
}

static void allow(const hl_transitions *table, size_t number, uint32_t input) {
    const hl_transition *const own = &table->list.items[number];
    const bool is_any = input && own->is_permuted;
    for (size_t word = 0; word < MAXIMUM_STATES / 64; word++) {
        uint64_t states = table->members[own->sets[input]][word];
        for (uint32_t other = 1; is_any && other < table->input_count; other++)
            states |= table->members[own->sets[other]][word];
        for (; states; states &= states - 1)
            allowed_row(table, 64 * word + (size_t)__builtin_ctzll(states), input)[number / 64] |=
                UINT64_C(1) << number % 64;
    }
}

bool hl_prepare_matching(hl_context *context, hl_transitions *table, uint32_t states) {
    const hl_lists *const sets = &table->sets;
    table->members = hl_allocate(context, sets->ends.count, sizeof *table->members);
    table->allowed = hl_allocate(context, row_words(table) * states * table->input_count,
                                 sizeof *table->allowed);
    bool ok = table->members && table->allowed;
    for (uint32_t set = 0; ok && set < sets->ends.count; set++)
        for (const uint32_t *state = hl_list_at(sets, set);
             state < sets->words.items + sets->ends.items[set]; state++)
            table->members[set][*state / 64] |= UINT64_C(1) << *state % 64;
    for (size_t number = 0; ok && number < table->list.count; number++) {
        for (uint32_t input = 0; input < table->input_count; input++)
            allow(table, number, input);
        ok = hl_add_work(context, states / 8 + 1);
    }
    return ok;
}

/* Neighbours are given to the places of a permuted transition by augmenting paths. */
typedef struct pairing {
    uint32_t fitting[CELL_COUNT]; /* by place: a bit for each neighbour in its set */
    uint32_t places[CELL_COUNT];  /* by neighbour; 0 if it has none yet */
    uint32_t tried;
} pairing;

static bool fill(pairing *pairs, uint32_t place) {
    for (uint32_t left = 0; (left = pairs->fitting[place] & ~pairs->tried) != 0;) {
        const int neighbour = __builtin_ctz(left);
        pairs->tried |= 1U << neighbour;
        if (!pairs->places[neighbour] || fill(pairs, pairs->places[neighbour])) {
            pairs->places[neighbour] = place;
            return true;
        }
    }
    return false;
}

static bool matches_in_some_order(const hl_transitions *table, const hl_transition *own,
                                  const uint8_t cells[CELL_COUNT]) {
    pairing pairs = {0};
    for (uint32_t place = 1; place < table->input_count; place++) {
        for (uint32_t input = 1; input < table->input_count; input++) {
            const uint32_t state = cells[table->inputs[input]];
            pairs.fitting[place] |=
                (uint32_t)(table->members[own->sets[place]][state / 64] >> state % 64 & 1) << input;
        }
        pairs.tried = 0;
        if (!fill(&pairs, place))
            return false;
    }
    return true;
}

uint32_t hl_match(const hl_transitions *table, const uint8_t cells[CELL_COUNT]) {
    const uint64_t *rows[CELL_COUNT];
    for (uint32_t input = 0; input < table->input_count; input++)
        rows[input] = allowed_row(table, cells[table->inputs[input]], input);
    for (size_t word = 0;; word++) {
        uint64_t left = UINT64_MAX;
        for (uint32_t input = 0; left && input < table->input_count; input++)
            left &= rows[input][word];
        for (; left; left &= left - 1) {
            const hl_transition *const own =
                &table->list.items[64 * word + (size_t)__builtin_ctzll(left)];
            if (!own->is_permuted || matches_in_some_order(table, own, cells))
                return own->next;
        }
    }
}

static bool are_same_bytes(const void *first, const void *second, size_t size) {
    return !size || memcmp(first, second, size) == 0;
}

bool hl_transitions_equal(const hl_transitions *first, const hl_transitions *second) {
    const size_t sets = first->sets.ends.count;
    const size_t count = first->list.count;
    return sets == second->sets.ends.count && count == second->list.count &&
           are_same_bytes(first->inputs, second->inputs, sizeof first->inputs) &&
           are_same_bytes(first->members, second->members, sets * sizeof *first->members) &&
           are_same_bytes(first->list.items, second->list.items, count * sizeof(hl_transition));
}

void hl_transitions_free(hl_context *context, hl_transitions *table) {
    hl_lists_free(context, &table->sets);
    ARRAY_FREE(context, &table->list);
    hl_free(context, table->members);
    hl_free(context, table->allowed);
    *table = (hl_transitions){0};
}
