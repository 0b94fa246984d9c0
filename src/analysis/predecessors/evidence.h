/* What successive generations show of their rule, and the simplest rule that fits it. */
#ifndef HASHLIFE_ANALYSIS_PREDECESSORS_EVIDENCE_H
#define HASHLIFE_ANALYSIS_PREDECESSORS_EVIDENCE_H

#include "engine/universe/snapshot.h"

/* A cell that had a neighbourhood and then a fate. */
typedef struct hl_sighting {
    bool is_seen;
    size_t example;
    int32_t x, y; /* from the evidence's corner */
} hl_sighting;

typedef struct hl_evidence {
    mpz_t corner[2];
    hl_sighting seen[NEIGHBOURHOODS][2]; /* by whether the cell was alive next */
} hl_evidence;

/* For evidence that is all zero, but for its numbers being initialized. May collect. */
bool hl_gather_evidence(const hl_snapshot *const *examples, size_t count, hl_evidence *evidence);

enum { TRANSITION_NAME_SIZE = 12 };

typedef struct hl_fit {
    const char *family; /* NULL if no rule fits */
    hl_rule rule;
    char open[NEIGHBOURHOODS][TRANSITION_NAME_SIZE];
    size_t open_count;
    uint32_t conflict; /* a neighbourhood with both fates, if no rule fits */
} hl_fit;

bool hl_fit_rule(hl_context *context, const hl_evidence *evidence, hl_fit *fit);

/* As "010/110/001". */
void hl_spell_neighbourhood(uint32_t neighbourhood, char name[TRANSITION_NAME_SIZE]);

#endif
