/* The vectors that bound the growth at every generation. Each is moved until it fits, in whole
 * numbers, so that it then fits exactly. */
#include "proof/witness/quarters.h"
#include "proof/witness/witnesses.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* What a vector starts with. It has many divisors, so that small fractions come out whole. */
    WHOLE = 720720,
    /* Beyond these, a rate counts as not shown. */
    SLOWEST_RISE = RATE_UNIT / 8 * 9,
    MOST_SWEEPS = 256,
    MOST_PAIRS = 1 << 20
};

typedef struct bounder {
    hl_context *context;
    const hl_cycle *cycle;
    const hl_quarters *quarters;
    const uint32_t *components;
    uint64_t *vector, *kept; /* by kind. The second has the entries that last fitted. */
} bounder;

/* ---- From above. The fastest component decides, since a line of descent meets each once. ---- */

typedef struct component {
    const uint64_t *members; /* the low halves are their kinds */
    size_t count;
} component;

/* The vector is zero outside the component, and is left all zero. */
static bool is_at_most(const bounder *work, component part, uint32_t rate) {
    for (size_t index = 0; index < part.count; index++)
        work->vector[(uint32_t)part.members[index]] = WHOLE;
    bool fits = false;
    uint64_t largest = 0;
    for (uint32_t sweep = 0; !fits && sweep < MOST_SWEEPS && !(largest >> LARGEST_ENTRY_LOG) &&
                             hl_add_work(work->context, part.count * work->quarters->base / 16 + 1);
         sweep++) {
        fits = true;
        for (size_t index = 0; index < part.count && !(largest >> LARGEST_ENTRY_LOG); index++) {
            const uint32_t kind = (uint32_t)part.members[index];
            const uint64_t needed =
                (hl_extreme_sum(work->quarters, work->vector, kind, true) * RATE_UNIT + rate - 1) /
                rate;
            fits &= needed <= work->vector[kind];
            work->vector[kind] = MAXIMUM(work->vector[kind], needed);
            largest = MAXIMUM(largest, needed);
        }
    }
    for (size_t index = 0; index < part.count; index++) {
        const uint32_t kind = (uint32_t)part.members[index];
        work->kept[kind] = fits ? work->vector[kind] : work->kept[kind];
        work->vector[kind] = 0;
    }
    return fits;
}

/* Its entries then stay 0. */
static bool never_doubles(const bounder *work, component part) {
    hl_lists pairs = {0};
    bool holds = true;
    for (size_t index = 0; holds && index < part.count; index++) {
        const uint32_t kind = (uint32_t)part.members[index];
        holds = hl_lists_add(work->context, &pairs, (uint32_t[]){kind, kind}, 2, &(uint32_t){0});
    }
    holds = holds && hl_never_doubles(work->context, work->cycle, work->components,
                                      part.count + MOST_PAIRS, &pairs);
    hl_lists_free(work->context, &pairs);
    return holds;
}

static int compare_members(const void *first, const void *second) {
    const uint64_t one = *(const uint64_t *)first;
    const uint64_t other = *(const uint64_t *)second;
    return (one > other) - (one < other);
}

/* A square has base^2 squares in its image, so that rate needs no vector. */
static uint32_t greatest_rate(const bounder *work, uint64_t *members) {
    const size_t kinds = work->quarters->kinds;
    const uint32_t base = work->quarters->base;
    const uint32_t most = RATE_UNIT * base * base;
    for (size_t kind = 0; kind < kinds; kind++)
        members[kind] = (uint64_t)work->components[kind] << 32 | kind;
    qsort(members, kinds, sizeof *members, compare_members);
    uint32_t rate = RATE_UNIT;
    for (size_t first = 0, end = 0; first < kinds && rate < most; first = end) {
        while (end < kinds && members[end] >> 32 == members[first] >> 32)
            end++;
        const component part = {members + first, end - first};
        if (is_at_most(work, part, rate) || never_doubles(work, part))
            continue;
        uint32_t too_low = rate;
        for (rate = most; rate > too_low + 1;) {
            /* Mostly it is linear, so that and the rate just below are tried first. */
            const uint32_t linear = MINIMUM(RATE_UNIT * base, rate - 1);
            const uint32_t middle =
                too_low < linear && rate >= RATE_UNIT * base ? linear : (too_low + rate) / 2;
            *(is_at_most(work, part, middle) ? &rate : &too_low) = middle;
        }
    }
    return rate;
}

