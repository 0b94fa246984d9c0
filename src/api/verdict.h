/* A claim about growth, in the texts and structures of the public interface. */
#ifndef HASHLIFE_API_VERDICT_H
#define HASHLIFE_API_VERDICT_H

#include "proof/search/findings.h"

enum { MOST_VERDICT_TEXTS = 20 };

/* All zero is empty. Not to be moved. */
typedef struct hl_verdict {
    hashlife_growth shown; /* first, since callers hold its address */
    hashlife_law law;
    hashlife_trough trough;
    hashlife_anatomy anatomy;
    char *texts[MOST_VERDICT_TEXTS];
    size_t text_count;
} hl_verdict;

void hl_verdict_clear(hl_context *context, hl_verdict *verdict);

bool hl_show_findings(hl_context *context, hl_verdict *verdict, const hl_findings *found);
bool hl_show_certificate(hl_context *context, hl_verdict *verdict, const hl_certificate *proof);

#endif
