#include "proof/witness/migration.h"

#include <string.h>

#define ADD_LINE(work, ...) hl_spell_line((work)->space->context, &(work)->text, __VA_ARGS__)

/* For as long as the old lines have the form, which the new version shares. */
static void pass_on(hl_migration *work, const char *form) {
    hl_lines *const old = &work->old;
    for (; hl_line_is(old, form); hl_next_line(old)) {
        hl_blame(work, old->line);
        for (size_t word = 0; word < old->count; word++)
            (void)(hl_text_append(old->context, &work->text, old->words[word],
                                  strlen(old->words[word])) &&
                   hl_text_append(old->context, &work->text, word + 1 < old->count ? " " : "\n",
                                  1));
    }
}

static bool produce_end(hl_migration *work) {
    const hl_certificate *const proof = work->proof;
    const hl_teeth teeth =
        proof->trough_line && proof->tilings.count == 1
            ? hl_count_teeth(work->space->context, proof->tilings.items, &proof->stated.trough)
            : (hl_teeth){0};
    work->end_of_laws = work->text.count;
    if (teeth.in_loop)
        ADD_LINE(work, "teeth %u %u", teeth.early, teeth.in_loop);
    ADD_LINE(work, "end");
    work->produce = NULL;
    return true;
}

static bool produce_laws(hl_migration *work) {
    const hl_certificate *const proof = work->proof;
    bool has_all = true;
    for (size_t index = 0; has_all && index < proof->tilings.count; index++) {
        const hl_tiling *const tiling = &proof->tilings.items[index];
        has_all = hl_spell_series(work->space->context, &tiling->cycle,
                                  (uint32_t)tiling->claim.exponent, &work->text);
    }
    work->produce = produce_end;
    return true;
}

static bool produce_tail(hl_migration *work) {
    bool wants_law = work->wishes.wants_law;
    for (size_t index = 0; index < work->proof->tilings.count; index++)
        wants_law &= work->proof->tilings.items[index].claim.is_regular;
    work->end_of_parts = work->text.count;
    hl_blame(work, work->old.line);
    if (wants_law)
        ADD_LINE(work, "laws");
    work->produce = wants_law ? produce_laws : produce_end;
    return hl_expect_line(&work->old, "end");
}

static bool produce_witnesses(hl_migration *work);

static bool produce_part(hl_migration *work) {
    const bool has_more = work->wishes.is_part && hl_line_is(&work->old, "seed SQUARE");
    work->produce = has_more ? produce_witnesses : produce_tail;
    return !has_more || hl_spell_layers(work);
}

static bool produce_witnesses(hl_migration *work) {
    const hl_certificate *const proof = work->proof;
    work->produce = produce_part;
    hl_blame(work, work->tiling_line);
    hl_spell_witnesses(work->space, &proof->tilings.items[proof->tilings.count - 1], work->wishes,
                       &work->text);
    if (!work->wishes.is_part)
        ADD_LINE(work, "at %Zd %Zd", work->place[0], work->place[1]);
    else if (hl_expect_line(&work->old, "at X Y"))
        pass_on(work, "at X Y");
    return true;
}

/* The seed holds the start, somewhere in empty space. */
static void find_place(hl_migration *work, const square *seed) {
    const uint32_t level = hl_plain_level(work->proof->squares.items[work->proof->start]);
    while (seed && seed->level > level) {
        uint32_t part = 0;
        while (!seed->part[part])
            part++;
        seed = seed->part[part];
        for (uint32_t axis = 0; axis < 2; axis++)
            if (part >> axis & 1)
                mpz_setbit(work->place[axis], seed->level);
    }
    for (uint32_t axis = 0; level && axis < 2; axis++) {
        mpz_setbit(work->place[axis], level - 1);
        mpz_neg(work->place[axis], work->place[axis]);
    }
}

static bool produce_substitution(hl_migration *work) {
    hl_lines *const old = &work->old;
    hl_take_line(old, "digit D");
    const uint32_t digit = hl_small_word(old, 1, 0, 2);
    work->wishes.stated = (hl_choice){1, digit > 0, digit == 1};
    if (!hl_take_line(old, "seed SQUARE"))
        return false;
    find_place(work, hl_square_word(old, 1));
    return hl_spell_layers(work);
}