/* ---- From below ---- */

static bool is_always_reached(const bounder *work) {
    bool *const marks = hl_allocate(work->context, work->quarters->kinds / 4, sizeof *marks);
    for (size_t kind = 0; marks && kind < work->quarters->kinds; kind++)
        marks[kind / 4] |= work->vector[kind] > 0;
    const bool holds = marks && hl_is_always_reached(work->context, work->cycle, marks);
    hl_free(work->context, marks);
    return holds;
}

static bool is_at_least(const bounder *work, uint32_t rate) {
    const size_t kinds = work->quarters->kinds;
    for (size_t kind = 0; kind < kinds; kind++)
        work->vector[kind] = work->cycle->is_alive.items[kind / 4] ? WHOLE : 0;
    bool fits = false;
    for (uint32_t sweep = 0; !fits && sweep < MOST_SWEEPS &&
                             hl_add_work(work->context, kinds * work->quarters->base / 64);
         sweep++) {
        fits = true;
        for (uint32_t kind = 0; kind < kinds; kind++) {
            const uint64_t allowed =
                work->vector[kind]
                    ? hl_extreme_sum(work->quarters, work->vector, kind, false) * RATE_UNIT / rate
                    : 0;
            fits &= allowed >= work->vector[kind];
            work->vector[kind] = MINIMUM(work->vector[kind], allowed);
        }
    }
    fits = fits && is_always_reached(work);
    if (fits)
        memcpy(work->kept, work->vector, kinds * sizeof *work->kept);
    return fits;
}

/* 0 if not even a rate of 1 is shown. */
static uint32_t least_rate(const bounder *work, uint32_t greatest) {
    if (is_at_least(work, greatest))
        return greatest;
    uint32_t rate = SLOWEST_RISE;
    if (rate >= greatest || !is_at_least(work, rate))
        return is_at_least(work, RATE_UNIT) ? RATE_UNIT : 0;
    for (uint32_t too_high = greatest; too_high > rate + 1;) {
        const uint32_t middle = (rate + too_high) / 2;
        *(is_at_least(work, middle) ? &rate : &too_high) = middle;
    }
    return rate;
}

static void spell_vector(const bounder *work, uint32_t rate, bool is_upper, hl_text *text) {
    hl_spell_line(work->context, text, "at %s %u", is_upper ? "most" : "least", rate);
    for (size_t kind = 4; kind < work->quarters->kinds; kind += 4) {
        const uint64_t *const own = work->kept + kind;
        const uint32_t *const ranks = work->components + kind;
        char rest[64] = "";
        if (is_upper)
            snprintf(rest, sizeof rest, " ranks %u %u %u %u", ranks[0], ranks[1], ranks[2],
                     ranks[3]);
        hl_spell_line(work->context, text,
                      "entries %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "%s", own[0], own[1],
                      own[2], own[3], rest);
    }
}

bool hl_spell_bounds(hl_context *context, const hl_cycle *cycle, hl_claim *claim, hl_text *text) {
    hl_quarters quarters;
    uint32_t *const components =
        hl_quarters_open(context, &quarters, cycle) ? hl_find_components(context, &quarters) : NULL;
    uint64_t *const members =
        components ? hl_allocate(context, 3 * quarters.kinds, sizeof *members) : NULL;
    if (members) {
        const bounder work = {context,
                              cycle,
                              &quarters,
                              components,
                              members + quarters.kinds,
                              members + 2 * quarters.kinds};
        const uint32_t greatest = greatest_rate(&work, members);
        if (greatest < RATE_UNIT * cycle->base * cycle->base)
            spell_vector(&work, greatest, true, text);
        const uint32_t least = least_rate(&work, greatest);
        if (least)
            spell_vector(&work, least, false, text);
        claim->upper_exponent = hl_exponent_of(greatest, cycle->base, true);
        claim->lower_exponent = least ? hl_exponent_of(least, cycle->base, false) : -1;
    }
    hl_free(context, members);
    hl_free(context, components);
    hl_quarters_free(context, &quarters);
    return !hl_failed(context);
}
