#include "proof/coq/script.h"

#include "engine/geometry/scan.h"

#include <inttypes.h>

enum {
    /* Coq's parser is slow on long lists, and its stack is small. */
    PIECE = 200,
    CELLS_IN_LINE = 8,
    LARGEST_PICTURE = 96
};

/* In the order of proof.am, which starts with the definitions of the first page. */
static const uint8_t *const development[] = {
#include "coq_development.inc"
};
static const uint32_t needed_for[LENGTH_OF(development)] = {
    [8] = NEEDS_COUNTS, NEEDS_COUNTS, NEEDS_COUNTS,  NEEDS_COUNTS, NEEDS_PERIODS,
    NEEDS_LAWS,         NEEDS_LAWS,   NEEDS_RETURNS, NEEDS_BOUNDS};

/* They take the page apart from the rest, which then cannot change what its words mean. */
static const char preface[] =
    "(* Claims about a pattern, and their proofs. Running coqc on this file checks them.\n\n"
    "   You need not trust anything after the line that defines end_of_page. Copy the file to an\n"
    "   empty folder as proof.v, read it up to that line, and run:\n\n"
    "     sed '/^Definition end_of_page/q' proof.v > Page.v\n"
    "     { echo 'Require Import Page.'; sed '1,/^Definition end_of_page/d' proof.v; } > Rest.v\n"
    "     echo 'Require Page. Definition wanted := Page.claims. Require Rest.' > Check.v\n"
    "     echo 'Definition proved : wanted := Rest.all_claims. Print Assumptions proved.' >> "
    "Check.v\n"
    "     coqc Page.v && coqc Rest.v > /dev/null && coqc Check.v\n\n"
    "   The claims hold if that prints only: Closed under the global context\n";

void hl_script_clear(hl_script *out) {
    ARRAY_FREE(out->context, &out->data);
    ARRAY_FREE(out->context, &out->claims);
    ARRAY_FREE(out->context, &out->theorems);
    ARRAY_FREE(out->context, &out->names);
}

int32_t hl_counts_of(const hl_rule *rule, bool is_alive) {
    int32_t counts[2] = {0, 0};
    for (uint32_t around = 0; around < NEIGHBOURHOODS; around++)
        if (!(around & CENTRE_BIT))
            counts[rule->alive_next[around | (is_alive ? CENTRE_BIT : 0)]] |=
                1 << __builtin_popcount(around);
    return counts[0] & counts[1] ? -1 : counts[1];
}

void hl_add(hl_script *out, const char *text) {
    if (!hl_failed(out->context))
        hl_text_append(out->context, &out->data, text, strlen(text));
}

void hl_add_number(hl_script *out, const char *before, int64_t number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    hl_add(out, before);
    hl_add(out, digits);
}

/* ---- Data and claims ---- */

void hl_open_item(hl_script *out, const char *name, size_t index) {
    if (index % PIECE == 0)
        ADD_LINE(out, "Definition %s_%u : list (list Z) := [", name, (unsigned)(index / PIECE));
}

void hl_close_item(hl_script *out, size_t index, size_t count) {
    hl_add(out, (index + 1) % PIECE && index + 1 < count ? "];\n" : "]].\n");
}

void hl_add_pieces(hl_script *out, const char *name, size_t count) {
    hl_add(out, "[");
    for (size_t piece = 0; piece * PIECE < count; piece++) {
        hl_add(out, piece ? "; " : "");
        hl_add(out, name);
        hl_add_number(out, "_", (int64_t)piece);
    }
    hl_add(out, "]");
}

void hl_add_listing(hl_script *out, const char *name, const hl_listing *listing) {
    for (size_t image = 0, index = 0; image < listing->ends.count; image++) {
        hl_open_item(out, name, image);
        for (const size_t first = index; index < listing->ends.items[image]; index++)
            hl_add_number(out, index == first ? "[" : ";", listing->packed.items[index]);
        hl_close_item(out, image, listing->ends.count);
    }
    ADD_LINE(out, "Definition %s := Build_listing %u", name, listing->factor);
    hl_add_pieces(out, name, listing->ends.count);
    hl_add(out, ".\n");
}

void hl_add_listings(hl_script *out, const char *name, const hl_listing *listings, size_t count) {
    char each[48];
    for (size_t index = 0; index < count; index++) {
        snprintf(each, sizeof each, "%s_%zu", name, index);
        hl_add_listing(out, each, &listings[index]);
    }
    ADD_LINE(out, "Definition %s : list listing :=", name);
    hl_add_pieces(out, name, count * PIECE);
    hl_add(out, ".\n");
}

/* Coq computes a definition only once. The hint has it unfold that name before all others. */
void hl_add_check(hl_script *out, const char *name, char *expression) {
    if (expression)
        ADD_LINE(out,
                 "\nDefinition %s_verdict : bool := %s.\nStrategy expand [%s_verdict].\n"
                 "Lemma %s : %s_verdict = true.\nProof. vm_compute. reflexivity. Qed.",
                 name, expression, name, name, name);
    hl_free(out->context, expression);
}

void hl_add_claim(hl_script *out, const char *name, char *words, char *statement, char *proof) {
    hl_context *const context = out->context;
    if (words && statement && proof) {
        hl_spell_line(context, &out->claims, "%s  (* %s *)\n  (%s)",
                      out->claims.count ? "  /\\\n" : "", words, statement);
        hl_spell_line(context, &out->theorems, "\nTheorem %s : %s.\nProof. exact (%s). Qed.", name,
                      statement, proof);
        hl_text_append(context, &out->names, name, strlen(name) + 1);
    }
    hl_free(context, words);
    hl_free(context, statement);
    hl_free(context, proof);
}

