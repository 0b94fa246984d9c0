#include "proof/coq/theorem.h"

#include "proof/coq/weights.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_CELLS = 1 << 18,
    HIGHEST_LEVEL = 60,
    /* Coq's parser is slow on long lists, and its stack is small. */
    PIECE = 200,
    CELLS_IN_LINE = 8,
    LARGEST_PICTURE = 96
};

/* The files of the development: first the definitions, and then all the others. */
static const uint8_t *const development[] = {
#include "coq_development.inc"
};

/* A bit for each number of neighbours with which a cell of this state is alive next. Negative if
 * more than their number matters. */
static int32_t counts_of(const hl_rule *rule, bool is_alive) {
    int32_t counts[2] = {0, 0};
    for (uint32_t around = 0; around < NEIGHBOURHOODS; around++)
        if (!(around & CENTRE_BIT))
            counts[rule->alive_next[around | (is_alive ? CENTRE_BIT : 0)]] |=
                1 << __builtin_popcount(around);
    return counts[0] & counts[1] ? -1 : counts[1];
}

bool hl_check_theorem(const hl_snapshot *start) {
    hl_context *const context = start->engine->store.context;
    const hl_rule *const rule = &start->engine->rule;
    const char *const fault = rule->states != 2 ? "has more than two states"
                              : counts_of(rule, false) < 0 || counts_of(rule, true) < 0
                                  ? "does not just count eight neighbours"
                              : rule->alive_next[0]                     ? "has B0"
                              : rule->grid.surface != SURFACE_UNBOUNDED ? "has a bounded grid"
                                                                        : NULL;
    if (fault)
        return hl_fail(context, HASHLIFE_ERROR_RANGE,
                       "the theorem is for B/S rules on the plane without B0, and %s %s",
                       rule->name, fault);
    mpz_t population;
    mpz_init(population);
    const bool fits = hl_population_of(start->engine, &start->tree, population) &&
                      mpz_cmp_ui(population, MOST_CELLS) <= 0 && start->tree.level <= HIGHEST_LEVEL;
    mpz_clear(population);
    return fits ||
           hl_fail(context, HASHLIFE_ERROR_RANGE,
                   "the theorem lists the starting cells, so they may be at most %d, within "
                   "2^%d of the origin",
                   MOST_CELLS, HIGHEST_LEVEL - 1);
}

typedef struct script {
    hl_context *context;
    hl_text *text;
} script;

static void add(const script *out, const char *text) {
    if (!hl_failed(out->context))
        hl_text_append(out->context, out->text, text, strlen(text));
}

static void add_number(const script *out, const char *before, int64_t number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    add(out, before);
    add(out, digits);
}

#define ADD_LINE(out, ...) hl_spell_line((out)->context, (out)->text, __VA_ARGS__)

/* Coq's comments nest, and have strings. So no star may touch a parenthesis, and there may be no
 * double quote. */
static void add_comments(const script *out, const char *comments) {
    char before = '\n';
    for (const char *next = comments; *next; before = *next++) {
        const bool is_control = ((uint8_t)*next < ' ' && *next != '\n') || *next == '\x7f';
        add(out, before == '\n' ? "   " : "");
        add(out, (before == '(' && *next == '*') || (before == '*' && *next == ')') ? " " : "");
        add(out, *next == '"' ? "''" : is_control ? " " : (const char[]){*next, '\0'});
    }
}

/* ---- The start ---- */

static void add_counts(const script *out, const char *before, int32_t counts) {
    const char *separator = "";
    add(out, before);
    for (int32_t count = 0; count <= 8; count++) {
        if (counts >> count & 1) {
            add_number(out, separator, count);
            separator = "; ";
        }
    }
}

static int compare_dots(const void *first, const void *second) {
    const hl_dot *const one = first;
    const hl_dot *const other = second;
    return one->y != other->y ? (one->y > other->y) - (one->y < other->y)
                              : (one->x > other->x) - (one->x < other->x);
}

static void add_picture(const script *out, const hl_dots *dots) {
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
        add(out, "   ");
        for (int64_t x = left; x <= right; x++) {
            const bool is_alive = next < end && next->x == x && next->y == y;
            add(out, is_alive ? "O" : ".");
            next += is_alive;
        }
        add(out, next < end ? "\n" : " *)\n");
    }
}

