/* Rules given by neighbour counts, with letters for the shapes of a count. */
#include "rules/parts.h"
#include "rules/shapes.h"

#include <string.h>

enum { BIRTH, SURVIVAL, MOST_NEIGHBOURS = 8 };

typedef struct notation {
    uint32_t chosen[2][MOST_NEIGHBOURS + 1]; /* a bit per shape */
    char neighbourhood;                      /* 'V', 'H', or 0 for Moore's */
    bool is_hexagonal, has_letters;
} notation;

static uint32_t all_shapes(const notation *read, uint32_t count) {
    return (1U << strlen(hl_shape_letters(read->is_hexagonal, count))) - 1;
}

/* Reads a digit and its letters. `unlisted` has a bit for each count that came bare or negated. */
static bool read_count(hl_context *context, const char **text, uint32_t *chosen, uint32_t *unlisted,
                       notation *read) {
    const uint32_t count = (uint32_t)(*(*text)++ - '0');
    if (count > MOST_NEIGHBOURS)
        return hl_rule_fail(context, "no cell has 9 neighbours");
    const bool negated = **text == '-';
    uint32_t listed = 0;
    const char *const letters = hl_shape_letters(read->is_hexagonal, count);
    for (*text += negated; **text && strchr("aceijkmnopqrtwyz", **text); ++*text) {
        const char *const letter = strchr(letters, **text);
        if (!letter)
            return hl_rule_fail(context, "%u %sneighbours have no shape '%c'", count,
                                read->is_hexagonal ? "hexagonal " : "", **text);
        listed |= 1U << (letter - letters);
        read->has_letters = true;
    }
    /* To Golly, 2a2 is 2a and 2a2-e is 2-ae. Only repeats that cannot be misread are let pass. */
    const uint32_t meant = listed && !negated ? listed : all_shapes(read, count) & ~listed;
    const bool is_list = listed && !negated;
    if (*unlisted >> count & 1 ? meant != chosen[count] : chosen[count] && !is_list)
        return hl_rule_fail(
            context, "the count %u comes twice, with different shapes; write it once", count);
    *unlisted |= (uint32_t)!is_list << count;
    chosen[count] |= meant;
    return true;
}

/* Reads up to two sides. One without its letter is the opposite of the other; if neither has one,
 * survival comes first. */
static bool read_sides(hl_context *context, const char **text, notation *read) {
    uint32_t lists[2][MOST_NEIGHBOURS + 1] = {0};
    char letters[2] = {0};
    bool divided = false;
    for (uint32_t side = 0; side < 2; side++) {
        if (side == 1 && **text && strchr("/_", **text))
            ++*text, divided = true;
        if (**text == 'b' || **text == 's')
            letters[side] = *(*text)++;
        for (uint32_t unlisted = 0; hl_is_digit(**text);)
            if (!read_count(context, text, lists[side], &unlisted, read))
                return false;
    }
    if (letters[0] == letters[1] && (letters[0] || !divided))
        return false;
    const uint32_t birth = letters[0] == 'b' || letters[1] == 's' ? 0 : 1;
    memcpy(read->chosen[BIRTH], lists[birth], sizeof lists[0]);
    memcpy(read->chosen[SURVIVAL], lists[1 - birth], sizeof lists[0]);
    return true;
}

static bool fill_table(hl_context *context, const notation *read, hl_rule *rule) {
    uint32_t counted = ALL_ALIVE ^ CENTRE_BIT;
    if (read->neighbourhood)
        counted ^= hl_neighbour_bit(1, -1) | hl_neighbour_bit(-1, 1);
    if (read->neighbourhood == 'V')
        counted ^= hl_neighbour_bit(-1, -1) | hl_neighbour_bit(1, 1);
    const uint32_t most = (uint32_t)__builtin_popcount(counted);
    for (uint32_t count = most + 1; count <= MOST_NEIGHBOURS; count++)
        if (read->chosen[BIRTH][count] | read->chosen[SURVIVAL][count])
            return hl_rule_fail(context, "this neighbourhood has only %u cells", most);
    if (read->neighbourhood == 'V' && read->has_letters)
        return hl_rule_fail(context, "Hensel's letters need the Moore neighbourhood");
    uint8_t shape_by_neighbours[NEIGHBOURHOODS] = {0};
    if (read->has_letters)
        hl_classify_shapes(read->is_hexagonal, shape_by_neighbours);
    for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++) {
        const uint32_t *const side = read->chosen[cells & CENTRE_BIT ? SURVIVAL : BIRTH];
        rule->alive_next[cells] =
            side[__builtin_popcount(cells & counted)] >> shape_by_neighbours[cells & counted] & 1;
    }
    return true;
}

/* As Golly does, lists the absent letters if that is shorter. */
static void append_side(hl_rule *rule, const char *before, const notation *read, uint32_t side) {
    const uint32_t *const chosen = read->chosen[side];
    hl_rule_append(rule, "%s", before);
    for (uint32_t count = 0; count <= MOST_NEIGHBOURS; count++) {
        if (!chosen[count])
            continue;
        const uint32_t absent = all_shapes(read, count) & ~chosen[count];
        const bool negated = __builtin_popcount(absent) + 1 < __builtin_popcount(chosen[count]);
        hl_rule_append(rule, "%u%s", count, absent && negated ? "-" : "");
        const char *const letters = hl_shape_letters(read->is_hexagonal, count);
        for (uint32_t shape = 0; absent && letters[shape]; shape++)
            if ((negated ? absent : chosen[count]) >> shape & 1)
                hl_rule_append(rule, "%c", letters[shape]);
    }
}

static void append_name(hl_rule *rule, const notation *read) {
    if (rule->family == FAMILY_GENERATIONS) {
        append_side(rule, "", read, SURVIVAL);
        append_side(rule, "/", read, BIRTH);
        hl_rule_append(rule, "/%u", rule->states);
    } else {
        append_side(rule, "B", read, BIRTH);
        append_side(rule, "/S", read, SURVIVAL);
    }
    if (read->neighbourhood)
        hl_rule_append(rule, "%c", read->neighbourhood);
}

bool hl_parse_birth_survival(hl_context *context, const char *text, hl_rule *rule) {
    notation read = {.is_hexagonal = strchr(text, 'h') != NULL};
    const char *states = NULL;
    if (*text == 'g') {
        states = text++;
        hl_rule_number(&text, MAXIMUM_STATES);
        text += *text == '/';
    }
    if (!read_sides(context, &text, &read))
        return false;
    /* The neighbourhood's letter is found on either side of the number of states. */
    for (uint32_t place = 0; place < 2; place++) {
        if (!read.neighbourhood && (*text == 'v' || *text == 'h'))
            read.neighbourhood = *text++ == 'v' ? 'V' : 'H';
        if (!states && *text == '/') {
            states = ++text;
            text += strspn(text, "cg");
            hl_rule_number(&text, MAXIMUM_STATES);
        }
    }
    if (*text || (states && !hl_parse_states(context, states, rule)) ||
        !fill_table(context, &read, rule))
        return false;
    append_name(rule, &read);
    return true;
}