static bool produce_flat(hl_migration *work) {
    hl_lines *const old = &work->old;
    hl_choice *const stated = &work->wishes.stated;
    hl_take_line(old, "digits FIRST REST");
    stated->lead = hl_small_word(old, 1, 1, LARGEST_FACTOR - 1);
    stated->digit = hl_small_word(old, 2, 0, LARGEST_FACTOR - 1);
    hl_take_line(old, "factor B side S origin X Y");
    const uint32_t base =
        hl_small_word(old, 1, MAXIMUM(stated->lead, stated->digit) + 1, LARGEST_FACTOR);
    const uint32_t side = hl_small_word(old, 3, 2, LARGEST_TILE_SIDE);
    for (size_t axis = 0; axis < 2; axis++)
        hl_number_set(work->place[axis], -hl_number_word(old, 5 + axis, -INT64_MAX, INT64_MAX));
    hl_expect(old, side % 2 == 0, "the side is odd");
    hl_blame(work, work->tiling_line = old->line);
    ADD_LINE(work, "tiling base %u step %u\nlayer", base, side / 2);
    for (hl_next_line(old); hl_line_is(old, "label SQUARE"); pass_on(work, "put LABEL X Y"))
        pass_on(work, "label SQUARE");
    pass_on(work, "block NW NE SW SE result LABEL");
    ADD_LINE(work, "witnesses");
    return true;
}

static bool produce_separation(hl_migration *work) {
    hl_wishes *const wishes = &work->wishes;
    wishes->is_part = wishes->wants_best = wishes->wants_bounds = wishes->wants_cone = true;
    if (hl_take_line(&work->old, "after T"))
        pass_on(work, "after T");
    pass_on(work, "part SQUARE period P shift X Y stride S");
    return produce_part(work);
}

static bool produce_method(hl_migration *work) {
    hl_lines *const old = &work->old;
    if (!hl_take_line(old, "method NAME"))
        return false;
    hl_blame(work, old->line);
    if (hl_line_is(old, "method separation"))
        return produce_separation(work);
    const bool is_finite = hl_line_is(old, "method finite-grid");
    ADD_LINE(work, is_finite ? "finite grid" : "after 0");
    work->produce = is_finite ? produce_tail : produce_witnesses;
    if (hl_line_is(old, "method substitution"))
        return produce_substitution(work);
    if (hl_line_is(old, "method flat"))
        return produce_flat(work);
    return hl_expect(old, is_finite, "that name is not known") && hl_next_line(old);
}

/* Lines are made only when they are wanted, since witnesses need a tiling that has been checked. */
static bool next_line(void *data, hl_text *text, uint64_t *line) {
    hl_migration *const work = data;
    hl_context *const context = work->space->context;
    while (work->taken == work->text.count) {
        if (!work->produce || !work->produce(work) || hl_failed(context)) {
            *line = work->old.line;
            return false;
        }
    }
    for (; work->origins_taken < work->origins.count &&
           work->origins.items[work->origins_taken].place <= work->taken;
         work->origins_taken++)
        *line = work->origins.items[work->origins_taken].line;
    const char *const first = work->text.items + work->taken;
    const size_t length = strcspn(first, "\n");
    work->taken += length + 1;
    text->count = 0;
    return hl_text_append(context, text, first, length);
}

void hl_migration_open(hl_migration *work, hl_certificate *proof, hl_wishes wishes) {
    *work = (hl_migration){.proof = proof,
                           .space = &proof->space,
                           .wishes = wishes,
                           .produce = produce_method,
                           .old = {.context = proof->space.context,
                                   .source = proof->file.source,
                                   .squares = &proof->squares}};
    mpz_inits(work->place[0], work->place[1], NULL);
    proof->file.next = next_line;
    proof->file.data = work;
}

void hl_migration_close(hl_migration *work) {
    hl_context *const context = work->space->context;
    ARRAY_FREE(context, &work->old.text);
    ARRAY_FREE(context, &work->text);
    ARRAY_FREE(context, &work->origins);
    mpz_clears(work->place[0], work->place[1], NULL);
}
