/* The least period divides every other. So each prime factor is dropped for as long as the rest is
 * still a period. */
#include "engine/repeats/period.h"

enum { LARGEST_TRIAL_DIVISOR = 1 << 16, PRIMALITY_ROUNDS = 30 };

typedef struct reduction {
    hl_advancer advance;
    hl_engine *engine;
    const hl_tree *tree;
    mpz_srcptr generation;
    hl_motion *motion;
} reduction;

static bool try_dropping(const reduction *work, const mpz_t factor, bool *dropped) {
    hl_motion shorter;
    hl_motion_init(&shorter);
    mpz_divexact(shorter.period, work->motion->period, factor);
    const bool ok = hl_test_period(work->advance, work->engine, work->tree, work->generation,
                                   &shorter, dropped);
    if (*dropped) {
        mpz_swap(work->motion->period, shorter.period);
        mpz_swap(work->motion->shift[0], shorter.shift[0]);
        mpz_swap(work->motion->shift[1], shorter.shift[1]);
    }
    hl_motion_clear(&shorter);
    return ok;
}

/* A proper factor of a composite number: by trial, and then by Pollard's rho. */
static bool find_factor(hl_context *context, const mpz_t number, mpz_t factor) {
    for (uint32_t divisor = 2; divisor <= LARGEST_TRIAL_DIVISOR; divisor++) {
        mpz_set_ui(factor, divisor);
        if (mpz_divisible_ui_p(number, divisor))
            return true;
    }
    mpz_t slow;
    mpz_t fast;
    mpz_inits(slow, fast, NULL);
    bool ok = true;
    mpz_set(factor, number);
    for (uint32_t constant = 1; ok && mpz_cmp(factor, number) == 0; constant++) {
        mpz_set(fast, slow);
        do {
            mpz_ptr walkers[] = {slow, fast, fast};
            for (size_t index = 0; index < LENGTH_OF(walkers); index++) {
                mpz_mul(walkers[index], walkers[index], walkers[index]);
                mpz_add_ui(walkers[index], walkers[index], constant);
                mpz_mod(walkers[index], walkers[index], number);
            }
            mpz_sub(factor, slow, fast);
            mpz_gcd(factor, factor, number);
            ok = hl_add_work(context, mpz_size(number) * mpz_size(number));
        } while (ok && mpz_cmp_ui(factor, 1) == 0);
    }
    mpz_clears(slow, fast, NULL);
    return ok;
}

/* `rest` is the part of the period whose primes have not been tried. */
static bool drop_factors(const reduction *work, mpz_t rest) {
    hl_context *const context = work->engine->store.context;
    mpz_t prime;
    mpz_t factor;
    mpz_t power;
    mpz_inits(prime, factor, power, NULL);
    bool ok = true;
    while (ok && mpz_cmp_ui(rest, 1) > 0) {
        /* Mostly that spares factoring a large number. */
        bool dropped = false;
        ok = try_dropping(work, rest, &dropped);
        if (dropped)
            break;
        for (mpz_set(prime, rest); ok && !mpz_probab_prime_p(prime, PRIMALITY_ROUNDS);
             mpz_swap(prime, factor))
            ok = find_factor(context, prime, factor);
        /* The exponent goes down by halves, since it may be in the thousands. */
        for (mp_bitcnt_t left = ok ? mpz_remove(rest, rest, prime) : 0; ok && left;) {
            const mp_bitcnt_t tried = (left + 1) / 2;
            mpz_pow_ui(power, prime, tried);
            ok = try_dropping(work, power, &dropped);
            left = dropped ? left - tried : tried - 1;
        }
    }
    mpz_clears(prime, factor, power, NULL);
    return ok;
}

bool hl_reduce_period(hl_advancer advance, hl_engine *engine, const hl_tree *tree,
                      const mpz_t generation, hl_motion *motion, bool *holds) {
    const reduction work = {advance, engine, tree, generation, motion};
    mpz_t rest;
    mpz_init_set(rest, motion->period);
    const bool ok = hl_test_period(advance, engine, tree, generation, motion, holds) &&
                    (!*holds || drop_factors(&work, rest));
    mpz_clear(rest);
    return ok;
}
