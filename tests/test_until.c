/* Windows and events, against counting at every generation. */
#include "analysis/events/forecast.h"
#include "analysis/events/range.h"
#include "automaton.h"

typedef struct frame {
    int32_t fields[4];
    char texts[4][16];
    hashlife_rectangle shown;
} frame;

static const hashlife_rectangle *random_frame(uint64_t *random, frame *window, int32_t x, int32_t y,
                                              int32_t reach) {
    for (size_t field = 0; field < 4; field++) {
        window->fields[field] = field < 2
                                    ? (field ? y : x) + random_between(random, -reach, reach / 4)
                                    : random_between(random, 1, 2 * reach);
        snprintf(window->texts[field], sizeof *window->texts, "%d", window->fields[field]);
    }
    window->shown = (hashlife_rectangle){window->texts[0], window->texts[1], window->texts[2],
                                         window->texts[3]};
    return &window->shown;
}

static uint64_t count_within(const grid *cells, const frame *window) {
    const int32_t whole[] = {cells->left, cells->top, cells->width, cells->height};
    const int32_t *const box = window ? window->fields : whole;
    uint64_t count = 0;
    for (int32_t y = box[1]; y < box[1] + box[3]; y++)
        for (int32_t x = box[0]; x < box[0] + box[2]; x++)
            count += grid_state(cells, x, y) != 0;
    return count;
}

/* Populations from the pattern's own generation on. */
typedef struct record {
    hashlife_pattern *pattern;
    const hashlife_rectangle *window;
    uint64_t first;
    uint64_t *counts;
    size_t length;
} record;

static bool note_sample(const hashlife_sample *sample, void *data) {
    record *const seen = data;
    seen->counts[seen->length++] = strtoull(sample->population, NULL, 10);
    return true;
}

static record take_curve(hashlife_pattern *pattern, const hashlife_rectangle *window, size_t length,
                         uint32_t flags) {
    record seen = {pattern, window, strtoull(hashlife_generation(pattern), NULL, 10),
                   calloc(length, sizeof(uint64_t)), 0};
    char last[24];
    snprintf(last, sizeof last, "%ju", (uintmax_t)(seen.first + length - 1));
    assert_ok(pattern->universe, hashlife_curve_within(pattern, window, NULL, last, "1", 0, flags,
                                                       note_sample, &seen));
    assert_int_equal(seen.length, length);
    return seen;
}

/* Asks for counts that occur, and for ones just beyond. */
static void check_events(const record *seen, uint64_t *random, uint32_t questions) {
    for (uint32_t question = 0; question < questions; question++) {
        const bool is_rising = question % 2;
        const size_t length = seen->length - random_bits(random) % (seen->length / 2);
        uint64_t wanted = seen->counts[random_bits(random) % length];
        for (size_t time = 0; question % 6 >= 2 && time < length; time++)
            wanted = is_rising ? MAXIMUM(wanted, seen->counts[time])
                               : MINIMUM(wanted, seen->counts[time]);
        if (question % 6 >= 4)
            wanted += is_rising ? 1 : wanted ? UINT64_MAX : 0;
        size_t expected = 0;
        while (expected < length &&
               (is_rising ? seen->counts[expected] < wanted : seen->counts[expected] > wanted))
            expected++;
        char count[24];
        char last[24];
        snprintf(count, sizeof count, "%ju", (uintmax_t)wanted);
        snprintf(last, sizeof last, "%ju", (uintmax_t)(seen->first + length - 1));
        const hashlife_event *event = NULL;
        assert_ok(seen->pattern->universe,
                  hashlife_until(seen->pattern, is_rising ? HASHLIFE_AT_LEAST : HASHLIFE_AT_MOST,
                                 count, seen->window, last, &event));
        assert_int_equal(event->found, expected < length ? HASHLIFE_YES : HASHLIFE_NO);
        assert_int_equal(strtoull(event->generation, NULL, 10),
                         seen->first + MINIMUM(expected, length - 1));
    }
}

