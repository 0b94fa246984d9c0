/* Reading a certificate: lines of words, in a fixed order. */
#include "proof/check/lines.h"
#include "rules/built_in.h"

#include <stdlib.h>
#include <string.h>

/* The index of the line's second word among the names, from `first` on. */
static size_t choice(hl_lines *file, const char *const *names, size_t first, size_t count) {
    size_t index = first;
    while (index < count && strcmp(names[index], file->words[1]) != 0)
        index++;
    return hl_expect(file, index < count, "that name is not known") ? index : 0;
}

static bool read_exponent(hl_lines *file, double *exponent) {
    const char *const text = file->words[1];
    if (!hl_expect(file,
                   strlen(text) == 8 && hl_is_digit(*text) && text[1] == '.' &&
                       hl_is_digits(text + 2, 6),
                   "expected six decimals"))
        return false;
    *exponent = (*text - '0') + (double)strtoul(text + 2, NULL, 10) / 1e6;
    return true;
}

static bool read_claim(hl_lines *file, hl_claim *claim) {
    if (!hl_take_line(file, "class NAME"))
        return false;
    file->proof->claim_line = file->source->line;
    claim->class = (hashlife_growth_class)choice(file, hl_class_names, file->version < 3,
                                                 LENGTH_OF(hl_class_names));
    if (!hl_take_line(file, "exponent NUMBER") || !read_exponent(file, &claim->exponent) ||
        !hl_take_line(file, "coefficient FRACTION"))
        return false;
    if (!hl_line_matches(file, "coefficient none")) {
        if (!hl_expect(file,
                       strlen(file->words[1]) < MAXIMUM_DIGITS &&
                           mpq_set_str(claim->coefficient, file->words[1], 10) == 0 &&
                           mpq_sgn(claim->coefficient) > 0 &&
                           mpz_sgn(mpq_denref(claim->coefficient)) > 0,
                       "expected a positive fraction"))
            return false;
        mpq_canonicalize(claim->coefficient);
    }
    if (!hl_next_line(file) || hl_line_matches(file, "law none") ||
        !hl_expect_line(file, "law order K period P after T difference C"))
        return !hl_failed(file->context);
    claim->law = (hl_law){.order = (uint32_t)hl_number_word(file, 2, 0, 2),
                          .period = hl_number_word(file, 4, 1, INT64_MAX),
                          .start = hl_number_word(file, 6, 0, INT64_MAX),
                          .difference = (int64_t)hl_number_word(file, 8, 0, INT64_MAX)};
    return !hl_failed(file->context);
}

/* Takes the line after it too. */
static bool read_trough(hl_lines *file, hl_trough *trough) {
    if (!hl_next_line(file) || !hl_line_matches(file, "returns N at T times F plus A unit U"))
        return !hl_failed(file->context);
    mpz_ptr numbers[] = {trough->population, trough->first, trough->factor, trough->plus,
                         trough->unit};
    file->proof->trough_line = file->source->line;
    bool ok = hl_expect_latest(file);
    for (size_t index = 0; ok && index < LENGTH_OF(numbers); index++)
        ok = hl_big_word(file, 1 + 2 * index, numbers[index] == trough->plus, LONGEST_NUMBER,
                         numbers[index]);
    return ok && hl_next_line(file);
}

static bool read_leads(hl_lines *file) {
    if (!hl_line_matches(file, "leads N"))
        return true;
    file->proof->leads = (uint32_t)hl_number_word(file, 1, 1, MOST_LEADS);
    return hl_expect_latest(file) && hl_next_line(file);
}

static bool read_squares(hl_lines *file) {
    hl_certificate *const proof = file->proof;
    world *const space = &proof->space;
    bool ok = hl_expect_line(file, "squares") && ARRAY_PUSH(file->context, &proof->squares, NULL);
    while (ok && hl_next_line(file) && hl_line_matches(file, "LEVEL NW NE SW SE")) {
        const uint64_t level = hl_number_word(file, 0, 1, DEEPEST_LEVEL);
        square *parts[4];
        for (size_t part = 0; part < 4; part++) {
            parts[part] =
                level == 1 ? hl_plain_cell(space, (uint32_t)hl_number_word(file, 1 + part, 0,
                                                                           space->rule.states - 1))
                           : hl_square_word(file, 1 + part);
            hl_expect(file, !parts[part] || parts[part]->level + 1U == level,
                      "a part is of the wrong level");
        }
        square *const whole = hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]);
        ok = hl_expect(file, whole && proof->squares.count < UINT32_MAX, "the square is empty") &&
             ARRAY_PUSH(file->context, &proof->squares, whole);
    }
    if (!hl_expect_line(file, "start SQUARE"))
        return false;
    proof->start = (uint32_t)hl_number_word(file, 1, 0, proof->squares.count - 1);
    return !hl_failed(file->context);
}

