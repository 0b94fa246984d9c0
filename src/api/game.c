/* The game for two. */
#include "api/handles.h"
#include "game/computer.h"
#include "game/notation.h"

struct hashlife_game {
    hashlife_universe *universe;
    hl_terms terms;
    hl_position now;
    ARRAY(hl_position) earlier;
    hashlife_position shown;
    char squares[2][SQUARES_TEXT_SIZE], choice[SQUARES_TEXT_SIZE];
};

hashlife_status hashlife_game_new(hashlife_universe *universe, uint32_t board, uint32_t pieces,
                                  uint32_t turns, hashlife_game **game) {
    hl_context *const context = hl_enter(universe);
    *game = NULL;
    if (board == 0 || board > LARGEST_BOARD || pieces == 0)
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT,
                          "a board has 1 to %d squares a side, and a move at least 1 piece",
                          LARGEST_BOARD);
    else
        *game = hl_allocate(context, 1, sizeof **game);
    if (*game) {
        (*game)->universe = universe;
        (*game)->terms = (hl_terms){board, pieces, turns};
    }
    return context->call.status;
}

void hashlife_game_free(hashlife_game *game) {
    if (game) {
        ARRAY_FREE(&game->universe->engines.context, &game->earlier);
        hl_free(&game->universe->engines.context, game);
    }
}

static void restart(hashlife_game *game, hl_position position) {
    game->now = position;
    game->earlier.count = 0;
}

hashlife_status hashlife_game_set_up(hashlife_game *game, const char *white, const char *black) {
    hl_context *const context = hl_enter(game->universe);
    const hl_terms terms = {game->terms.board, UINT32_MAX, 0};
    hl_position opening = {0};
    hl_squares_set second;
    if (hl_read_squares(context, terms.board, white, &opening.pieces[WHITE]) &&
        hl_read_squares(context, terms.board, black, &second) &&
        hl_check_move(context, &terms, &opening, &second)) {
        opening.pieces[BLACK] = second;
        restart(game, opening);
    }
    return context->call.status;
}

static bool check_count(hl_context *context, const hashlife_game *game, uint32_t count) {
    const uint32_t most = game->terms.board * game->terms.board / 2;
    return count <= most || hl_fail(context, HASHLIFE_ERROR_ARGUMENT,
                                    "this board has room for only %u pieces each", most);
}

hashlife_status hashlife_game_deal(hashlife_game *game, uint32_t count, uint64_t seed) {
    hl_context *const context = hl_enter(game->universe);
    hl_position opening = {0};
    if (check_count(context, game, count)) {
        hl_deal(game->terms.board, count, seed, &opening);
        restart(game, opening);
    }
    return context->call.status;
}

hashlife_status hashlife_game_await_pieces(hashlife_game *game, uint32_t count) {
    hl_context *const context = hl_enter(game->universe);
    if (check_count(context, game, count))
        restart(game, (hl_position){.placements = 2 * count});
    return context->call.status;
}

hashlife_status hashlife_game_play(hashlife_game *game, const char *move) {
    hl_context *const context = hl_enter(game->universe);
    hl_squares_set added = {0};
    if (!hl_same_words(move, "pass") && hl_read_squares(context, game->terms.board, move, &added) &&
        !hl_count_squares(&added, game->terms.board))
        hl_record_failure(context, HASHLIFE_ERROR_INPUT,
                          "a move is a square, such as b2, or 'pass'");
    if (!hl_failed(context) && hl_check_move(context, &game->terms, &game->now, &added) &&
        ARRAY_PUSH(context, &game->earlier, game->now))
        hl_make_move(&game->terms, &game->now, &added);
    return context->call.status;
}

bool hashlife_game_undo(hashlife_game *game) {
    if (!game->earlier.count)
        return false;
    game->now = game->earlier.items[--game->earlier.count];
    return true;
}

const hashlife_position *hashlife_game_position(hashlife_game *game) {
    const hl_position *const now = &game->now;
    const uint32_t board = game->terms.board;
    const hashlife_side winner = hl_winner(&game->terms, now);
    hl_spell_squares(&now->pieces[WHITE], game->squares[WHITE]);
    hl_spell_squares(&now->pieces[BLACK], game->squares[BLACK]);
    game->shown = (hashlife_position){.board = board,
                                      .white = game->squares[WHITE],
                                      .black = game->squares[BLACK],
                                      .white_count = hl_count_squares(&now->pieces[WHITE], board),
                                      .black_count = hl_count_squares(&now->pieces[BLACK], board),
                                      .moves = now->moves,
                                      .placements = now->placements,
                                      .next = winner                          ? HASHLIFE_NEITHER
                                              : hl_side_to_move(now) == WHITE ? HASHLIFE_WHITE
                                                                              : HASHLIFE_BLACK,
                                      .winner = winner};
    return &game->shown;
}

hashlife_side hashlife_game_piece(const hashlife_game *game, uint32_t file, uint32_t rank) {
    if (file >= game->terms.board || rank >= game->terms.board)
        return HASHLIFE_NEITHER;
    return hl_has_square(&game->now.pieces[WHITE], file, rank)   ? HASHLIFE_WHITE
           : hl_has_square(&game->now.pieces[BLACK], file, rank) ? HASHLIFE_BLACK
                                                                 : HASHLIFE_NEITHER;
}

hashlife_status hashlife_game_choose(hashlife_game *game, uint32_t depth, double seconds,
                                     uint64_t seed, const char **move) {
    hl_context *const context = hl_enter(game->universe);
    hl_squares_set chosen;
    if (depth == 0 || depth > DEEPEST_LOOK) {
        hl_record_failure(context, HASHLIFE_ERROR_ARGUMENT, "the depth is from 1 to %d",
                          DEEPEST_LOOK);
    } else if (hl_winner(&game->terms, &game->now)) {
        hl_record_failure(context, HASHLIFE_ERROR_INPUT, "the game is over");
    } else if (hl_choose_move(context, &game->terms, &game->now, depth, seconds, seed, &chosen)) {
        hl_spell_squares(&chosen, game->choice);
        *move = *game->choice ? game->choice : "pass";
    }
    return context->call.status;
}
