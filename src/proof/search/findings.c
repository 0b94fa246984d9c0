#include "proof/search/findings.h"

#include "engine/store/collect.h"
#include "proof/search/troughs.h"
#include "proof/witness/migration.h"
#include "rules/built_in.h"

#include <inttypes.h>
#include <string.h>

const char *const hl_method_names[] = {"none", "substitution", "separation", "finite-grid", "flat"};

void hl_measure_proof(const hl_certificate *proof, hl_anatomy *sizes) {
    const bool has_parts = proof->derived.method == METHOD_SEPARATION;
    sizes->periodic_parts = proof->parts.count;
    sizes->growing_parts = has_parts ? proof->count - proof->parts.count : 0;
    sizes->tiles = sizes->blocks = 0;
    for (size_t index = 0; index < proof->tilings.count; index++) {
        const hl_tiling *const tiling = &proof->tilings.items[index];
        sizes->tiles += tiling->tiles.count - 1;
        sizes->blocks += tiling->layers.items->results.count;
        mpz_mul_2exp(sizes->side, tiling->span, 1);
        mpz_ui_pow_ui(sizes->factor, tiling->cycle.base, hl_zoom(&tiling->cycle));
    }
}

void hl_findings_init(hl_findings *found, const hl_snapshot *pattern, hl_purpose purpose) {
    *found = (hl_findings){.purpose = purpose, .draft.store = &pattern->engine->store};
    hl_snapshot_init(&found->start);
    hl_snapshot_attach(&found->start, pattern->engine);
    found->start.tree = pattern->tree;
    mpz_set(found->start.generation, pattern->generation);
    hl_claim_init(&found->claim);
    mpz_inits(found->anatomy.side, found->anatomy.factor, NULL);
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
    mpz_clears(found->anatomy.side, found->anatomy.factor, NULL);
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

/* A draft has the name of its method. */
static bool spell_version(const hl_findings *found, uint32_t version, hl_text *text) {
    hl_context *const context = found->start.engine->store.context;
    const hl_rule *const rule = &found->start.engine->rule;
    text->count = 0;
    const size_t stem = strcspn(rule->name, ":");
    hl_spell_line(context, text, "hashlife certificate %u\nrule %.*s%s%s%s", version, (int)stem,
                  rule->name,
                  rule->file && hl_is_misnamed(context, rule->file) ? OWN_RULE_SUFFIX : "",
                  rule->name + stem, rule->file ? "\ndiagram" : "");
    if (rule->file)
        hl_diagram_spell(context, &rule->file->diagram, text);
    hl_spell_line(context, text, "generation %Zd", found->start.generation);
    spell_claim(context, &found->claim, text);
    hl_spell_line(context, text, "squares");
    append(context, text, &found->draft.squares);
    hl_spell_line(context, text, version < CERTIFICATE_VERSION ? "start %u\nmethod %s" : "start %u",
                  found->start_number, hl_method_names[found->method]);
    append(context, text, &found->draft.lines);
    hl_spell_line(context, text, "end");
    return !hl_failed(context);
}

bool hl_spell_certificate(const hl_findings *found, hl_text *text) {
    return spell_version(found, CERTIFICATE_VERSION, text);
}

/* Reads the statement. The text must last while more is read. NULL on failure. */
static hl_certificate *open_certificate(const hl_findings *found, uint32_t version, hl_text *text) {
    hl_context *const context = found->start.engine->store.context;
    hl_certificate *const proof =
        spell_version(found, version, text) ? hl_allocate(context, 1, sizeof *proof) : NULL;
    if (!proof)
        return NULL;
    hl_certificate_init(
        proof, context,
        hl_source_open(context, (hl_input){.bytes = text->items, .size = text->count, .name = ""}));
    if (proof->file.source && hl_read_statement(proof))
        return proof;
    hl_close_certificate(proof);
    return NULL;
}

void hl_close_certificate(hl_certificate *proof) {
    hl_context *const context = proof->space.context;
    if (proof->file.source)
        hl_source_close(proof->file.source);
    hl_certificate_clear(proof);
    hl_free(context, proof);
}

hl_certificate *hl_read_back(const hl_findings *found) {
    hl_text text = {0};
    hl_certificate *proof = open_certificate(found, CERTIFICATE_VERSION, &text);
    if (proof && !(hl_check_parts(proof) && hl_check_law(proof))) {
        hl_close_certificate(proof);
        proof = NULL;
    }
    ARRAY_FREE(found->start.engine->store.context, &text);
    return proof;
}

/* A proof stands without its trough. */
static void add_trough(hl_findings *found, hl_certificate *proof) {
    hl_context *const context = proof->space.context;
    hl_trough *const trough = &proof->derived.trough;
    hl_set_activity(context, "seeking a population that recurs");
    if (hl_find_trough(&found->start, proof->tilings.items, trough) &&
        mpz_sgn(trough->population)) {
        const hl_teeth teeth = hl_count_teeth(context, proof->tilings.items, trough);
        if (hl_check_returns(proof, trough, teeth))
            hl_draft_line(&found->draft, "teeth %u %u", teeth.early, teeth.in_loop);
    }
    if (hl_failed(context))
        mpz_set_ui(trough->population, 0);
    if (context->call.status != HASHLIFE_CANCELLED)
        hl_clear_failure(context);
}

/* Replaces the draft's lines by those that the checker has accepted. A proof stands without its
 * law. */
static bool check_lines(hl_findings *found, hl_certificate *proof) {
    hl_context *const context = proof->space.context;
    const bool is_full = found->purpose == PURPOSE_FULL;
    const bool is_kept = is_full || found->purpose == PURPOSE_WHOLE;
    hl_migration migration;
    hl_migration_open(&migration, proof,
                      (hl_wishes){.wants_best = true,
                                  .wants_leads = is_full,
                                  .wants_law = is_kept,
                                  .wants_bounds = is_kept,
                                  .wants_cone = found->purpose == PURPOSE_PART});
    ARRAY_FREE(context, &found->draft.lines);
    const bool ok = hl_check_parts(proof);
    if (ok && !hl_check_law(proof))
        hl_forgive_memory_failure(context);
    migration.text.count =
        proof->derived.law.period ? migration.end_of_laws : migration.end_of_parts;
    if (ok && is_kept)
        SWAP(hl_text, migration.text, found->draft.lines);
    hl_migration_close(&migration);
    return ok;
}

static bool check_draft(hl_findings *found, hl_drafter drafter, const void *data) {
    hl_context *const context = found->start.engine->store.context;
    hl_text text = {0};
    hl_draft_clear(&found->draft);
    found->start_number = hl_draft_square(&found->draft, found->start.tree);
    drafter(&found->draft, data);
    hl_draft_finish(&found->draft);
    hl_certificate *const proof = open_certificate(found, CERTIFICATE_VERSION - 1, &text);
    const bool ok = proof && check_lines(found, proof);
    if (ok && found->purpose == PURPOSE_PART && proof->tilings.count) {
        hl_tiling *const tiling = proof->tilings.items;
        mpz_neg(tiling->place[0], tiling->place[0]);
        mpz_neg(tiling->place[1], tiling->place[1]);
        hl_cone_move(&found->cone, proof->cones.items, tiling->place[0], tiling->place[1]);
    }
    if (ok && found->purpose == PURPOSE_FULL && proof->derived.is_unbounded &&
        !proof->derived.tends_to_infinity && found->method != METHOD_SEPARATION &&
        !hl_failed(context))
        add_trough(found, proof);
    if (ok) {
        hl_measure_proof(proof, &found->anatomy);
        SWAP(hl_claim, found->claim, proof->derived);
    }
    if (proof)
        hl_close_certificate(proof);
    ARRAY_FREE(context, &text);
    return ok;
}

bool hl_submit(hl_findings *found, hl_method method, hl_drafter drafter, const void *data) {
    hl_store *const store = &found->start.engine->store;
    hl_set_activity(store->context, "checking a proof");
    if (hl_store_bytes_in_use(store) > hl_memory_left(store->context))
        hl_collect_everything(store);
    found->method = method;
    if (!WITH_RECOVERY(store, check_draft(found, drafter, data))) {
        found->method = METHOD_NONE;
        hl_draft_clear(&found->draft);
    }
    if (store->context->call.status == HASHLIFE_ERROR_CERTIFICATE)
        hl_clear_failure(store->context);
    return !hl_failed(store->context);
}
