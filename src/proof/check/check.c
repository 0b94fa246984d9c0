/* The checker's top level: derive a claim from the proof, and compare it with the stated one. */
#include "proof/check/certificate.h"

#include <string.h>

void hl_certificate_init(hl_certificate *proof, hl_context *context, hl_source *source) {
    memset(proof, 0, sizeof *proof);
    proof->space.context = context;
    proof->file = (hl_lines){.context = context, .source = source, .squares = &proof->squares};
    mpz_init(proof->generation);
    hl_claim_init(&proof->stated);
    hl_claim_init(&proof->derived);
}

void hl_certificate_clear(hl_certificate *proof) {
    hl_context *const context = proof->space.context;
    while (proof->tilings.count)
        hl_tiling_clear(context, &proof->tilings.items[--proof->tilings.count]);
    while (proof->cones.count)
        hl_cone_clear(&proof->cones.items[--proof->cones.count]);
    ARRAY_FREE(context, &proof->tilings);
    ARRAY_FREE(context, &proof->cones);
    ARRAY_FREE(context, &proof->parts);
    ARRAY_FREE(context, &proof->squares);
    ARRAY_FREE(context, &proof->file.text);
    mpz_clear(proof->generation);
    hl_claim_clear(&proof->stated);
    hl_claim_clear(&proof->derived);
    hl_rule_file_release(context, proof->rule_file);
    hl_plain_release(&proof->space);
}

/* Version 1 had no word for unbounded growth of an unknown class, and said "other". */
static bool class_follows(hashlife_growth_class stated, const hl_claim *derived) {
    if (stated == HASHLIFE_GROWTH_UNKNOWN || derived->class == HASHLIFE_GROWTH_UNKNOWN)
        return derived->is_unbounded &&
               (stated == HASHLIFE_GROWTH_UNKNOWN || stated == HASHLIFE_GROWTH_OTHER);
    return stated == derived->class;
}

static bool compare(hl_lines *file, uint64_t line, const hl_claim *stated, const hl_claim *own) {
    /* The file gives the exponent to six decimals. */
    const double rounding = 0.51e-6;
    const double error = __builtin_fabs(own->exponent - stated->exponent);
    const hl_law *const law = &stated->law;
    const bool has_coefficient =
        !mpq_sgn(stated->coefficient) || mpq_equal(stated->coefficient, own->coefficient);
    const bool has_law = law->order == own->law.order && law->period == own->law.period &&
                         law->start == own->law.start && law->difference == own->law.difference;
    return hl_require(file, class_follows(stated->class, own), line, "the class does not follow") &&
           hl_require(file, error < rounding, line + 1, "the exponent does not follow") &&
           hl_require(file, has_coefficient, line + 2, "the coefficient does not follow") &&
           hl_require(file, !law->period || has_law, line + 3, "the law does not follow");
}

bool hl_check_proof(hl_certificate *proof) {
    hl_lines *const file = &proof->file;
    hl_teeth teeth = {0};
    if (hl_check_parts(proof) && hl_check_law(proof) && hl_line_is(file, "teeth EARLY LOOP")) {
        teeth.early = hl_small_word(file, 1, 0, MOST_TEETH);
        teeth.in_loop = hl_small_word(file, 2, 1, MOST_TEETH);
        hl_next_line(file);
    }
    for (bool ok = hl_expect_line(file, "end"); ok && hl_source_line(file->source, &file->text);)
        ok = hl_require(file, !file->text.count, file->source->line, "text follows the end");
    if (!compare(file, proof->claim_line, &proof->stated, &proof->derived) ||
        (proof->trough_line && !hl_check_returns(proof, &proof->stated.trough, teeth)))
        return false;
    SWAP(hl_trough, proof->stated.trough, proof->derived.trough);
    return true;
}
