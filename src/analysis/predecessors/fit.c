/* A family of rules sorts the neighbourhoods into named transitions. It fits if none of those has
 * been seen to end both ways. */
#include "analysis/predecessors/evidence.h"

#include <stdlib.h>

enum { SEEN_DYING = 1, SEEN_LIVING = 2, SEEN_BOTH = 3 };

typedef struct transitions {
    char names[NEIGHBOURHOODS][TRANSITION_NAME_SIZE]; /* by neighbourhood */
    uint8_t fates[NEIGHBOURHOODS];                    /* seen in its whole transition */
} transitions;

void hl_spell_neighbourhood(uint32_t neighbourhood, char name[TRANSITION_NAME_SIZE]) {
    for (uint32_t place = 0; place < 9; place++) {
        name[place + place / 3] = neighbourhood >> (8 - place) & 1 ? '1' : '0';
        name[place + place / 3 + 1] = place < 8 ? '/' : '\0';
    }
}

static void name_by_counts(transitions *family) {
    for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++)
        snprintf(family->names[cells], TRANSITION_NAME_SIZE, "%c%d", cells & CENTRE_BIT ? 'S' : 'B',
                 __builtin_popcount(cells & ~(uint32_t)CENTRE_BIT));
}

/* The parser of rules knows what each of Hensel's letters stands for. */
static void name_by_letters(transitions *family) {
    name_by_counts(family);
    for (uint32_t count = 1; count < 8; count++) {
        for (const char *letter = "cekainyqjrtwz"; *letter; letter++) {
            char text[16];
            hl_context scratch = {0};
            hl_rule rule;
            snprintf(text, sizeof text, "B%u%c/S%u%c", count, *letter, count, *letter);
            const bool exists = hl_rule_parse(&scratch, text, &rule);
            for (uint32_t cells = 0; exists && cells < NEIGHBOURHOODS; cells++)
                if (rule.alive_next[cells])
                    memcpy(family->names[cells] + 2, (const char[]){*letter, '\0'}, 2);
        }
    }
}

static void name_by_cells(transitions *family) {
    for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++)
        hl_spell_neighbourhood(cells, family->names[cells]);
}

/* Returns a neighbourhood whose transition has both fates, or NEIGHBOURHOODS. */
static uint32_t weigh_evidence(const hl_evidence *evidence, transitions *family) {
    memset(family->fates, 0, sizeof family->fates);
    for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++) {
        for (uint32_t other = 0; other < NEIGHBOURHOODS; other++)
            if (strcmp(family->names[cells], family->names[other]) == 0)
                family->fates[cells] |=
                    (uint8_t)(evidence->seen[other][false].is_seen * SEEN_DYING |
                              evidence->seen[other][true].is_seen * SEEN_LIVING);
        if (family->fates[cells] == SEEN_BOTH)
            return cells;
    }
    return NEIGHBOURHOODS;
}

static int in_name_order(const void *first, const void *second) {
    return strcmp(first, second);
}

/* Lists in order, once each, the transitions with these fates. */
static size_t list_names(const transitions *family, uint32_t fates,
                         char list[][TRANSITION_NAME_SIZE]) {
    size_t count = 0;
    size_t distinct = 0;
    for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++)
        if (family->fates[cells] == fates)
            memcpy(list[count++], family->names[cells], TRANSITION_NAME_SIZE);
    qsort(list, count, TRANSITION_NAME_SIZE, in_name_order);
    for (size_t index = 0; index < count; index++)
        if (distinct == 0 || strcmp(list[distinct - 1], list[index]) != 0)
            memmove(list[distinct++], list[index], TRANSITION_NAME_SIZE);
    return distinct;
}

/* An open letter goes with the others of its count where they agree, which spares the letters. */
static void follow_counts(transitions *family) {
    uint8_t by_count[2][9] = {{0}};
    for (size_t pass = 0; pass < 2; pass++) {
        for (uint32_t cells = 0; cells < NEIGHBOURHOODS; cells++) {
            uint8_t *const seen =
                &by_count[family->names[cells][0] == 'S'][family->names[cells][1] - '0'];
            *seen |= family->fates[cells];
            if (pass && *seen == SEEN_LIVING)
                family->fates[cells] = SEEN_LIVING;
        }
    }
}

static void spell_birth_and_survival(transitions *family, char *text) {
    char living[NEIGHBOURHOODS][TRANSITION_NAME_SIZE];
    follow_counts(family);
    const size_t count = list_names(family, SEEN_LIVING, living);
    for (size_t side = 0, index = 0; side < 2; side++) {
        text = stpcpy(text, side ? "/S" : "B");
        for (char digit = 0; index < count && living[index][0] == "BS"[side];
             digit = living[index++][1])
            text = stpcpy(text, living[index] + (living[index][1] == digit ? 2 : 1));
    }
}

static void spell_map(const transitions *family, char *text) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    text = stpcpy(text, "MAP");
    for (uint32_t first = 0; first < NEIGHBOURHOODS; first += 6) {
        uint32_t six = 0;
        for (uint32_t cells = first; cells < first + 6; cells++)
            six = six << 1 | (cells < NEIGHBOURHOODS && family->fates[cells] == SEEN_LIVING);
        *text++ = base64[six];
    }
    *text = '\0';
}

bool hl_fit_rule(hl_context *context, const hl_evidence *evidence, hl_fit *fit) {
    static const struct {
        const char *name;
        void (*sort)(transitions *family);
    } families[] = {
        {"life-like", name_by_counts}, {"isotropic", name_by_letters}, {"general", name_by_cells}};
    transitions family;
    fit->family = NULL;
    fit->open_count = 0;
    for (size_t index = 0; index < LENGTH_OF(families); index++) {
        families[index].sort(&family);
        fit->conflict = weigh_evidence(evidence, &family);
        if (fit->conflict < NEIGHBOURHOODS)
            continue;
        char text[RULE_NAME_SIZE];
        fit->family = families[index].name;
        fit->open_count = list_names(&family, 0, fit->open);
        if (families[index].sort == name_by_cells)
            spell_map(&family, text);
        else
            spell_birth_and_survival(&family, text);
        return hl_rule_parse(context, text, &fit->rule);
    }
    return true;
}
