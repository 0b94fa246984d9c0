/* The life cycle of a certificate, and how a check of it fails. */
#include "proof/check/certificate.h"

#include <string.h>

void hl_certificate_init(hl_certificate *proof, hl_context *context) {
    memset(proof, 0, sizeof *proof);
    proof->space.context = context;
    mpz_inits(proof->generation, proof->after, NULL);
    hl_claim_init(&proof->claim);
}

void hl_certificate_clear(hl_certificate *proof) {
    hl_context *const context = proof->space.context;
    for (size_t index = 0; index < proof->parts.count; index++)
        hl_track_clear(&proof->parts.items[index].track);
    for (size_t index = 0; index < proof->tilings.count; index++) {
        ARRAY_FREE(context, &proof->tilings.items[index].tiles);
        ARRAY_FREE(context, &proof->tilings.items[index].blocks);
    }
    ARRAY_FREE(context, &proof->parts);
    ARRAY_FREE(context, &proof->growing_parts);
    ARRAY_FREE(context, &proof->squares);
    ARRAY_FREE(context, &proof->tilings);
    ARRAY_FREE(context, &proof->flat.tiles);
    ARRAY_FREE(context, &proof->flat.label_lines);
    ARRAY_FREE(context, &proof->flat.block_lines);
    hl_labels_free(context, &proof->flat.labels);
    hl_cycle_free(context, &proof->cycle);
    hl_digits_free(context, &proof->digits);
    mpz_clears(proof->generation, proof->after, NULL);
    hl_claim_clear(&proof->claim);
    hl_rule_file_release(context, proof->rule_file);
    hl_plain_release(&proof->space);
}

bool hl_require(hl_certificate *proof, bool condition, uint64_t line, const char *fault) {
    /* After an earlier failure, the condition means nothing. */
    if (hl_failed(proof->space.context))
        return false;
    proof->line = line;
    return condition || hl_fail(proof->space.context, HASHLIFE_ERROR_CERTIFICATE, "%s", fault);
}
