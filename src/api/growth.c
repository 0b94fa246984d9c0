/* Finding, saving and verifying proofs of growth. */
#include "growth/growth.h"
#include "api/handles.h"
#include "store/collect.h"
#include "verify/certificate.h"

#include <utlist.h>

enum {
    TEXT_COEFFICIENT,
    TEXT_PERIOD,
    TEXT_FROM,
    TEXT_DIFFERENCE,
    TEXT_GENERATIONS,
    TEXT_OFFSET,
    TEXTS
};

struct hl_growth_handle {
    hashlife_growth shown; /* first, since callers hold its address */
    hashlife_law law;
    char *texts[TEXTS];
    hashlife_universe *universe;
    bool has_findings;
    hl_findings findings;
    hl_growth_handle *prev, *next;
};

static hl_growth_handle *handle_of(hashlife_growth *growth) {
    return (hl_growth_handle *)growth;
}

static hl_growth_handle *new_handle(hashlife_universe *universe) {
    hl_growth_handle *const handle = hl_allocate(&universe->engines.context, 1, sizeof *handle);
    if (handle) {
        handle->universe = universe;
        DL_PREPEND(universe->growths, handle);
    }
    return handle;
}

void hashlife_growth_free(hashlife_growth *growth) {
    if (!growth)
        return;
    hl_growth_handle *const handle = handle_of(growth);
    hl_context *const context = &handle->universe->engines.context;
    DL_DELETE(handle->universe->growths, handle);
    for (size_t index = 0; index < TEXTS; index++)
        hl_free(context, handle->texts[index]);
    if (handle->has_findings)
        hl_findings_clear(&handle->findings);
    hl_free(context, handle);
}

void hl_free_growths(hashlife_universe *universe) {
    while (universe->growths)
        hashlife_growth_free(&universe->growths->shown);
}

/* What a proof or a measurement covers. */
typedef struct scope {
    mpz_srcptr generation;
    hl_method method;
    uint32_t digit;
    uint32_t first_measured, last_measured;
} scope;

static bool holds_always(const hl_claim *claim) {
    return claim->class == HASHLIFE_GROWTH_BOUNDED || (claim->law.period && claim->law.difference);
}

static char *describe_generations(hl_context *context, const hl_claim *claim, scope covered) {
    char *const offset =
        hl_format(context, mpz_sgn(covered.generation) ? "%Zd + " : "", covered.generation);
    char *text = NULL;
    if (!offset)
        return NULL;
    if (!covered.method && covered.last_measured)
        text = hl_format(context, "generations %s2^%u to %s2^%u", offset, covered.first_measured,
                         offset, covered.last_measured);
    else if (!covered.method)
        text = hl_format(context, "too few generations");
    else if (holds_always(claim))
        text = hl_format(context, "all generations");
    else
        text = hl_format(context, "the generations %s2^n%s", offset, covered.digit ? " - 1" : "");
    hl_free(context, offset);
    return text;
}

static bool show(hl_growth_handle *handle, const hl_claim *claim, const hl_law *law,
                 scope covered) {
    hl_context *const context = &handle->universe->engines.context;
    char **const texts = handle->texts;
    mpz_t numbers[3];
    mpz_inits(numbers[0], numbers[1], numbers[2], NULL);
    hl_number_set(numbers[0], (int64_t)law->period);
    hl_number_set(numbers[1], (int64_t)law->start);
    hl_number_set(numbers[2], law->difference);
    mpz_add(numbers[1], numbers[1], covered.generation);
    for (size_t index = 0; index < TEXTS; index++)
        hl_free(context, texts[index]);
    for (size_t index = 0; index < 3; index++)
        texts[TEXT_PERIOD + index] = hl_number_text(context, numbers[index]);
    mpz_sub_ui(numbers[0], covered.generation, covered.digit);
    texts[TEXT_OFFSET] = hl_number_text(context, numbers[0]);
    mpz_clears(numbers[0], numbers[1], numbers[2], NULL);
    texts[TEXT_COEFFICIENT] = hl_format(context, "%Qd", claim->coefficient);
    texts[TEXT_GENERATIONS] = describe_generations(context, claim, covered);
    handle->law = (hashlife_law){law->order, texts[TEXT_PERIOD], texts[TEXT_FROM],
                                 texts[TEXT_DIFFERENCE], law == &claim->law};
    handle->shown = (hashlife_growth){
        .growth_class = claim->class,
        .class_name = hl_class_names[claim->class],
        .proved = covered.method != METHOD_NONE,
        .exponent = claim->exponent,
        .coefficient = mpq_sgn(claim->coefficient) ? texts[TEXT_COEFFICIENT] : NULL,
        .law = law->period ? &handle->law : NULL,
        .generations = texts[TEXT_GENERATIONS],
        .method = covered.method ? hl_method_names[covered.method] : NULL,
        .offset = covered.method && !holds_always(claim) ? texts[TEXT_OFFSET] : NULL,
        .first_measured = covered.method ? 0 : covered.first_measured,
        .last_measured = covered.method ? 0 : covered.last_measured};
    return !hl_failed(context);
}

static hashlife_status deliver(hl_context *context, hl_growth_handle *handle,
                               hashlife_growth **growth) {
    *growth = handle && !hl_failed(context) ? &handle->shown : NULL;
    if (handle && !*growth)
        hashlife_growth_free(&handle->shown);
    return context->call.status;
}