static void short_runs_match_the_plain_stepper(void **state) {
    uint64_t random = seeded(73);
    for (uint32_t round = 0; round < rounds(6 * KINDS); round++) {
        hashlife_universe *const universe = new_universe(round % 5 == 0);
        automaton rule = random_automaton(&random, (rule_kind)(round % KINDS));
        if (round % 7 == 6 && rule.kind <= KIND_LIFE_LIKE)
            bound_automaton(&random, &rule, "PT"[round % 2], 40);
        grid cells = automaton_soup(&random, &rule, 24);
        frame box;
        const hashlife_rectangle *const window =
            round % 4 ? random_frame(&random, &box, cells.left, cells.top, 50) : NULL;
        hashlife_pattern *const start = grid_to_pattern(universe, &cells, rule.name, round % 3);
        const record seen = take_curve(start, window, rule.kind ? 90 : 500,
                                       round % 8 == 1 ? HASHLIFE_CURVE_BOUNDS : 0);
        for (size_t time = 0; time < seen.length; time++) {
            assert_int_equal(seen.counts[time], count_within(&cells, window ? &box : NULL));
            automaton_step(&rule, &cells, seen.first + time);
        }
        /* On a slow clock, spans soon take turns with counting. */
        make_up_time(universe, round % 8 < 4);
        check_events(&seen, &random, 6);
        free(seen.counts);
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
}

static void check_range(const record *seen, uint32_t length_log) {
    hl_engine *const engine = seen->pattern->snapshot.engine;
    hl_box box;
    hl_window window;
    hl_box_init(&box);
    assert_true(!seen->window || hl_read_rectangle(engine->store.context, seen->window, &box));
    hl_histories histories = {.engine = engine,
                              .window = hl_window_init(&window, seen->window ? &box : NULL)};
    hl_ranges ranges = {.histories = &histories};
    hl_extent range;
    assert_true(hl_range_of(&ranges, seen->pattern->snapshot.tree, length_log, &range));
    uint64_t peak = 0;
    for (size_t time = 0; time < (size_t)1 << length_log; time++) {
        assert_in_range(seen->counts[time], range.least, range.most);
        peak = MAXIMUM(peak, seen->counts[time]);
    }
    assert_in_range(range.most, peak, 16 * peak);
    hl_ranges_forget(&ranges);
    hl_histories_forget(&histories);
    hl_window_clear(&window);
    hl_box_clear(&box);
}

/* Long enough for ranges, recurrences and laws. The curve is checked by cropping. */
static void long_runs_match_their_curves(void **state) {
    static const char *const operands[] = {"gosper-gun",  "r-pentomino",       "lwss",
                                           "glider@rcw",  "gosper-gun@rot180", "soup:12x12,5",
                                           "spacefiller", "queen-bee-shuttle"};
    enum { LENGTH_LOG = 15 };
    uint64_t random = seeded(74);
    for (uint32_t round = 0; round < rounds(24); round++) {
        hashlife_universe *const universe = new_universe(false);
        hashlife_pattern *start = NULL;
        frame box;
        universe->engines.context.is_eager = round % 3 == 0;
        assert_ok(universe, hashlife_open(universe, operands[round % 8], NULL, &start));
        const hashlife_rectangle *const window =
            round < 6 ? NULL : random_frame(&random, &box, 0, 0, round % 5 ? 6000 : 90);
        /* A corner that is close, or that the pattern just touches. */
        if (round % 3 == 0 && window) {
            box.shown = (hashlife_rectangle){round % 2 ? "0" : "-900", "0", "7000", "9000"};
        }
        if (round % 7 == 3)
            assert_ok(universe, hashlife_set_memory_limit(universe, (size_t)3 << 20));
        const record seen = take_curve(start, window, (size_t)1 << LENGTH_LOG, 0);
        for (uint32_t sample = 0; window && sample < 5; sample++) {
            const uint64_t time = random_bits(&random) % seen.length;
            hashlife_pattern *cropped = NULL;
            assert_ok(universe, hashlife_crop(advanced_by(start, time), window, &cropped));
            assert_int_equal(seen.counts[time], strtoull(population(cropped), NULL, 10));
        }
        if (round % 7 != 3)
            check_range(&seen, LENGTH_LOG);
        check_events(&seen, &random, 6);
        free(seen.counts);
        hashlife_universe_free(universe);
    }
}

static void laws_are_solved_exactly(void **state) {
    enum { LONGEST_PERIOD = 5, PERIODS = 40 };
    uint64_t random = seeded(75);
    hl_context context = {0};
    for (uint32_t round = 0; round < rounds(2000); round++) {
        int64_t values[LONGEST_PERIOD * PERIODS];
        const int32_t period = random_between(&random, 1, LONGEST_PERIOD);
        const int64_t bend = random_between(&random, 0, 2);
        for (int32_t time = 0; time < period * PERIODS; time++)
            values[time] = time < period ? random_between(&random, 300, 340)
                           : time < 2 * period
                               ? values[time - period] + random_between(&random, bend ? -20 : 0, 9)
                               : 2 * values[time - period] - values[time - 2 * period] + bend;
        hl_forecast forecast = {.law.period = (uint64_t)period, .values.items = values};
        const int32_t first = random_between(&random, 0, period * PERIODS / 2);
        const int32_t last = random_between(&random, first, period * PERIODS);
        const int32_t wanted = random_between(&random, 80, 700);
        int32_t expected = first;
        while (expected < last &&
               (round % 2 ? values[expected] > wanted : values[expected] < wanted))
            expected++;
        mpz_t count;
        mpz_t begin;
        mpz_t end;
        mpz_init_set_si(forecast.first, 7);
        mpz_init_set_si(count, wanted);
        mpz_init_set_si(begin, 7 + first);
        mpz_init_set_si(end, 7 + last);
        assert_true(hl_forecast_event(
            &context, &forecast, (hl_goal){(hashlife_relation)(round % 2), count}, begin, end));
        assert_int_equal(mpz_get_si(end), 7 + expected);
        mpz_clears(forecast.first, count, begin, end, NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_runs_match_the_plain_stepper),
        cmocka_unit_test(long_runs_match_their_curves),
        cmocka_unit_test(laws_are_solved_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
