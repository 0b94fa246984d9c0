#include "proof/search/findings.h"

#include "engine/store/collect.h"
#include "proof/search/troughs.h"
#include "rules/built_in.h"

#include <inttypes.h>
#include <string.h>

void hl_findings_init(hl_findings *found, const hl_snapshot *pattern, hl_purpose purpose) {
    *found = (hl_findings){.purpose = purpose, .draft.store = &pattern->engine->store};
    hl_snapshot_init(&found->start);
    hl_snapshot_attach(&found->start, pattern->engine);
    found->start.tree = pattern->tree;
    mpz_set(found->start.generation, pattern->generation);
    hl_claim_init(&found->claim);
    hl_substitution_init(&found->substitution, pattern->engine);
    hl_separation_init(&found->separation, pattern->engine);
    hl_cone_init(&found->cone);
}

void hl_findings_clear(hl_findings *found) {
    hl_context *const context = found->start.engine->store.context;
    ARRAY_FREE(context, &found->guess.populations);
    hl_draft_clear(&found->draft);
    hl_cone_clear(&found->cone);
    hl_separation_clear(&found->separation);
    hl_substitution_clear(&found->substitution);
    hl_claim_clear(&found->claim);
    hl_snapshot_clear(context, &found->start);
}

static void spell_claim(hl_context *context, const hl_claim *claim, hl_text *text) {
    const uint32_t millionths = (uint32_t)((uint64_t)(MAXIMUM(claim->exponent, 0) * 2e6 + 1) / 2);
    const hl_trough *const trough = &claim->trough;
    hl_spell_line(context, text, "class %s\nexponent %u.%06u", hl_class_names[claim->class],
                  millionths / 1000000, millionths % 1000000);
    hl_spell_line(context, text,
                  mpq_sgn(claim->coefficient) ? "coefficient %Qd" : "coefficient none",
                  claim->coefficient);
    hl_spell_line(context, text,
                  claim->law.period ? "law order %u period %" PRIu64 " after %" PRIu64
                                      " difference %" PRId64
                                    : "law none",
                  claim->law.order, claim->law.period, claim->law.start, claim->law.difference);
    if (mpz_sgn(trough->population))
        hl_spell_line(context, text, "returns %Zd at %Zd times %Zd plus %Zd unit %Zd",
                      trough->population, trough->first, trough->factor, trough->plus,
                      trough->unit);
}

static bool append(hl_context *context, hl_text *text, const hl_text *more) {
    return hl_text_append(context, text, hl_text_string(more), more->count);
}

bool hl_spell_certificate(const hl_findings *found, hl_text *text) {
    hl_context *const context = found->start.engine->store.context;
    const hl_rule *const rule = &found->start.engine->rule;
    const hl_sequence *const along = &found->claim.along;
    text->count = 0;
    const size_t stem = strcspn(rule->name, ":");
    hl_spell_line(context, text, "hashlife certificate %u\nrule %.*s%s%s%s", CERTIFICATE_VERSION,
                  (int)stem, rule->name,
                  rule->file && hl_is_misnamed(context, rule->file) ? OWN_RULE_SUFFIX : "",
                  rule->name + stem, rule->file ? "\ndiagram" : "");
    if (rule->file)
        hl_diagram_spell(context, &rule->file->diagram, text);
    hl_spell_line(context, text, "generation %Zd", found->start.generation);
    spell_claim(context, &found->claim, text);
    if (found->needs_leads)
        hl_spell_line(context, text, "leads %d", MOST_LEADS);
    hl_spell_line(context, text, "squares");
    append(context, text, &found->draft.squares);
    hl_spell_line(context, text, "start %u\nmethod %s", found->start_number,
                  hl_method_names[found->method]);
    if (found->method == METHOD_SUBSTITUTION)
        hl_spell_line(context, text, "digit %u", (unsigned)found->powers);
    if (found->method == METHOD_FLAT)
        hl_spell_line(context, text, "digits %u %u", MAXIMUM(along->lead, 1), along->digit);
    append(context, text, &found->draft.lines);
    hl_spell_line(context, text, "end");
    return !hl_failed(context);
}

bool hl_read_back(const hl_findings *found, hl_certificate *proof) {
    hl_context *const context = proof->space.context;
    hl_text text = {0};
    hl_source *const source =
        hl_spell_certificate(found, &text)
            ? hl_source_open(context,
                             (hl_input){.bytes = text.items, .size = text.count, .name = ""})
            : NULL;
    const bool ok = source && hl_certificate_read(proof, source);
    if (source)
        hl_source_close(source);
    ARRAY_FREE(context, &text);
    return ok;
}

/* A proof stands without its trough. */
static void add_trough(const hl_findings *found, hl_certificate *proof, hl_claim *claim) {
    hl_context *const context = proof->space.context;
    hl_set_activity(context, "seeking a population that recurs");
    if (!hl_find_trough(&found->start, proof, claim) ||
        (mpz_sgn(claim->trough.population) && !hl_check_trough(proof, claim))) {
        mpz_set_ui(claim->trough.population, 0);
        if (context->call.status != HASHLIFE_CANCELLED)
            hl_clear_failure(context);
    }
}

static bool check_draft(hl_findings *found, hl_drafter drafter, const void *data, hl_claim *claim) {
    hl_context *const context = found->start.engine->store.context;
    const bool is_full = found->purpose == PURPOSE_FULL;
    const hl_wishes wishes = {true, is_full, is_full,
                              found->purpose == PURPOSE_PART ? &found->cone : NULL};
    hl_draft_clear(&found->draft);
    found->start_number = hl_draft_square(&found->draft, found->start.tree);
    drafter(&found->draft, data);
    hl_draft_finish(&found->draft);
    hl_certificate *const proof =
        hl_failed(context) ? NULL : hl_allocate(context, 1, sizeof *proof);
    if (!proof)
        return false;
    hl_certificate_init(proof, context);
    hl_claim_clear(claim);
    hl_claim_init(claim);
    found->needs_leads = is_full;
    bool ok = hl_read_back(found, proof) && hl_certificate_derive(proof, wishes, claim);
    if (!ok && proof->lacks_only_law && !wishes.cone) {
        ok = true;
        hl_forgive_memory_failure(context);
    }
    if (ok && is_full && claim->is_unbounded && !claim->tends_to_infinity && proof->digits.base)
        add_trough(found, proof, claim);
    found->needs_leads = proof->has_used_leads;
    found->powers = found->method == METHOD_SUBSTITUTION ? proof->powers : AT_POWERS;
    hl_certificate_clear(proof);
    hl_free(context, proof);
    return ok;
}

bool hl_submit(hl_findings *found, hl_method method, hl_drafter drafter, const void *data) {
    hl_store *const store = &found->start.engine->store;
    hl_claim claim;
    hl_claim_init(&claim);
    hl_set_activity(store->context, "checking a proof");
    if (hl_store_bytes_in_use(store) > hl_memory_left(store->context))
        hl_collect_everything(store);
    found->method = method;
    if (WITH_RECOVERY(store, check_draft(found, drafter, data, &claim)) &&
        (claim.is_unbounded || claim.class)) {
        hl_claim_swap(&found->claim, &claim);
    } else {
        found->method = METHOD_NONE;
        hl_draft_clear(&found->draft);
    }
    hl_claim_clear(&claim);
    if (store->context->call.status == HASHLIFE_ERROR_CERTIFICATE)
        hl_clear_failure(store->context);
    return !hl_failed(store->context);
}
