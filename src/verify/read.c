/* Reading a certificate: lines of words, in a fixed order. */
#include "verify/certificate.h"

enum { MOST_WORDS = 10, LONGEST_NUMBER = 290 };

typedef struct reader {
    hl_certificate *proof;
    hl_context *context;
    hl_source *source;
    hl_text text;
    const char *words[MOST_WORDS];
    size_t count;
} reader;

static bool expect(reader *file, bool condition, const char *fault) {
    return hl_require(file->proof, condition, file->source->line, fault);
}

/* Splits the next line that is neither blank nor a comment. */
static bool next_line(reader *file) {
    for (file->count = 0; file->count == 0 || *file->words[0] == '#';) {
        if (!expect(file, hl_source_line(file->source, &file->text), "the file ends early") ||
            !hl_add_work(file->context, 1))
            return false;
        char *rest = NULL;
        file->count = 0;
        for (const char *word = file->text.count ? strtok_r(file->text.items, " \t", &rest) : NULL;
             word && file->count < MOST_WORDS; word = strtok_r(NULL, " \t", &rest))
            file->words[file->count++] = word;
    }
    return true;
}

/* Whether the line has the words of the form, where one in capitals stands for any. */
static bool matches(const reader *file, const char *form) {
    size_t index = 0;
    for (; *form; index++) {
        const size_t length = strcspn(form, " ");
        if (index == file->count ||
            ((*form < 'A' || *form > 'Z') && (strlen(file->words[index]) != length ||
                                              strncmp(file->words[index], form, length) != 0)))
            return false;
        form += length + (form[length] == ' ');
    }
    return index == file->count;
}

static bool is_line(reader *file, const char *form) {
    char fault[128];
    const bool ok = matches(file, form);
    if (!ok)
        snprintf(fault, sizeof fault, "expected '%s'", form);
    return expect(file, ok, fault);
}

static bool take(reader *file, const char *form) {
    return next_line(file) && is_line(file, form);
}

static bool is_digits(const char *word, size_t longest) {
    const size_t length = strlen(word);
    return length && length <= longest && strspn(word, "0123456789") == length;
}

static bool big_number(reader *file, size_t word, bool has_sign, size_t longest, mpz_t number) {
    const char *const text = file->words[word];
    return expect(file, is_digits(text + (has_sign && *text == '-'), longest),
                  "a number is malformed or too long") &&
           mpz_set_str(number, text, 10) == 0;
}

/* Gives 0 on failure. */
static uint64_t number(reader *file, size_t word, uint64_t least, uint64_t most) {
    const uint64_t value = strtoull(file->words[word], NULL, 10);
    return expect(file, is_digits(file->words[word], 19) && value >= least && value <= most,
                  "a number is malformed or out of range")
               ? value
               : 0;
}

static square *named_square(reader *file, size_t word) {
    return file->proof->squares.items[number(file, word, 0, file->proof->squares.count - 1)];
}

/* The index of the line's second word among the names, of which the first is not allowed. */
static size_t choice(reader *file, const char *const *names, size_t count) {
    size_t index = count - 1;
    while (index > 0 && strcmp(names[index], file->words[1]) != 0)
        index--;
    expect(file, index > 0, "that name is not known");
    return index;
}

static bool read_exponent(reader *file, double *exponent) {
    const char *const text = file->words[1];
    if (!expect(file,
                strlen(text) == 8 && hl_is_digit(*text) && text[1] == '.' && is_digits(text + 2, 6),
                "expected six decimals"))
        return false;
    *exponent = (*text - '0') + (double)strtoul(text + 2, NULL, 10) / 1e6;
    return true;
}

static bool read_claim(reader *file, hl_claim *claim) {
    if (!take(file, "class NAME"))
        return false;
    file->proof->claim_line = file->source->line;
    claim->class = (hashlife_growth_class)choice(file, hl_class_names, LENGTH_OF(hl_class_names));
    if (!take(file, "exponent NUMBER") || !read_exponent(file, &claim->exponent) ||
        !take(file, "coefficient FRACTION"))
        return false;
    if (!matches(file, "coefficient none")) {
        if (!expect(file,
                    strlen(file->words[1]) < MAXIMUM_DIGITS &&
                        mpq_set_str(claim->coefficient, file->words[1], 10) == 0 &&
                        mpq_sgn(claim->coefficient) > 0 &&
                        mpz_sgn(mpq_denref(claim->coefficient)) > 0,
                    "expected a positive fraction"))
            return false;
        mpq_canonicalize(claim->coefficient);
    }
    if (!next_line(file) || matches(file, "law none") ||
        !is_line(file, "law order K period P after T difference C"))
        return !hl_failed(file->context);
    claim->law = (hl_law){(uint32_t)number(file, 2, 0, 2), number(file, 4, 1, INT64_MAX),
                          number(file, 6, 0, INT64_MAX), (int64_t)number(file, 8, 0, INT64_MAX)};
    return !hl_failed(file->context);
}

static bool read_squares(reader *file) {
    hl_certificate *const proof = file->proof;
    world *const space = &proof->space;
    bool ok = take(file, "squares") && ARRAY_PUSH(file->context, &proof->squares, NULL);
    while (ok && next_line(file) && matches(file, "LEVEL NW NE SW SE")) {
        const uint64_t level = number(file, 0, 1, DEEPEST_LEVEL);
        square *parts[4];
        for (size_t part = 0; part < 4; part++) {
            parts[part] = level == 1
                              ? hl_plain_cell(space, (uint32_t)number(file, 1 + part, 0,
                                                                      space->rule.states - 1))
                              : named_square(file, 1 + part);
            expect(file, !parts[part] || parts[part]->level + 1U == level,
                   "a part is of the wrong level");
        }
        square *const whole = hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]);
        ok = expect(file, whole && proof->squares.count < UINT32_MAX, "the square is empty") &&
             ARRAY_PUSH(file->context, &proof->squares, whole);
    }
    if (!is_line(file, "start SQUARE"))
        return false;
    proof->start = (uint32_t)number(file, 1, 0, proof->squares.count - 1);
    return !hl_failed(file->context);
}

