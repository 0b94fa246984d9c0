/* What the search for a proof of growth has found. A proof counts once the checker accepts it. */
#ifndef HASHLIFE_PROOF_SEARCH_FINDINGS_H
#define HASHLIFE_PROOF_SEARCH_FINDINGS_H

#include "proof/check/certificate.h"
#include "proof/search/guess.h"
#include "proof/search/separate.h"
#include "proof/search/substitution.h"

/* What the proof is wanted for. */
typedef enum hl_purpose {
    PURPOSE_FULL,
    PURPOSE_CLASS, /* alone. Periodic parts are then taken without the checker. */
    PURPOSE_PART,  /* of a separation: a substitution, with its cone */
    PURPOSE_WHOLE  /* a proof without parts, for Coq */
} hl_purpose;

/* As drafts and reports spell them, by value. */
extern const char *const hl_method_names[METHOD_FLAT + 1];

/* The size of a proof. The last two are for a tiling alone. */
typedef struct hl_anatomy {
    size_t tiles, blocks, periodic_parts, growing_parts;
    mpz_t side, factor;
} hl_anatomy;

/* For one whose numbers have been initialized. */
void hl_measure_proof(const hl_certificate *proof, hl_anatomy *sizes);

/* Not to be moved. */
typedef struct hl_findings {
    hl_purpose purpose;
    /* Under a rule that strobes, the pattern at its first even generation. */
    hl_snapshot start;
    bool law_starts_earlier; /* at the odd generation before that */
    hl_claim claim;          /* without a method, its class and exponent are measured */
    hl_method method;
    hl_anatomy anatomy;
    hl_guess guess; /* of a law, where none is proved */
    hashlife_status limit;
    /* Populations were measured from 2^first to 2^last generations after the start. */
    uint32_t first_measured, last_measured;
    double exponent_error;
    bool was_alive; /* at the last */
    hl_substitution substitution;
    hl_separation separation;
    hl_cone cone;
    /* The rest of the certificate. */
    hl_draft draft;
    uint32_t start_number;
} hl_findings;

void hl_findings_init(hl_findings *found, const hl_snapshot *pattern, hl_purpose purpose);
void hl_findings_clear(hl_findings *found);

/* Adds the lines of a method, as version 3 has them. It must not collect. */
typedef void (*hl_drafter)(hl_draft *draft, const void *data);

/* Has the checker read the certificate, and derive the claim. Sets the method if it accepts, and
 * there is something to claim. May collect. */
bool hl_submit(hl_findings *found, hl_method method, hl_drafter drafter, const void *data);

/* The whole text of the certificate. */
bool hl_spell_certificate(const hl_findings *found, hl_text *text);

/* Has the checker go through it, but for its returns. Gives it to be closed, or NULL on failure. */
hl_certificate *hl_read_back(const hl_findings *found);
void hl_close_certificate(hl_certificate *proof);

#endif
