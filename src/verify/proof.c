/* The life cycle of a certificate, and how a check of it fails. */
#include "verify/certificate.h"

const char *const hl_class_names[] = {"unknown",   "bounded", "logarithmic", "linear",
                                      "quadratic", "power",   "other"};
const char *const hl_method_names[] = {"none", "substitution", "separation", "finite-grid"};

void hl_certificate_init(hl_certificate *proof, hl_context *context) {
    memset(proof, 0, sizeof *proof);
    proof->space.context = context;
    mpz_inits(proof->generation, proof->after, NULL);
    mpq_init(proof->claim.coefficient);
}

void hl_certificate_clear(hl_certificate *proof) {
    hl_context *const context = proof->space.context;
    for (size_t index = 0; index < proof->parts.count; index++)
        hl_track_clear(&proof->parts.items[index].track);
    ARRAY_FREE(context, &proof->parts);
    ARRAY_FREE(context, &proof->squares);
    ARRAY_FREE(context, &proof->tiles);
    ARRAY_FREE(context, &proof->blocks);
    mpz_clears(proof->generation, proof->after, NULL);
    mpq_clear(proof->claim.coefficient);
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
