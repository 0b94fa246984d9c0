/* Naming periodic objects. */
#ifndef HASHLIFE_ANALYSIS_OBJECTS_APGCODE_H
#define HASHLIFE_ANALYSIS_OBJECTS_APGCODE_H

#include "analysis/objects/phases.h"

/* The canonical apgcode of what fills the first `period` phases: the shortest, and then the first
 * in ASCII order, over those phases and the orientations that the rule allows. Leaves the text
 * empty if the rule has more than two states, or the code would be too long. */
bool hl_spell_apgcode(const hl_phases *phases, uint32_t period, bool moves, hl_text *code);

/* NULL unless the rule is Life and the object is a common one. */
const char *hl_common_name(const hl_engine *engine, const char *code);

typedef struct hl_named_object {
    const char *code, *name;
} hl_named_object;

/* Ends with NULLs. */
extern const hl_named_object hl_named_objects[];

#endif
