/* What the readers of all formats share. They fail with the bare cause; hl_read_with() adds the
 * file and the line. */
#ifndef HASHLIFE_FORMATS_READER_H
#define HASHLIFE_FORMATS_READER_H

#include "base/wrapping.h"
#include "engine/geometry/canvas.h"
#include "engine3d/cells.h"
#include "formats/format.h"
#include "formats/own_rule.h"
#include "formats/zip.h"

typedef struct hl_reader {
    hl_context *context;
    hl_engines *engines;
    hl_source *source;
    hl_snapshot *snapshot;
    hl_text line;
    hl_reading how;
    hl_zip zip;
    hl_own_rules own_rules;
    bool is_located;                /* the failure names its own place, or is the caller's */
    char rule_text[RULE_NAME_SIZE]; /* as the file has it; empty if it names none */
    uint64_t rule_line;
    bool annotated; /* the states are LifeHistory's or LifeSuper's, but their marks are dropped */
    bool has_marks;
    /* Whether the format's cells in this text have History's walls; or NULL. */
    bool (*finds_wall)(const char *text);
    bool is_wrapped; /* in a forum's code tags or a Markdown fence */
    bool has_position;
    uint64_t indentation; /* of the latest line that starts with '#' */
    uint64_t xlife_line;  /* the first that looks like one of Xlife's; or 0 */
    mpz_t x, y;           /* where the cells start */
    int64_t size[2];      /* as the file declares it, or 0 */
    hl_canvas canvas;
    hl_sketch sketch; /* in its place, in three dimensions */
} hl_reader;

#define hl_reader_fail(reader, ...) hl_fail((reader)->context, HASHLIFE_ERROR_INPUT, __VA_ARGS__)

/* Names the character, or its code if it does not print. Returns false. */
bool hl_reader_fail_at(hl_reader *reader, int character, const char *where);

void hl_reader_warn(const hl_reader *reader, const char *remark);

/* The same where the pattern lacks something that the file has. */
void hl_reader_leave_out(const hl_reader *reader, const char *what, const char *remark);

/* Takes the rest of the line into reader->line. NULL at the end of the text, or of the wrapping. */
const char *hl_reader_line(hl_reader *reader);

/* The same, with its indentation as plain spaces. */
const char *hl_reader_indented_line(hl_reader *reader);

/* The same for the next line that is not blank, without its indentation. */
const char *hl_reader_content(hl_reader *reader);

/* Reads a whole number with an optional sign, and moves past it and any blanks. */
bool hl_reader_integer(hl_reader *reader, const char **text, mpz_t value);

/* Reads a line's last two numbers into reader->x and reader->y. */
bool hl_reader_pair(hl_reader *reader, const char *text);

/* Reads the snapshot's generation as Golly does, with a warning if that leaves something over. */
bool hl_reader_generation(hl_reader *reader, const char **text);

/* Keeps text as a comment of this kind: 'N', 'O' or 'C'. */
bool hl_reader_comment(hl_reader *reader, char kind, const char *text);

/* Keeps a line that starts with '#' as a comment. */
bool hl_reader_hash_comment(hl_reader *reader, const char *line);

void hl_reader_note_rule(hl_reader *reader, const char *text, size_t size);

/* Settles the rule, attaches the snapshot and opens the canvas. Does nothing a second time. */
bool hl_reader_begin_cells(hl_reader *reader);

/* The same in three dimensions: opens the snapshot's solid. */
bool hl_reader_begin_solid(hl_reader *reader);

/* Turns a state of the file into one of the rule, and fails if there is none. */
bool hl_reader_map_state(hl_reader *reader, uint32_t *state);

/* For formats without a position: on a bounded grid, moves the cells to its middle. */
bool hl_reader_centre(hl_reader *reader);

/* Keeps a comment, which is the name or the origin if it starts with "Name:" or "Author:". */
bool hl_reader_labelled_comment(hl_reader *reader, const char *text);

/* One for each format. They continue where detection stopped, and leave the cells on the canvas. */
bool hl_read_rle(hl_reader *reader);
bool hl_read_rle3(hl_reader *reader);
bool hl_read_macrocell(hl_reader *reader);
bool hl_read_plaintext(hl_reader *reader);
bool hl_read_life(hl_reader *reader);
bool hl_read_mcell(hl_reader *reader);
bool hl_read_matrix(hl_reader *reader);

/* Whether the lookahead is a table of states, from its first line on. */
bool hl_is_matrix(const char *text, bool is_wrapped);

/* Xlife's #I, #B and #E lines include and define blocks. In RLE they would be comments, so they are
 * first noted, and refused once the format is known. */
void hl_note_xlife_line(hl_reader *reader, const char *line);
bool hl_refuse_xlife(hl_reader *reader);

/* Whether the line starts with an RLE header, or is a Life 1.06 cell. */
bool hl_is_rle_header(const char *line);
bool hl_is_coordinate_pair(const char *line);

/* Whether the line is the first of RLE3, or else a header in three dimensions. */
bool hl_starts_rle3(const char *line);

/* These read a line that starts with '#', which may set the rule, position or generation. */
bool hl_read_rle_comment(hl_reader *reader, const char *line);
bool hl_read_life_comment(hl_reader *reader, const char *line);

/* Runs `read` on a fresh reader, and completes the snapshot. */
bool hl_read_with(bool (*read)(hl_reader *reader), hl_engines *engines, hl_input input,
                  hl_reading how, hl_snapshot *snapshot);

#endif
