/* The search for a proof of growth, and what it finds. */
#ifndef HASHLIFE_GROWTH_GROWTH_H
#define HASHLIFE_GROWTH_GROWTH_H

#include "format/sink.h"
#include "growth/separate.h"
#include "growth/substitution.h"

/* Not to be moved. */
typedef struct hl_findings {
    /* Under a rule that strobes, the pattern at its first even generation. */
    hl_snapshot start;
    hl_claim claim; /* without a method, its class and exponent are measured */
    hl_method method;
    hl_law checked_law;
    hashlife_status limit;
    /* Populations were measured from 2^first to 2^last generations after the start. */
    uint32_t first_measured, last_measured;
    hl_substitution substitution;
    uint32_t digit;
    hl_separation separation; /* 2^last_measured generations after the start */
} hl_findings;

void hl_findings_init(hl_findings *found, const hl_snapshot *pattern);
void hl_findings_clear(hl_findings *found);

/* Leaves no failure in the context: a limit is one of the findings. */
void hl_find_growth(hl_findings *found, bool wants_law);

bool hl_write_certificate(const hl_findings *found, hl_sink *sink);

#endif
