#include "program/commands/play_board.h"

enum { LARGEST_BOARD = 26, WIDEST_PAIR = 16 };

typedef struct diagram {
    hashlife_side pieces[LARGEST_BOARD][LARGEST_BOARD]; /* by rank */
    uint32_t counts[2];
} diagram;

const char *side_name(hashlife_side side) {
    return side == HASHLIFE_WHITE ? "White" : "Black";
}

static void copy_position(hashlife_game *game, diagram *copy) {
    const hashlife_position *const position = hashlife_game_position(game);
    *copy = (diagram){.counts = {position->white_count, position->black_count}};
    for (uint32_t rank = 0; rank < position->board; rank++)
        for (uint32_t file = 0; file < position->board; file++)
            copy->pieces[rank][file] = hashlife_game_piece(game, file, rank);
}

/* The letters tell the sides apart without colour. Those that `before` lacks are small. */
static void print_rank(FILE *stream, const diagram *shown, const diagram *before, uint32_t board,
                       uint32_t rank, bool has_colours) {
    static const char *const inks[] = {"38;5;240", "1;38;5;231", "1;38;5;16"};
    fprintf(stream, " %2u ", rank + 1);
    for (uint32_t file = 0; file < board; file++) {
        const hashlife_side side = shown->pieces[rank][file];
        if (has_colours)
            fprintf(stream, "\033[0;48;5;%d;%sm", (file + rank) % 2 ? 72 : 65, inks[side]);
        fprintf(stream, "%c ", (side == before->pieces[rank][file] ? ".OX" : ".ox")[side]);
    }
    fputs(has_colours ? "\033[m" : "", stream);
}

static void print_diagrams(FILE *stream, const diagram *all, size_t first, size_t end,
                           uint32_t board, bool has_colours) {
    for (uint32_t rank = board; rank-- > 0; fputc('\n', stream)) {
        for (size_t index = first; index < end; index++) {
            fputs(index > first ? "    " : "", stream);
            print_rank(stream, &all[index], all, board, rank, has_colours);
        }
    }
    for (size_t index = first; index < end; index++) {
        fputs(index > first ? "        " : "    ", stream);
        for (uint32_t file = 0; file < board; file++)
            fprintf(stream, "%c ", (char)('a' + file));
    }
    fputc('\n', stream);
}

void print_board(FILE *stream, hashlife_game *game, const char *move, bool has_colours) {
    const uint32_t board = hashlife_game_position(game)->board;
    diagram all[2];
    copy_position(game, &all[0]);
    const bool has_preview = move && hashlife_game_play(game, move) == HASHLIFE_OK;
    if (has_preview) {
        copy_position(game, &all[1]);
        hashlife_game_undo(game);
    }
    const bool is_beside = has_preview && board <= WIDEST_PAIR;
    fputc('\n', stream);
    print_diagrams(stream, all, 0, 1 + is_beside, board, has_colours);
    if (has_preview && !is_beside)
        print_diagrams(stream, all, 1, 2, board, has_colours);
    fprintf(stream, "    White (O) %u, Black (X) %u", all[0].counts[0], all[0].counts[1]);
    if (has_preview)
        fprintf(stream, "; %s, the preview: %u and %u", is_beside ? "on the right" : "second",
                all[1].counts[0], all[1].counts[1]);
    fputc('\n', stream);
}
