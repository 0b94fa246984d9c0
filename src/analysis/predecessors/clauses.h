/* A rule as clauses over a cell's nine neighbours and its next state. */
#ifndef HASHLIFE_ANALYSIS_PREDECESSORS_CLAUSES_H
#define HASHLIFE_ANALYSIS_PREDECESSORS_CLAUSES_H

#include "base/memory.h"
#include "rules/rule.h"

/* Whenever the neighbours in `mask` are as in `alive`, the next state is `next`. */
typedef struct hl_implication {
    uint16_t mask, alive;
    bool next;
} hl_implication;

typedef ARRAY(hl_implication) hl_implications;

/* Lists every implication that needs all of its neighbours: the prime ones. With all of them, a
 * solver's propagation draws every conclusion that one cell allows. */
bool hl_list_implications(hl_context *context, const hl_rule *rule, hl_implications *list);

#endif