static void add_start(const script *out, const hl_certificate *proof) {
    const square *const start = proof->squares.items[proof->start];
    const int64_t corner = -(INT64_C(1) << (start->level - 1));
    hl_dots dots = {0};
    add_counts(out, "\nDefinition this_rule : rule := {| births := [",
               counts_of(&proof->space.rule, false));
    add_counts(out, "]%nat; survivals := [", counts_of(&proof->space.rule, true));
    add(out, "]%nat |}.\n\n");
    if (hl_list_dots(out->context, start, corner, corner + ROOT_CENTRE_Y, &dots) && dots.count) {
        qsort(dots.items, dots.count, sizeof *dots.items, compare_dots);
        add_picture(out, &dots);
    }
    add(out, "Definition start_cells : list (Z * Z) := concat [");
    for (size_t index = 0; index < dots.count; index++) {
        add_number(out,
                   index == 0              ? "\n  [("
                   : index % PIECE == 0    ? "];\n  [("
                   : index % CELLS_IN_LINE ? "; ("
                                           : ";\n   (",
                   dots.items[index].x);
        add_number(out, ", ", dots.items[index].y);
        add(out, ")");
    }
    add(out, "]].\n\nDefinition start : pattern := pattern_of start_cells.\n");
    ARRAY_FREE(out->context, &dots);
}

/* ---- The certificate ---- */

/* Opens the next of `count` lists of numbers, which are defined in pieces. */
static void open_item(const script *out, const char *name, size_t index) {
    if (index % PIECE == 0)
        ADD_LINE(out, "Definition %s_%u : list (list Z) := [", name, (unsigned)(index / PIECE));
}

static void close_item(const script *out, size_t index, size_t count) {
    add(out, (index + 1) % PIECE && index + 1 < count ? "];\n" : "]].\n");
}

static void add_pieces(const script *out, const char *name, size_t count) {
    add(out, "[");
    for (size_t piece = 0; piece * PIECE < count; piece++) {
        add(out, piece ? "; " : "");
        add(out, name);
        add_number(out, "_", (int64_t)piece);
    }
    add(out, "]");
}

static void add_listing(const script *out, const char *name, const hl_listing *listing) {
    for (size_t image = 0, index = 0; image < listing->ends.count; image++) {
        open_item(out, name, image);
        for (const size_t first = index; index < listing->ends.items[image]; index++)
            add_number(out, index == first ? "[" : ";", listing->packed.items[index]);
        close_item(out, image, listing->ends.count);
    }
    ADD_LINE(out, "Definition %s := Build_listing %u", name, listing->factor);
    add_pieces(out, name, listing->ends.count);
    add(out, ".\n");
}

static void add_listings(const script *out, const char *kind, const hl_listing *listings,
                         size_t count) {
    char name[48];
    for (size_t index = 0; index < count; index++) {
        snprintf(name, sizeof name, "%s_%zu", kind, index);
        add_listing(out, name, &listings[index]);
    }
    ADD_LINE(out, "Definition %s : list listing :=", kind);
    add_pieces(out, kind, count * PIECE);
    add(out, ".\n");
}

static void add_certificate(const script *out, const hl_form *form, const hl_weights *weights) {
    const size_t count = form->blocks.count - 1;
    add_listings(out, "tiles", form->tiles.items, form->tiles.count);
    add_listing(out, "labels", &form->labels);
    add_listings(out, "inner", form->cycle.items, form->cycle.count - 1);
    add_listing(out, "outer", &form->cycle.items[form->cycle.count - 1]);
    for (size_t index = 0; index < count; index++) {
        const hl_form_block *const block = &form->blocks.items[1 + index];
        open_item(out, "lines", index);
        for (size_t corner = 0; corner < 4; corner++)
            add_number(out, corner ? ";" : "[", block->labels[corner]);
        add_number(out, ";", block->result);
        if (weights->own[1 + index]) {
            add_number(out, ";", (int64_t)weights->own[1 + index]);
            add_number(out, ";", (int64_t)weights->gains[1 + index]);
        }
        close_item(out, index, count);
    }
    add(out, "\nDefinition this_certificate : certificate := fill this_rule tiles labels inner "
             "outer\n  ");
    add_pieces(out, "lines", count);
    add(out, ".\n");
}

/* ---- The theorems ---- */

/* Adds the value of the digits to `steps`. */
static void add_digits(const script *out, const hl_form *form, const hl_weights *weights,
                       size_t first_layer, mpz_t steps) {
    mpz_t place;
    mpz_init_set_ui(place, 1);
    for (size_t layer = 0; layer < form->cycle.count; layer++) {
        const uint32_t digit = layer < first_layer    ? weights->later_digit
                               : layer == first_layer ? weights->first_digit
                                                      : 0;
        add_number(out, layer ? "; " : "[", digit);
        mpz_addmul_ui(steps, place, digit);
        mpz_mul_ui(place, place, form->cycle.items[layer].factor);
    }
    add(out, "]%nat;");
    mpz_clear(place);
}

