/* What goes beside the checker's verdict: a formula, the proof's size, and what is measured. */
#ifndef HASHLIFE_API_VERDICT_H
#define HASHLIFE_API_VERDICT_H

#include "proof/check/verdict.h"
#include "proof/search/findings.h"

bool hl_show_findings(hl_context *context, hl_verdict *verdict, const hl_findings *found);
bool hl_show_certificate(hl_context *context, hl_verdict *verdict, const hl_certificate *proof);

#endif
