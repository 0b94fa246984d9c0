/* hashlife play: the game for two. */
#include "base/text.h"
#include "program/commands/commands.h"
#include "program/commands/play_board.h"
#include "program/output.h"
#include "program/print.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    USUAL_BOARD = 8,
    LARGEST_BOARD = 26,
    USUAL_DEPTH = 5,
    DEEPEST = 32,
    USUAL_TURNS = 40,
    SQUARES_PER_PIECE = 6
};

typedef struct match {
    session *session;
    hashlife_game *game;
    hashlife_side computer;
    uint64_t board, pieces, turns, start, seed, depth;
    double seconds;
    FILE *screen; /* for what is not the result */
    bool has_colours, is_watched;
} match;

/* The place of the option's value among its choices, from 1; 0 if it is absent. */
static int read_options(match *job) {
    session *const current = job->session;
    uint32_t computer = 0;
    int status = read_choice(current->arguments, OPTION_COMPUTER, &computer);
    job->computer = (hashlife_side)computer;
    job->turns =
        option_value(current, OPTION_MOVES) && job->computer != HASHLIFE_BOTH ? 0 : USUAL_TURNS;
    job->seconds = option_value(current, OPTION_DEPTH) ? 0 : 1;
    job->depth = option_value(current, OPTION_THINK) ? DEEPEST : USUAL_DEPTH;
    job->is_watched = !option_value(current, OPTION_MOVES) &&
                      (job->computer != HASHLIFE_BOTH || !option_value(current, OPTION_JSON));
    job->seed = job->is_watched && isatty(STDIN_FILENO) ? (uint64_t)time(NULL) % 1000000 : 0;
    status = status ? status : session_count(current, OPTION_BOARD, 1, LARGEST_BOARD, &job->board);
    job->start = job->board * job->board / SQUARES_PER_PIECE;
    status = status ? status : session_count(current, OPTION_PIECES, 1, UINT32_MAX, &job->pieces);
    status = status ? status : session_count(current, OPTION_TURNS, 1, INT32_MAX, &job->turns);
    status =
        status ? status
               : session_count(current, OPTION_START, 1, job->board * job->board / 2, &job->start);
    status = status ? status : session_count(current, OPTION_SEED, 0, INT64_MAX, &job->seed);
    status = status ? status : session_count(current, OPTION_DEPTH, 1, DEEPEST, &job->depth);
    return status ? status : session_seconds(current, OPTION_THINK, &job->seconds);
}

static int set_up(match *job) {
    session *const current = job->session;
    const char *const white = option_value(current, OPTION_WHITE);
    const char *const black = option_value(current, OPTION_BLACK);
    enum { AT_RANDOM = 1, IN_TURN };
    uint32_t opening = 0;
    const int status = read_choice(current->arguments, OPTION_OPENING, &opening);
    if (status)
        return status;
    if ((white || black) && (opening || option_value(current, OPTION_START)))
        return usage_error(
            current->arguments,
            "--white and --black are the opening, so they go without --opening and --start");
    hashlife_status outcome =
        hashlife_game_new(current->universe, (uint32_t)job->board, (uint32_t)job->pieces,
                          (uint32_t)job->turns, &job->game);
    if (outcome == HASHLIFE_OK)
        outcome =
            white || black ? hashlife_game_set_up(job->game, white ? white : "", black ? black : "")
            : opening == IN_TURN ? hashlife_game_await_pieces(job->game, (uint32_t)job->start)
                                 : hashlife_game_deal(job->game, (uint32_t)job->start, job->seed);
    return session_report(current, outcome, "the opening");
}

static bool is_turn_of(const match *job, hashlife_side sides) {
    return hashlife_game_position(job->game)->next & sides;
}

static int let_computer_move(match *job) {
    while (is_turn_of(job, job->computer)) {
        const hashlife_side side = hashlife_game_position(job->game)->next;
        const char *move = NULL;
        if (job->is_watched && job->computer == HASHLIFE_BOTH)
            print_board(job->screen, job->game, NULL, job->has_colours);
        hashlife_status status = monitor_is_in_time(&job->session->monitor)
                                     ? hashlife_game_choose(job->game, (uint32_t)job->depth,
                                                            job->seconds, job->seed, &move)
                                     : HASHLIFE_CANCELLED;
        status = status ? status : hashlife_game_play(job->game, move);
        if (status != HASHLIFE_OK)
            return session_report(job->session, status, NULL);
        if (job->is_watched)
            fprintf(job->screen, "%s plays %s.\n", side_name(side), move);
    }
    return 0;
}

/* Against the computer, these are the other side's. A blank after a comma does not end a move. */
static int play_listed(match *job, const char *list) {
    static const char blanks[] = " \t\r\n";
    int status = 0;
    for (size_t length = 0, number = 1; status == 0 && *(list += strspn(list, blanks));
         list += length, number++) {
        for (length = strcspn(list, blanks); list[length] && list[length - 1] == ',';
             length += strcspn(list + length, blanks))
            length += strspn(list + length, blanks);
        char subject[48];
        snprintf(subject, sizeof subject, "move %zu of --moves", number);
        char *const move = strndup(list, length);
        status = !move                            ? report_no_memory()
                 : job->computer == HASHLIFE_BOTH ? 0
                                                  : let_computer_move(job);
        status = status
                     ? status
                     : session_report(job->session, hashlife_game_play(job->game, move), subject);
        free(move);
    }
    return status ? status : let_computer_move(job);
}