static void add_theorems(const script *out, hl_form *form, const hl_claim *claim,
                         const hl_weights *weights) {
    mpz_t horizon;
    mpz_t base;
    mpz_inits(horizon, base, NULL);
    mpz_ui_pow_ui(base, claim->along.base, claim->anatomy.zoom);
    mpz_add_ui(form->corner[1], form->corner[1], ROOT_CENTRE_Y);
    ADD_LINE(out, "\nDefinition this_claim : claim := {|\n  corner_x := %Zd; corner_y := %Zd;",
             form->corner[0], form->corner[1]);
    add(out, "  first_digits := ");
    add_digits(out, form, weights, weights->first_layer, horizon);
    add(out, " later_digits := ");
    add_digits(out, form, weights, SIZE_MAX, horizon);
    mpz_mul(horizon, horizon, claim->along.step);
    ADD_LINE(out,
             "\n  scale := %" PRIu64 "; horizon := %Zd; base := %Zd; amount := %" PRIu64
             "; rate := %" PRIu64 " |}.\n",
             weights->scale, horizon, base, weights->amount, weights->rate);
    add(out,
        "Definition verdict : bool := check this_rule start_cells this_certificate this_claim.\n\n"
        "(* A hint for speed: where the two are compared, unfold this name first. *)\n"
        "Strategy expand [verdict].\n\n"
        "Lemma accepted : verdict = true.\nProof. vm_compute. reflexivity. Qed.\n\n");
    if (weights->rate > 1)
        ADD_LINE(out,
                 "(* At %Zd times the age, the peaks are %" PRIu64 " times as high. *)\n"
                 "Theorem grows_at_this_rate : forall n : nat, exists t : nat,\n"
                 "  Z.of_nat t <= %Zd * %Zd ^ Z.of_nat n /\\\n"
                 "  at_least (%" PRIu64 " * %" PRIu64
                 " ^ Z.of_nat n) (generation this_rule t start).\n"
                 "Proof. exact (check_rate this_rule start_cells this_certificate this_claim "
                 "accepted eq_refl). Qed.\n",
                 base, weights->rate, horizon, base, weights->amount, weights->rate);
    add(out, "Theorem grows_without_limit : forall n : Z, exists t : nat,\n"
             "  at_least n (generation this_rule t start).\n"
             "Proof. exact (check_unbounded this_rule start_cells this_certificate this_claim "
             "accepted). Qed.\n\n");
    add(out, weights->rate > 1 ? "Print Assumptions grows_at_this_rate.\n" : "");
    add(out, "Print Assumptions grows_without_limit.\n");
    mpz_clears(horizon, base, NULL);
}

static void add_script(const script *out, const hl_certificate *proof, const char *comments) {
    ADD_LINE(
        out,
        "(* A proof that a pattern grows without limit. To check it, run coqc on this file.\n\n"
        "   To see what it proves, read the definitions up to [start], and the theorems at the\n"
        "   end. Coq checks all that lies between. Time counts from generation %Zd.\n",
        proof->generation);
    add_comments(out, comments);
    add(out, " *)\n\n");
    add(out, (const char *)development[0]);
    add_start(out, proof);
    for (size_t file = 1; file < LENGTH_OF(development); file++) {
        add(out, "\n");
        add(out, (const char *)development[file]);
    }
    add(out, "\n(* ---- The certificate ---- *)\n\n");
}

bool hl_spell_theorem(const hl_findings *found, const char *comments, hl_text *text) {
    hl_context *const context = found->start.engine->store.context;
    const script out = {context, text};
    hl_certificate *const proof = hl_allocate(context, 1, sizeof *proof);
    if (!proof)
        return false;
    hl_claim claim;
    hl_certificate_init(proof, context);
    hl_claim_init(&claim);
    text->count = 0;
    if (hl_read_back(found, proof) && hl_certificate_derive(proof, (hl_wishes){0}, &claim)) {
        hl_form form;
        hl_weights weights = {0};
        if (hl_form_of(proof, &form) && hl_find_weights(proof, &claim, &form, &weights) &&
            (weights.rate || hl_fail(context, HASHLIFE_ERROR_RANGE,
                                     "no weights are found that show Coq this growth"))) {
            add_script(&out, proof, comments);
            add_certificate(&out, &form, &weights);
            add_theorems(&out, &form, &claim, &weights);
        }
        hl_weights_free(context, &weights);
        hl_form_clear(&form);
    }
    hl_claim_clear(&claim);
    hl_certificate_clear(proof);
    hl_free(context, proof);
    return !hl_failed(context);
}
