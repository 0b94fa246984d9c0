/* The game for two, against its rules played square by square. */
#include "support.h"

enum { LARGEST = 26, MOVE_SIZE = 64 };

/* By file and rank, from 1, with a dead rim. */
typedef struct board {
    uint8_t squares[LARGEST + 2][LARGEST + 2];
} board;

static board board_of(hashlife_game *game) {
    board found = {{{0}}};
    const uint32_t side = hashlife_game_position(game)->board;
    for (uint32_t file = 0; file < side; file++)
        for (uint32_t rank = 0; rank < side; rank++)
            found.squares[file + 1][rank + 1] = (uint8_t)hashlife_game_piece(game, file, rank);
    return found;
}

static board stepped(const board *now, uint32_t side, uint32_t totals[3]) {
    board next = {{{0}}};
    for (uint32_t file = 1; file <= side; file++)
        for (uint32_t rank = 1; rank <= side; rank++) {
            uint32_t around[3] = {0};
            for (uint32_t near = 0; near < 9; near++)
                around[now->squares[file + near / 3 - 1][rank + near % 3 - 1]] += near != 4;
            const uint32_t count = around[HASHLIFE_WHITE] + around[HASHLIFE_BLACK];
            const uint8_t own = now->squares[file][rank];
            if (own && (count == 2 || count == 3))
                next.squares[file][rank] = own;
            else if (count == 3)
                next.squares[file][rank] =
                    around[HASHLIFE_WHITE] > 1 ? HASHLIFE_WHITE : HASHLIFE_BLACK;
            totals[next.squares[file][rank]]++;
        }
    return next;
}

/* Adds up to `pieces` at random to the board, and names them. */
static void random_move(uint64_t *random, const hashlife_position *position, uint32_t pieces,
                        board *plain, char move[MOVE_SIZE]) {
    char *out = move;
    stpcpy(move, "pass");
    for (uint32_t attempt = 0; pieces && attempt < 20; attempt++) {
        const int32_t file = random_between(random, 1, (int32_t)position->board);
        const int32_t rank = random_between(random, 1, (int32_t)position->board);
        if (plain->squares[file][rank])
            continue;
        plain->squares[file][rank] = (uint8_t)position->next;
        out += snprintf(out, 8, "%s%c%d", out == move ? "" : ",", 'a' + file - 1, rank & 31);
        pieces--;
    }
}

static hashlife_side winner_of(const uint32_t totals[3], bool is_last) {
    const uint32_t white = totals[HASHLIFE_WHITE];
    const uint32_t black = totals[HASHLIFE_BLACK];
    if (white && black && !is_last)
        return HASHLIFE_NEITHER;
    return white == black ? HASHLIFE_BOTH : white > black ? HASHLIFE_WHITE : HASHLIFE_BLACK;
}

static void games_follow_the_rules(void **state) {
    uint64_t random = seeded(41);
    hashlife_universe *const universe = new_universe(false);
    for (uint32_t round = 0; round < rounds(200); round++) {
        const uint32_t side = (uint32_t)random_between(&random, 3, LARGEST);
        const int32_t pieces = random_between(&random, 1, 4);
        const uint32_t turns = (uint32_t)random_between(&random, 1, 12);
        hashlife_game *game = NULL;
        assert_ok(universe, hashlife_game_new(universe, side, (uint32_t)pieces, turns, &game));
        assert_ok(universe, hashlife_game_deal(game, side * side / 6, round));
        const board opening = board_of(game);
        board plain = opening;
        uint32_t moves = 0;
        while (!hashlife_game_position(game)->winner) {
            char move[MOVE_SIZE];
            uint32_t totals[3] = {0};
            assert_int_equal(hashlife_game_position(game)->next, 1 + moves++ % 2);
            random_move(&random, hashlife_game_position(game),
                        (uint32_t)random_between(&random, 0, pieces), &plain, move);
            plain = stepped(&plain, side, totals);
            assert_ok(universe, hashlife_game_play(game, move));
            const board found = board_of(game);
            assert_memory_equal(&found, &plain, sizeof plain);
            assert_int_equal(hashlife_game_position(game)->winner,
                             winner_of(totals, moves == 2 * turns));
        }
        assert_int_equal(hashlife_game_play(game, "pass"), HASHLIFE_ERROR_INPUT);
        while (hashlife_game_undo(game))
            moves--;
        plain = board_of(game);
        assert_int_equal(moves, 0);
        assert_memory_equal(&opening, &plain, sizeof plain);
        hashlife_game_free(game);
    }
    hashlife_universe_free(universe);
}

static void the_computer_beats_a_random_player(void **state) {
    uint64_t random = 42;
    hashlife_universe *const universe = new_universe(false);
    hashlife_game *game = NULL;
    uint32_t wins = 0;
    assert_ok(universe, hashlife_game_new(universe, 8, 1, 40, &game));
    for (uint32_t seed = 0; seed < 100; seed++) {
        const hashlife_side computer = seed % 2 ? HASHLIFE_WHITE : HASHLIFE_BLACK;
        assert_ok(universe, hashlife_game_deal(game, 10, seed));
        while (!hashlife_game_position(game)->winner) {
            char guess[MOVE_SIZE];
            const char *move = guess;
            board plain = board_of(game);
            random_move(&random, hashlife_game_position(game), 1, &plain, guess);
            if (hashlife_game_position(game)->next == computer)
                assert_ok(universe, hashlife_game_choose(game, 3, 0, seed, &move));
            assert_ok(universe, hashlife_game_play(game, move));
        }
        wins += hashlife_game_position(game)->winner == computer;
    }
    print_message("the computer won %u of 100\n", wins);
    assert_in_range(wins, 90, 100);
    hashlife_game_free(game);
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(games_follow_the_rules),
                                       cmocka_unit_test(the_computer_beats_a_random_player)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