static square_pair read_pair(reader *file) {
    return (square_pair){named_square(file, 1), named_square(file, 3), file->source->line};
}

static bool read_substitution(reader *file) {
    hl_certificate *const proof = file->proof;
    proof->digit = take(file, "digit D") ? (uint32_t)number(file, 1, 0, 1) : 0;
    proof->seed = take(file, "seed SQUARE") ? named_square(file, 1) : NULL;
    bool ok = next_line(file);
    while (ok && matches(file, "tile SQUARE image SQUARE"))
        ok = ARRAY_PUSH(file->context, &proof->tiles, read_pair(file)) && next_line(file);
    while (ok && matches(file, "block SQUARE result SQUARE"))
        ok = ARRAY_PUSH(file->context, &proof->blocks, read_pair(file)) && next_line(file);
    return ok;
}

static bool read_separation(reader *file) {
    hl_certificate *const proof = file->proof;
    bool ok = take(file, "after T") && big_number(file, 1, false, LONGEST_NUMBER, proof->after) &&
              next_line(file);
    while (ok && matches(file, "part SQUARE period P shift X Y stride S")) {
        if (!ARRAY_RESERVE(file->context, &proof->parts, 1))
            return false;
        periodic_part *const part = &proof->parts.items[proof->parts.count++];
        *part = (periodic_part){.cells = named_square(file, 1), .line = file->source->line};
        hl_track_init(&part->track);
        ok = big_number(file, 3, false, LONGEST_NUMBER, part->track.period) &&
             big_number(file, 5, true, LONGEST_NUMBER, part->track.shift[0]) &&
             big_number(file, 6, true, LONGEST_NUMBER, part->track.shift[1]) &&
             big_number(file, 8, false, LONGEST_NUMBER, part->track.stride) && next_line(file);
    }
    return ok;
}

/* A name that is a rule string promises what that does. History's seven states have no string. */
static bool is_fair_name(const hl_rule *rule) {
    hl_context scratch = {0};
    hl_rule named;
    if (!hl_rule_parse(&scratch, rule->name, &named))
        return hl_is_rule_file_name(rule->file->name, strlen(rule->file->name));
    return rule->states == 2
               ? named.states == 2 &&
                     memcmp(named.alive_next, rule->alive_next, sizeof named.alive_next) == 0
               : rule->states == HISTORY_STATES && named.annotations == HISTORY_STATES;
}

/* The rule's name gives its grid. */
static bool read_diagram(reader *file, const char *name) {
    hl_context *const context = file->context;
    const size_t length = strcspn(name, ":");
    hl_rule_file *const own = file->proof->rule_file = hl_rule_file_new(context);
    if (!own || !expect(file, length <= LONGEST_FILE_NAME, "the rule's name is too long"))
        return false;
    memcpy(own->name, name, length);
    for (bool is_whole = false; !is_whole;) {
        if (!expect(file, hl_source_line(file->source, &file->text), "the file ends early"))
            return false;
        const char *const line = hl_text_string(&file->text);
        if (!strchr("#", line[strspn(line, " \t")]) &&
            !hl_diagram_read_line(context, &own->diagram, line, &is_whole))
            return false;
    }
    return hl_rule_file_check(context, own) &&
           hl_rule_of_file(context, own, name, &file->proof->space.rule) &&
           expect(file, is_fair_name(&file->proof->space.rule),
                  "the rule is not the one that its name stands for");
}

static bool read_head(reader *file) {
    hl_certificate *const proof = file->proof;
    hl_call *const call = &file->context->call;
    if (!take(file, "hashlife certificate VERSION"))
        return false;
    const uint64_t version = number(file, 2, 1, INT64_MAX);
    if (!expect(file, version <= CERTIFICATE_VERSION,
                "this certificate needs a later version of hashlife") ||
        !take(file, "rule RULE"))
        return false;
    char name[LOOKAHEAD];
    snprintf(name, sizeof name, "%s", file->words[1]);
    if (version == 1 ? !hl_rule_parse(file->context, name, &proof->space.rule)
                     : !take(file, "diagram") || !read_diagram(file, name)) {
        if (call->status == HASHLIFE_ERROR_ARGUMENT || call->status == HASHLIFE_ERROR_INPUT)
            call->status = HASHLIFE_ERROR_CERTIFICATE;
        return false;
    }
    return take(file, "generation G") &&
           big_number(file, 1, false, MAXIMUM_DIGITS, proof->generation);
}

static bool read_method(reader *file) {
    hl_certificate *const proof = file->proof;
    if (!take(file, "method NAME"))
        return false;
    proof->method_line = file->source->line;
    proof->method = (hl_method)choice(file, hl_method_names, LENGTH_OF(hl_method_names));
    if (proof->method == METHOD_SUBSTITUTION)
        return read_substitution(file);
    return proof->method == METHOD_SEPARATION ? read_separation(file) : next_line(file);
}

bool hl_certificate_read(hl_certificate *proof, hl_source *source) {
    reader file = {.proof = proof, .context = source->context, .source = source};
    bool ok = read_head(&file) && read_claim(&file, &proof->claim) && read_squares(&file) &&
              read_method(&file) && is_line(&file, "end");
    while (ok && hl_source_line(source, &file.text))
        ok = expect(&file, file.text.count == 0, "text follows the end");
    ARRAY_FREE(file.context, &file.text);
    return ok && !hl_failed(file.context);
}