/* ---- The first page ---- */

typedef struct listing {
    hl_context *context;
    hl_dots *dots;
} listing;

static bool add_run(int64_t x, int64_t y, int64_t length, uint32_t state, void *data) {
    const listing *const work = data;
    bool ok = true;
    (void)state;
    for (int64_t index = 0; ok && index < length; index++)
        ok = ARRAY_PUSH(work->context, work->dots, ((hl_dot){x + index, y}));
    return ok;
}

bool hl_list_start(const hl_snapshot *start, hl_dots *dots) {
    hl_store *const store = &start->engine->store;
    return hl_scan(store, start->tree, add_run, &(listing){store->context, dots});
}

/* Coq's comments nest, and have strings. So no star may touch a parenthesis, and there may be no
 * double quote. */
static void add_comments(hl_script *out, const char *comments) {
    char before = '\n';
    for (const char *next = comments; *next; before = *next++) {
        const bool is_control = ((uint8_t)*next < ' ' && *next != '\n') || *next == '\x7f';
        hl_add(out, before == '\n' ? "   " : "");
        hl_add(out, (before == '(' && *next == '*') || (before == '*' && *next == ')') ? " " : "");
        hl_add(out, *next == '"' ? "''" : is_control ? " " : (const char[]){*next, '\0'});
    }
}

static void add_counts(hl_script *out, const char *before, int32_t counts) {
    const char *separator = "";
    hl_add(out, before);
    for (int32_t count = 0; count <= 8; count++) {
        if (counts >> count & 1) {
            hl_add_number(out, separator, count);
            separator = "; ";
        }
    }
}

static void add_picture(hl_script *out, const hl_dots *dots) {
    const hl_dot *next = dots->items;
    const hl_dot *const end = next + dots->count;
    int64_t left = next->x;
    int64_t right = next->x;
    for (const hl_dot *dot = next; dot < end; dot++) {
        left = MINIMUM(left, dot->x);
        right = MAXIMUM(right, dot->x);
    }
    if (MAXIMUM(right - left, end[-1].y - next->y) >= LARGEST_PICTURE)
        return;
    ADD_LINE(out, "(* From x = %" PRId64 " and y = %" PRId64 " on:", left, next->y);
    for (int64_t y = next->y; next < end; y++) {
        hl_add(out, "   ");
        for (int64_t x = left; x <= right; x++) {
            const bool is_alive = next < end && next->x == x && next->y == y;
            hl_add(out, is_alive ? "O" : ".");
            next += is_alive;
        }
        hl_add(out, next < end ? "\n" : " *)\n");
    }
}

static void add_start(hl_script *out, const hl_snapshot *start) {
    const hl_rule *const rule = &start->engine->rule;
    hl_dots dots = {0};
    add_counts(out, "\nDefinition this_rule : rule := {| births := [", hl_counts_of(rule, false));
    add_counts(out, "]%nat; survivals := [", hl_counts_of(rule, true));
    hl_add(out, "]%nat |}.\n\n");
    if (hl_list_start(start, &dots) && dots.count)
        add_picture(out, &dots);
    hl_add(out, "Definition start_cells : list (Z * Z) := concat [");
    for (size_t index = 0; index < dots.count; index++) {
        hl_add_number(out,
                      index == 0              ? "\n  [("
                      : index % PIECE == 0    ? "];\n  [("
                      : index % CELLS_IN_LINE ? "; ("
                                              : ";\n   (",
                      dots.items[index].x);
        hl_add_number(out, ", ", dots.items[index].y);
        hl_add(out, ")");
    }
    hl_add(out, dots.count ? "]].\n" : "].\n");
    hl_add(out, "\nDefinition start : pattern := pattern_of start_cells.\n");
    ARRAY_FREE(out->context, &dots);
}

static void add_ending(hl_script *out, const hl_text *names) {
    const char *const end = names->items + names->count;
    hl_add(out, "\nTheorem all_claims : claims.\nProof.\n");
    for (const char *name = names->items; name < end; name += strlen(name) + 1)
        ADD_LINE(out, name + strlen(name) + 1 < end ? "  split; [exact %s|]." : "  exact %s.",
                 name);
    hl_add(out, "Qed.\n\nPrint Assumptions all_claims.\n");
}

bool hl_spell_script(const hl_script *out, const hl_snapshot *start, const char *comments,
                     hl_text *text) {
    hl_script whole = {.context = out->context, .data = *text};
    whole.data.count = 0;
    ADD_LINE(&whole, "%s\n   Time counts from generation %Zd.\n", preface, start->generation);
    add_comments(&whole, comments);
    hl_add(&whole, " *)\n\n");
    hl_add(&whole, (const char *)development[0]);
    add_start(&whole, start);
    hl_add(&whole, "\nDefinition claims : Prop :=\n");
    hl_add(&whole, hl_text_string(&out->claims));
    hl_add(&whole, ".\n\nDefinition end_of_page := tt.\n");
    for (size_t file = 1; file < LENGTH_OF(development); file++) {
        if (!needed_for[file] || needed_for[file] & out->needs) {
            hl_add(&whole, "\n");
            hl_add(&whole, (const char *)development[file]);
        }
    }
    hl_add(&whole, "\n(* ---- The certificate ---- *)\n\n");
    hl_add(&whole, hl_text_string(&out->data));
    hl_add(&whole, hl_text_string(&out->theorems));
    if (!hl_failed(out->context))
        add_ending(&whole, &out->names);
    *text = whole.data;
    return !hl_failed(out->context);
}