static void explain(const match *job) {
    fprintf(job->screen,
            "Add up to %" PRIu64
            " piece%s to empty squares; then Life takes a step. A newborn has the colour\n"
            "of most of its parents. Leave the other side no pieces, or have more after %" PRIu64
            " moves each.\n"
            "Type a square (b2%s), pass, try b2 (a preview), hint, undo, help or quit. The seed is "
            "%" PRIu64 ".\n",
            job->pieces, job->pieces > 1 ? "s" : "", job->turns, job->pieces > 1 ? " or b2,c3" : "",
            job->seed);
}

/* Back to a person's latest turn. */
static bool take_back(const match *job) {
    bool ok = hashlife_game_undo(job->game);
    while (ok && is_turn_of(job, job->computer))
        ok = hashlife_game_undo(job->game);
    return ok;
}

/* Returns whether the position has changed. */
static bool obey(match *job, const char *line) {
    const bool is_hint = hl_same_words(line, "hint");
    const bool is_trial = is_hint || hl_starts_with(line, "try ") || *line == '?';
    const char *move = is_trial ? line + (*line == '?' ? 1 : strlen("try ")) : line;
    move += strspn(move, " \t");
    if (hl_same_words(line, "help") || strcmp(line, "?") == 0) {
        explain(job);
    } else if (hl_same_words(line, "undo")) {
        fputs(take_back(job) ? "Taken back.\n" : "There is nothing to take back.\n", job->screen);
        return true;
    } else if ((is_hint && hashlife_game_choose(job->game, (uint32_t)job->depth, job->seconds,
                                                job->seed, &move) != HASHLIFE_OK) ||
               hashlife_game_play(job->game, move) != HASHLIFE_OK) {
        fprintf(job->screen, "No: %s.\n", hashlife_message(job->session->universe));
    } else if (is_trial) {
        hashlife_game_undo(job->game);
        print_board(job->screen, job->game, move, job->has_colours);
        if (is_hint)
            fprintf(job->screen, "That is after %s.\n", move);
    } else {
        return true;
    }
    return false;
}

static void prompt(const match *job) {
    const hashlife_position *const position = hashlife_game_position(job->game);
    if (position->placements)
        fprintf(job->screen, "%s, place a piece (%u to go): ", side_name(position->next),
                (position->placements + 1) / 2);
    else
        fprintf(job->screen, "%s, move %u of %" PRIu64 ": ", side_name(position->next),
                position->moves / 2 + 1, job->turns);
    fflush(job->screen);
}

/* NULL at the end of the input. */
static const char *read_line(match *job, char **line, size_t *size) {
    monitor_bound_waits(&job->session->monitor);
    ssize_t length = caught_signal() ? -1 : getline(line, size, stdin);
    let_waits_last();
    if (length < 0 || !isatty(STDIN_FILENO))
        fputc('\n', job->screen);
    while (length > 0 && hl_is_space((*line)[length - 1]))
        (*line)[--length] = '\0';
    return length < 0 ? NULL : *line + strspn(*line, " \t");
}

static int converse(match *job) {
    char *buffer = NULL;
    size_t size = 0;
    int status = 0;
    if (job->is_watched && job->computer != HASHLIFE_BOTH)
        explain(job);
    for (bool has_changed = true;
         (status = let_computer_move(job)) == 0 && is_turn_of(job, HASHLIFE_BOTH);) {
        if (has_changed)
            print_board(job->screen, job->game, "pass", job->has_colours);
        prompt(job);
        const char *const line = read_line(job, &buffer, &size);
        if (!line || hl_same_words(line, "quit"))
            break;
        has_changed = obey(job, line);
    }
    free(buffer);
    return status || monitor_is_in_time(&job->session->monitor)
               ? status
               : session_report(job->session, HASHLIFE_CANCELLED, NULL);
}

static int report(const match *job) {
    static const char *const winners[] = {NULL, "white", "black", "draw"};
    const hashlife_position *const position = hashlife_game_position(job->game);
    if (option_value(job->session, OPTION_JSON))
        return print_json(json_pack("{ss ss so ss?}", "white", position->white, "black",
                                    position->black, "moves", json_sprintf("%u", position->moves),
                                    "winner", winners[position->winner]));
    print_board(stdout, job->game, NULL, job->has_colours);
    printf("After %u move%s, ", position->moves, position->moves == 1 ? "" : "s");
    if (position->winner == HASHLIFE_BOTH)
        puts("it is a draw.");
    else if (position->winner)
        printf("%s has won.\n", side_name(position->winner));
    else
        printf("%s is to move.\n  --white '%s' --black '%s'\n", side_name(position->next),
               position->white, position->black);
    return 0;
}

int play_command(session *current) {
    const bool is_json = option_value(current, OPTION_JSON) != NULL;
    const char *const moves = option_value(current, OPTION_MOVES);
    match job = {.session = current,
                 .board = USUAL_BOARD,
                 .pieces = 1,
                 .screen = is_json ? stderr : stdout,
                 .has_colours = !is_json && terminal_has_colours()};
    current->monitor.shows_progress = false;
    monitor_start(&current->monitor, "the game");
    int status = read_options(&job);
    status = status ? status : set_up(&job);
    status = status ? status : moves ? play_listed(&job, moves) : converse(&job);
    const int printed = job.game && (status == 0 || status == EXIT_LIMIT) ? report(&job) : 0;
    hashlife_game_free(job.game);
    return status ? status : printed;
}
