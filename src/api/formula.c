#include "api/formula.h"

#include "api/handles.h"
#include "engine/count/sampler.h"
#include "proof/check/tiling.h"

#include <inttypes.h>
#include <stdlib.h>

enum { POWERS = 3 };

/* The polynomial through the law's first populations, of which the first is at this generation. By
 * Horner's rule on Newton's form, p0 + n (gain + (n - 1) bend / 2), after n periods. */
static void interpolate(const hl_law *law, const mpz_t generation, mpq_t terms[POWERS]) {
    const int64_t gain = law->order ? law->first[1] - law->first[0] : 0;
    const int64_t differences[POWERS] = {
        law->first[0], gain, law->order == 2 ? law->first[2] - law->first[1] - gain : 0};
    mpq_t root;
    mpq_t divisor;
    mpq_t lower;
    mpq_inits(root, divisor, lower, NULL);
    for (uint32_t power = 0; power < POWERS; power++)
        mpq_set_ui(terms[power], 0, 1);
    for (uint32_t order = POWERS; order-- > 0;) {
        hl_number_set(mpq_numref(root), (int64_t)(order * law->period));
        mpz_add(mpq_numref(root), mpq_numref(root), generation);
        hl_number_set(mpq_numref(divisor), (int64_t)((order + 1) * law->period));
        for (uint32_t power = POWERS; power-- > 0;) {
            mpq_set_ui(lower, 0, 1);
            mpq_mul(terms[power], terms[power], root);
            mpq_sub(terms[power], power ? terms[power - 1] : lower, terms[power]);
            mpq_div(terms[power], terms[power], divisor);
        }
        hl_number_set(mpq_numref(lower), differences[order]);
        mpq_add(terms[0], terms[0], lower);
    }
    mpq_clears(root, divisor, lower, NULL);
}

static void append(hl_context *context, hl_text *text, char *more) {
    if (more)
        hl_text_append(context, text, more, strlen(more));
    hl_free(context, more);
}

/* As in " - 7t²/768". */
static void append_term(hl_context *context, hl_text *text, mpq_t term, uint32_t power) {
    static const char *const names[POWERS] = {"", "t", "t²"};
    const bool is_negative = mpq_sgn(term) < 0;
    if (!mpq_sgn(term) && (power || text->count))
        return;
    mpq_abs(term, term);
    append(context, text,
           hl_format(context, power && mpz_cmp_ui(mpq_numref(term), 1) == 0 ? "%s" : "%s%Zd",
                     !text->count  ? ""
                     : is_negative ? " - "
                                   : " + ",
                     mpq_numref(term)));
    append(context, text,
           hl_format(context, mpz_cmp_ui(mpq_denref(term), 1) == 0 ? "%s" : "%s/%Zd", names[power],
                     mpq_denref(term)));
}

char *hl_spell_formula(hl_context *context, const hl_law *law, const mpz_t generation) {
    hl_text text = {0};
    mpq_t terms[POWERS];
    mpz_t first;
    mpq_inits(terms[0], terms[1], terms[2], NULL);
    mpz_init(first);
    hl_number_set(first, (int64_t)law->start);
    mpz_add(first, first, generation);
    interpolate(law, first, terms);
    /* Only the term of the law's order is the same for all residues. */
    for (uint32_t power = POWERS; power-- > 0;)
        if (law->period == 1 || (power && power == law->order))
            append_term(context, &text, terms[power], power);
    char *const formula =
        law->period == 1
            ? hl_format(context, "%s", hl_text_string(&text))
            : hl_format(context, "%s%s%s by t mod %" PRIu64, hl_text_string(&text),
                        text.count ? " + " : "",
                        law->order == 2 ? "a·t + b, with a and b" : "b, with b", law->period);
    ARRAY_FREE(context, &text);
    mpz_clear(first);
    mpq_clears(terms[0], terms[1], terms[2], NULL);
    return formula;
}

static bool deliver_residue(hl_context *context, const hl_law *law, const mpz_t generation,
                            uint64_t residue, hashlife_residue_callback callback, void *data) {
    mpq_t terms[POWERS];
    char *texts[POWERS];
    mpq_inits(terms[0], terms[1], terms[2], NULL);
    interpolate(law, generation, terms);
    for (uint32_t power = 0; power < POWERS; power++)
        texts[power] = hl_format(context, "%Qd", terms[power]);
    const bool ok = !hl_failed(context) && hl_add_work(context, 1) &&
                    (callback(residue, (const char *const *)texts, data) ||
                     hl_fail(context, HASHLIFE_CANCELLED, "cancelled"));
    for (uint32_t power = 0; power < POWERS; power++)
        hl_free(context, texts[power]);
    mpq_clears(terms[0], terms[1], terms[2], NULL);
    return ok;
}

hashlife_status hashlife_formula(hashlife_pattern *pattern, const hashlife_law *law,
                                 hashlife_residue_callback callback, void *data) {
    hl_context *const context = hl_enter_pattern(pattern);
    const hl_snapshot *const start = &pattern->snapshot;
    hl_law own = {.order = MINIMUM(law->order, 2), .period = strtoull(law->period, NULL, 10)};
    hl_populations list = {0};
    mpz_t generation;
    mpz_t time;
    mpz_inits(generation, time, NULL);
    bool ok = hl_require_dimensions(pattern, 2, "a formula") &&
              hl_number_parse(context, law->from, generation) &&
              hl_check_future(context, pattern, generation, law->from) &&
              ((own.period && own.period <= LONGEST_HORIZON) ||
               hl_fail(context, HASHLIFE_ERROR_RANGE, "the law's period is over 2^24"));
    if (ok) {
        mpz_cdiv_q_ui(generation, generation, own.period);
        mpz_mul_ui(generation, generation, own.period);
        mpz_sub(time, generation, start->generation);
        ok = hl_extend_populations(start, time, (own.order + 1) * own.period, &list);
    }
    for (size_t index = 0; ok && index < list.count; index++)
        ok = list.items[index] >= 0 ||
             hl_fail(context, HASHLIFE_ERROR_RANGE, "the first populations are over 10^18");
    for (uint64_t residue = 0; ok && residue < own.period; residue++) {
        for (uint32_t index = 0; index <= own.order; index++)
            own.first[index] = list.items[residue + index * own.period];
        ok = deliver_residue(context, &own, generation, residue, callback, data);
        mpz_add_ui(generation, generation, 1);
    }
    ARRAY_FREE(context, &list);
    mpz_clears(generation, time, NULL);
    return context->call.status;
}
