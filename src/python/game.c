/* The game for two. */
#include "python/session.h"
#include "python/shapes.h"

FUNCTION(new_game) {
    int numbers[3];
    hashlife_game *game = NULL;
    if (!PyArg_ParseTuple(given, "iii", &numbers[0], &numbers[1], &numbers[2]) || !enter(0))
        return NULL;
    const bool ok = RUN(hashlife_game_new(universe, (uint32_t)numbers[0], (uint32_t)numbers[1],
                                          (uint32_t)numbers[2], &game));
    return leave(ok ? wrap(HANDLE_GAME, game) : NULL);
}

FUNCTION(set_up) {
    hashlife_game *game = NULL;
    const char *white = NULL;
    const char *black = NULL;
    if (!PyArg_ParseTuple(given, "O&ss", to_game, &game, &white, &black) || !enter(0))
        return NULL;
    return leave(none_if(RUN(hashlife_game_set_up(game, white, black))));
}

/* Without a seed, the players place the pieces. */
FUNCTION(deal) {
    hashlife_game *game = NULL;
    int count = 0;
    unsigned long long seed = 0;
    if (!PyArg_ParseTuple(given, "O&i|K", to_game, &game, &count, &seed) || !enter(0))
        return NULL;
    const bool has_seed = PyTuple_GET_SIZE(given) == 3;
    return leave(none_if(RUN(has_seed ? hashlife_game_deal(game, (uint32_t)count, seed)
                                      : hashlife_game_await_pieces(game, (uint32_t)count))));
}

FUNCTION(play) {
    hashlife_game *game = NULL;
    const char *move = NULL;
    if (!PyArg_ParseTuple(given, "O&s", to_game, &game, &move) || !enter(0))
        return NULL;
    return leave(none_if(RUN(hashlife_game_play(game, move))));
}

FUNCTION(undo) {
    hashlife_game *game = NULL;
    if (!PyArg_ParseTuple(given, "O&", to_game, &game) || !enter(0))
        return NULL;
    return leave(PyBool_FromLong(hashlife_game_undo(game)));
}

FUNCTION(position) {
    hashlife_game *game = NULL;
    if (!PyArg_ParseTuple(given, "O&", to_game, &game) || !enter(0))
        return NULL;
    return leave(fields_of(hashlife_game_position(game), position_shape));
}

FUNCTION(choose) {
    hashlife_game *game = NULL;
    int depth = 0;
    double seconds = 0;
    unsigned long long seed = 0;
    const char *move = NULL;
    if (!PyArg_ParseTuple(given, "O&idK", to_game, &game, &depth, &seconds, &seed) || !enter(0))
        return NULL;
    return leave(RUN(hashlife_game_choose(game, (uint32_t)depth, seconds, seed, &move))
                     ? text_of(move)
                     : NULL);
}

PyMethodDef game_functions[] = {LISTED(new_game), LISTED(set_up),   LISTED(deal),   LISTED(play),
                                LISTED(undo),     LISTED(position), LISTED(choose), {0}};