/* A name that hashlife knows promises that rule, and then stands for it. */
static bool check_name(hl_lines *file, hl_rule_file **own) {
    hl_context scratch = {0};
    hl_rule named;
    const char *const name = (*own)->name;
    const bool is_name =
        hl_is_rule_file_name(name, strlen(name)) || hl_rule_parse(&scratch, name, &named);
    if (!hl_require(file->proof, is_name && !hl_is_misnamed(file->context, *own), file->rule_line,
                    "the rule is not the one that its name stands for"))
        return false;
    hl_rule_file *const twin = hl_built_in_twin(file->context, *own);
    if (twin) {
        hl_rule_file_release(file->context, *own);
        *own = twin;
    }
    return !hl_failed(file->context);
}

/* The rule's name gives its grid. */
static bool read_diagram(hl_lines *file, const char *name) {
    hl_context *const context = file->context;
    const size_t length = strcspn(name, ":");
    hl_rule_file *const own = file->proof->rule_file = hl_rule_file_new(context);
    if (!own || !hl_expect(file, length <= LONGEST_FILE_NAME, "the rule's name is too long"))
        return false;
    memcpy(own->name, name, length);
    for (bool is_whole = false; !is_whole;) {
        if (!hl_expect(file, hl_source_line(file->source, &file->text), "the file ends early"))
            return false;
        const char *const line = hl_text_string(&file->text);
        if (!strchr("#", line[strspn(line, " \t")]) &&
            !hl_diagram_read_line(context, &own->diagram, line, &is_whole))
            return false;
    }
    return hl_rule_file_check(context, own) && check_name(file, &file->proof->rule_file) &&
           hl_rule_of_file(context, file->proof->rule_file, name, &file->proof->space.rule);
}

static bool read_head(hl_lines *file) {
    hl_certificate *const proof = file->proof;
    hl_call *const call = &file->context->call;
    if (!hl_take_line(file, "hashlife certificate VERSION"))
        return false;
    file->version = hl_number_word(file, 2, 1, INT64_MAX);
    if (!hl_expect(file, file->version <= CERTIFICATE_VERSION,
                   "this certificate needs a later version of hashlife") ||
        !hl_take_line(file, "rule RULE"))
        return false;
    char name[LOOKAHEAD];
    snprintf(name, sizeof name, "%s", file->words[1]);
    file->rule_line = file->source->line;
    if (!hl_next_line(file))
        return false;
    const bool has_diagram =
        file->version == 2 || (file->version > 2 && hl_line_matches(file, "diagram"));
    proof->line = file->rule_line;
    if (has_diagram
            ? !hl_expect_line(file, "diagram") || !read_diagram(file, name) || !hl_next_line(file)
            : !hl_rule_parse(file->context, name, &proof->space.rule)) {
        if (call->status == HASHLIFE_ERROR_ARGUMENT || call->status == HASHLIFE_ERROR_INPUT)
            call->status = HASHLIFE_ERROR_CERTIFICATE;
        return false;
    }
    return hl_expect_line(file, "generation G") &&
           hl_big_word(file, 1, false, MAXIMUM_DIGITS, proof->generation);
}

static bool read_method(hl_lines *file) {
    hl_certificate *const proof = file->proof;
    if (!hl_take_line(file, "method NAME"))
        return false;
    proof->method_line = file->source->line;
    proof->method = (hl_method)choice(file, hl_method_names, 1, LENGTH_OF(hl_method_names));
    return hl_read_method(file);
}

bool hl_certificate_read(hl_certificate *proof, hl_source *source) {
    hl_lines file = {.proof = proof, .context = source->context, .source = source};
    bool ok = read_head(&file) && read_claim(&file, &proof->claim) &&
              read_trough(&file, &proof->claim.trough) && read_leads(&file) &&
              read_squares(&file) && read_method(&file) && hl_expect_line(&file, "end");
    while (ok && hl_source_line(source, &file.text))
        ok = hl_expect(&file, file.text.count == 0, "text follows the end");
    ARRAY_FREE(file.context, &file.text);
    return ok && !hl_failed(file.context);
}