hashlife_status hashlife_find_growth(hashlife_pattern *pattern, hashlife_growth **growth) {
    hl_context *const context = hl_enter_pattern(pattern);
    hl_store *const store = &pattern->snapshot.engine->store;
    hl_growth_handle *handle = NULL;
    if (WITH_RECOVERY(store, (handle = new_handle(pattern->universe)) != NULL)) {
        hl_findings *const found = &handle->findings;
        handle->has_findings = true;
        hl_findings_init(found, &pattern->snapshot);
        /* Work steers the search, and repeats only on one thread; so must the certificate. */
        const uint32_t threads = context->budget.threads;
        context->budget.threads = 1;
        hl_find_growth(found, true);
        context->budget.threads = threads;
        const scope covered = {found->start.generation, found->method, found->digit,
                               found->first_measured, found->last_measured};
        (void)WITH_RECOVERY(store,
                            show(handle, &found->claim,
                                 found->claim.law.period ? &found->claim.law : &found->checked_law,
                                 covered));
        handle->shown.limit = found->limit;
    }
    return deliver(context, handle, growth);
}

static bool write_certificate(const void *found, hl_sink *sink) {
    return hl_write_certificate(found, sink);
}

hashlife_status hashlife_save_certificate(hashlife_growth *growth, const char *path) {
    const hl_growth_handle *const handle = handle_of(growth);
    const hl_findings *const found = &handle->findings;
    hl_context *const context = hl_enter(handle->universe);
    if (!handle->has_findings || !growth->proved)
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT,
                          "only a proof that was found here can be saved");
    else if (found->start.tree.level > DEEPEST_LEVEL)
        hl_record_failure(context, HASHLIFE_ERROR_RANGE,
                          "the pattern is too large for a certificate");
    else
        (void)WITH_RECOVERY(&found->start.engine->store,
                            hl_save_text(context, path, write_certificate, found));
    return context->call.status;
}

/* The lines of squares are those of a Macrocell file with many states, whose root comes last. */
static bool spell_start(hl_context *context, const hl_certificate *proof, hl_text *text) {
    char *const head =
        hl_format(context, "[M2]\n#R %s\n#G %Zd\n", proof->space.rule.name, proof->generation);
    bool ok = head && hl_text_append(context, text, head, strlen(head));
    hl_free(context, head);
    for (uint32_t number = 1; ok && number <= proof->start; number++) {
        square *const whole = proof->squares.items[number];
        uint32_t parts[4];
        whole->index = number;
        for (size_t part = 0; part < 4; part++)
            parts[part] = !whole->part[part]  ? 0
                          : whole->level == 1 ? whole->part[part]->state
                                              : whole->part[part]->index;
        char line[64];
        const int length = snprintf(line, sizeof line, "%u %u %u %u %u\n", whole->level, parts[0],
                                    parts[1], parts[2], parts[3]);
        ok = hl_text_append(context, text, line, (size_t)length);
    }
    return ok;
}

/* So that the pattern can be saved with its rule, unless the name tells it. */
static bool spell_rule(hl_context *context, hl_rule_file *file) {
    hl_context scratch = {0};
    hl_rule named;
    if (hl_rule_parse(&scratch, file->name, &named))
        return true;
    char head[sizeof file->name + 32];
    const int length = snprintf(head, sizeof head, "@RULE %s\n@DIAGRAM\n", file->name);
    return hl_text_append(context, &file->text, head, (size_t)length) &&
           hl_diagram_spell(context, &file->diagram, &file->text);
}

hashlife_status hashlife_verify(hashlife_universe *universe, FILE *stream, const char *name,
                                hashlife_growth **growth, hashlife_pattern **start) {
    hl_context *const context = hl_enter(universe);
    hl_engines_favour(&universe->engines, NULL);
    hl_growth_handle *const handle = new_handle(universe);
    hl_certificate *const proof = handle ? hl_allocate(context, 1, sizeof *proof) : NULL;
    hl_source *const source =
        proof ? hl_source_open(context, (hl_input){.stream = stream, .name = name}) : NULL;
    hl_text text = {0};
    hl_rule_file *file = NULL;
    if (source) {
        hl_certificate_init(proof, context);
        if (hl_certificate_read(proof, source) && hl_certificate_check(proof) &&
            (!start || spell_start(context, proof, &text)))
            show(handle, &proof->claim, &proof->claim.law,
                 (scope){proof->generation, proof->method, proof->digit, 0, 0});
        else if (context->call.status == HASHLIFE_ERROR_CERTIFICATE)
            hl_prefix_failure(context, "%s:%ju", name, (uintmax_t)MAXIMUM(proof->line, 1));
        else if (context->call.status == HASHLIFE_ERROR_INPUT)
            hl_prefix_failure(context, "%s:%ju", name, (uintmax_t)source->line);
        else
            hl_prefix_failure(context, "%s", name);
        file = hl_rule_file_retain(proof->rule_file);
        hl_certificate_clear(proof);
        hl_source_close(source);
    }
    hl_free(context, proof);
    if (start)
        *start = NULL;
    if (start && !hl_failed(context) && (!file || spell_rule(context, file)))
        hl_read_input(universe, (hl_input){.bytes = text.items, .size = text.count, .name = name},
                      (hl_reading){.known = file, .is_literal = true}, start);
    hl_rule_file_release(context, file);
    ARRAY_FREE(context, &text);
    return deliver(context, handle, growth);
}
