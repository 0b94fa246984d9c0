#include "base/turns.h"

#include "base/machine.h"

enum {
    /* Turns double while more than this fraction of their work is partial. */
    PARTIAL_SHARE = 16,
    /* A turn may take this many times as long as wanted, or as the one before it. */
    PATIENCE = 3,
    /* Less work at full speed shows a pattern so regular that the next turn may be far longer. */
    LIGHT_WORK = 1 << 11
};

double hl_work_clock(const hl_context *context) {
    const double seconds_per_work = 1e-7;
    return (double)context->progress.work * seconds_per_work;
}

hl_cost hl_read_meters(const hl_context *context) {
    const hl_progress *const progress = &context->progress;
    const hashlife_statistics *const counts = &progress->statistics;
    const double seconds = progress->clock        ? progress->clock(context)
                           : progress->work_limit ? hl_work_clock(context)
                                                  : hl_seconds_now();
    return (hl_cost){seconds,
                     progress->work,
                     progress->partial_work,
                     counts->collections,
                     counts->nodes_solved,
                     counts->blocks_solved,
                     counts->fine_solved};
}

hl_cost hl_cost_since(const hl_context *context, hl_cost start) {
    const hl_cost now = hl_read_meters(context);
    return (hl_cost){now.seconds - start.seconds,           now.work - start.work,
                     now.partial_work - start.partial_work, now.collections - start.collections,
                     now.nodes_solved - start.nodes_solved, now.blocks_solved - start.blocks_solved,
                     now.fine_solved - start.fine_solved};
}

void hl_turns_init(hl_turns *turns) {
    *turns = (hl_turns){.exponent = UINT32_MAX};
    mpz_inits(turns->done, turns->length, NULL);
}

void hl_turns_clear(hl_turns *turns) {
    mpz_clears(turns->done, turns->length, NULL);
}

void hl_turn_begin(hl_turns *turns, const hl_context *context, const mpz_t due, uint32_t unit) {
    const uint32_t unit_bits = 31 - (uint32_t)__builtin_clz(2 * unit - 1); /* rounded up */
    mpz_set(turns->length, due);
    if (turns->exponent <= hl_number_top_bit(due)) {
        mpz_set_ui(turns->length, unit);
        mpz_mul_2exp(turns->length, turns->length, MAXIMUM(turns->exponent, unit_bits) - unit_bits);
    }
    turns->start = hl_read_meters(context);
}

bool hl_turn_is_overdue(const hl_turns *turns, hl_cost spent, double wanted_seconds) {
    return spent.seconds > MAXIMUM(PATIENCE * wanted_seconds, turns->least_patience) &&
           spent.work >= LIGHT_WORK && spent.partial_work <= spent.work / PARTIAL_SHARE &&
           mpz_cmp_ui(turns->length, 1) > 0;
}

void hl_turn_finish(hl_turns *turns, hl_cost spent, double wanted_seconds) {
    mpz_add(turns->done, turns->done, turns->length);
    turns->least_patience = PATIENCE * spent.seconds;
    if (turns->exponent == UINT32_MAX)
        return;
    if (spent.work < LIGHT_WORK + spent.partial_work)
        turns->exponent = MINIMUM(turns->exponent + 1 + turns->exponent / 4, UINT32_MAX / 2);
    /* Each turn starts at a multiple of its length, so that all share their results. */
    else if (2 * spent.seconds < wanted_seconds || spent.partial_work > spent.work / PARTIAL_SHARE)
        turns->exponent += mpz_scan1(turns->done, 0) != mpz_scan1(turns->length, 0);
}

void hl_turn_shorten(hl_turns *turns, hl_cost spent, double fraction) {
    const uint32_t length = hl_number_top_bit(turns->length);
    uint32_t shortening = fraction > 0 ? 1 : length / 2 + 1;
    for (double share = fraction; share > 0 && share < 0.5; shortening++)
        share *= 2;
    turns->exponent = length - MINIMUM(length, shortening);
    turns->least_patience = 1.5 * spent.seconds;
}
