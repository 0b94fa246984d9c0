/* Theorems that need no certificate: Coq runs Hashlife itself, in a tower as high as the time
 * needs. */
#include "proof/coq/script.h"
#include "proof/coq/theorem.h"

#define TOWER "this_rule start_cells left_edge top_edge these_levels"

static bool add_tower(hl_script *out, const hl_snapshot *start, const mpz_t time) {
    hl_dots dots = {0};
    hl_form form;
    if (!hl_number_fits(time, DEEPEST_LEVEL))
        return hl_fail(out->context, HASHLIFE_ERROR_RANGE,
                       "a theorem reaches less than 2^%d generations ahead", DEEPEST_LEVEL);
    hl_list_start(start, &dots);
    if (hl_form_of_cells(out->context, &dots, mpz_sizeinbase(time, 2), &form)) {
        ADD_LINE(out, "Definition left_edge : Z := %Zd.\nDefinition top_edge : Z := %Zd.",
                 form.corner[0], form.corner[1]);
        hl_add_listings(out, "tiles", form.tiles.items, form.tiles.count);
        hl_add(out, "Definition these_levels : list level := finite_levels this_rule tiles.\n");
        hl_add_check(out, "started", hl_format(out->context, "check_start " TOWER));
    }
    out->needs |= NEEDS_COUNTS;
    hl_form_clear(&form);
    ARRAY_FREE(out->context, &dots);
    return !hl_failed(out->context);
}

static void add_population(hl_script *out, const mpz_t time, const mpz_t population) {
    hl_context *const context = out->context;
    hl_add_check(out, "counts_up",
                 hl_format(context, "has_population these_levels %Zd %Zd", time, population));
    hl_add_claim(
        out, "has_this_population", hl_format(context, "The population at one time."),
        hl_format(context, "exactly %Zd\n   (after this_rule %Zd start)", population, time),
        hl_format(context, "population_sound_at " TOWER " %Zd %Zd started counts_up", time,
                  population));
}

bool hl_spell_population_theorem(const hl_snapshot *start, const mpz_t time, const mpz_t population,
                                 hl_text *text) {
    hl_script out = {.context = start->engine->store.context};
    if (add_tower(&out, start, time)) {
        add_population(&out, time, population);
        hl_spell_script(&out, start, hl_text_string(&start->comments), text);
    }
    hl_script_clear(&out);
    return !hl_failed(out.context);
}

bool hl_spell_period_theorem(const hl_snapshot *start, const hl_motion *motion,
                             const mpz_t population, hl_text *text) {
    static const mpz_t zero = MPZ_ROINIT_N(NULL, 0);
    hl_context *const context = start->engine->store.context;
    hl_script out = {.context = context};
    char *const numbers = hl_format(context, "%Zd (%Zd) (%Zd) %Zd", motion->period,
                                    motion->shift[0], motion->shift[1], population);
    if (numbers && add_tower(&out, start, motion->period)) {
        out.needs |= NEEDS_PERIODS;
        add_population(&out, zero, population);
        hl_add_check(&out, "returning", hl_format(context, "check_return " TOWER " %s", numbers));
        hl_add_claim(&out, "has_this_period",
                     hl_format(context, "After each period it is as it was%s.",
                               hl_motion_travels(motion) ? ", but moved" : ""),
                     hl_format(context,
                               "forall t x y : Z, 0 <= t ->\n"
                               "   after this_rule (t + %Zd) start (x + %Zd) (y + %Zd) = after "
                               "this_rule t start x y",
                               motion->period, motion->shift[0], motion->shift[1]),
                     hl_format(context, "return_sound " TOWER " %s started returning", numbers));
        hl_spell_script(&out, start, hl_text_string(&start->comments), text);
    }
    hl_free(context, numbers);
    hl_script_clear(&out);
    return !hl_failed(context);
}
