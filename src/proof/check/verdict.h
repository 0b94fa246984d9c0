/* A claim that has been derived, in the texts and structures of the public interface. */
#ifndef HASHLIFE_PROOF_CHECK_VERDICT_H
#define HASHLIFE_PROOF_CHECK_VERDICT_H

#include "proof/check/claim.h"

enum { MOST_VERDICT_TEXTS = 24 };

/* All zero is empty. Not to be moved. */
typedef struct hl_verdict {
    hashlife_growth shown; /* first, since callers hold its address */
    hashlife_law law;
    hashlife_trough trough;
    hashlife_anatomy anatomy;
    hl_context *context;
    mpz_srcptr generation; /* of the start. It is needed only while texts are added. */
    char *texts[MOST_VERDICT_TEXTS];
    size_t text_count;
} hl_verdict;

void hl_verdict_clear(hl_verdict *verdict);

/* Starts afresh. Without a method, the claim is shown as not proved. */
bool hl_show_claim(hl_context *context, hl_verdict *verdict, const hl_claim *claim,
                   const mpz_t generation);

/* These add to a verdict. The first takes over a text; the second counts from the start. */
const char *hl_keep_text(hl_verdict *verdict, char *text);
const char *hl_show_generation(hl_verdict *verdict, const mpz_t time);
void hl_show_law(hl_verdict *verdict, const hl_law *law, bool is_proved, bool starts_earlier);

#endif
