/* Macrocell: a tree, one node per line. Its root is centred as ours is, so its nodes become ours
 * one for one; only those smaller than a leaf are kept aside until their leaf comes. */
#include "engine/store/collect.h"
#include "formats/reader.h"

#include <inttypes.h>

enum { PICTURE_LEVEL = 3, PICTURE_SIDE = 8 };

/* A node below LEAF_LEVEL. */
typedef struct fragment {
    bool is_picture;
    union {
        uint8_t rows[PICTURE_SIDE];
        hl_quad parts; /* line numbers, or states at level 1 */
    };
} fragment;

/* Both `levels` and `squares` go by the file's node numbers. The square of a fragment is
 * FIRST_LITERAL + its index. */
typedef struct macrocell {
    hl_reader *reader;
    ARRAY(uint32_t) levels;
    hl_squares squares;
    hl_root root;
    ARRAY(fragment) fragments;
    ARRAY(bool) has_parent;
    uint32_t root_level; /* as our own files declare it; else 0 */
    bool has_timeline;
} macrocell;

static bool reserve_line(macrocell *file, hl_store *store) {
    hl_context *const context = store->context;
    return (file->levels.count < UINT32_MAX - FIRST_LITERAL - 4 || hl_fail_memory_limit(context)) &&
           ARRAY_RESERVE(context, &file->levels, 2) && ARRAY_RESERVE(context, &file->squares, 2) &&
           ARRAY_RESERVE(context, &file->fragments, 1) &&
           ARRAY_RESERVE(context, &file->has_parent, 2) && hl_store_reserve(store, 1, 1);
}

static void add_square(macrocell *file, uint32_t level, hl_square square) {
    file->levels.items[file->levels.count++] = level;
    file->squares.items[file->squares.count++] = square;
    file->has_parent.items[file->has_parent.count++] = false;
}

static void add_fragment(macrocell *file, uint32_t level, fragment added) {
    add_square(file, level, FIRST_LITERAL + (uint32_t)file->fragments.count);
    file->fragments.items[file->fragments.count++] = added;
}

static void paint_node(const macrocell *file, uint32_t number, uint32_t x, uint32_t y,
                       uint32_t *leaf);

static void paint_parts(const macrocell *file, const hl_quad *parts, uint32_t level, uint32_t x,
                        uint32_t y, uint32_t *leaf) {
    for (uint32_t part = 0; part < 4; part++) {
        const uint32_t left = x + (part % 2 << (level - 1));
        const uint32_t top = y + (part / 2 << (level - 1));
        if (level == 1)
            hl_leaf_paint(leaf, top, 1U << left, parts->part[part]);
        else if (parts->part[part])
            paint_node(file, parts->part[part], left, top, leaf);
    }
}

static void paint_node(const macrocell *file, uint32_t number, uint32_t x, uint32_t y,
                       uint32_t *leaf) {
    const fragment *const node =
        &file->fragments.items[file->squares.items[number] - FIRST_LITERAL];
    if (!node->is_picture)
        paint_parts(file, &node->parts, file->levels.items[number], x, y, leaf);
    for (uint32_t row = 0; node->is_picture && row < PICTURE_SIDE; row++)
        leaf[y + row] |= (uint32_t)node->rows[row] << x;
}

static bool read_picture(macrocell *file, const char *line) {
    fragment picture = {.is_picture = true};
    uint32_t x = 0;
    uint32_t y = 0;
    for (; *line; line++) {
        if (*line != '.' && *line != '*' && *line != '$')
            return hl_reader_fail_at(file->reader, *line, "in a Macrocell leaf");
        if (*line == '*' && (x >= PICTURE_SIDE || y >= PICTURE_SIDE))
            return hl_reader_fail(file->reader, "a Macrocell leaf is larger than 8x8");
        if (*line == '*')
            picture.rows[y] |= (uint8_t)(1U << x);
        x = *line == '$' ? 0 : x + 1;
        y += *line == '$';
    }
    add_fragment(file, PICTURE_LEVEL, picture);
    return true;
}

/* A number too large for 32 bits reads as UINT32_MAX, which no check lets pass. */
static bool take_field(const char **line, uint32_t *field) {
    const char *text = *line;
    uint64_t value = 0;
    if (!hl_is_digit(*text))
        return false;
    for (; hl_is_digit(*text); text++)
        value = MINIMUM(value * 10 + (uint64_t)(*text - '0'), UINT32_MAX);
    while (*text == ' ' || *text == '\t')
        text++;
    *line = text;
    *field = (uint32_t)value;
    return true;
}

static bool check_child(const macrocell *file, uint32_t level, uint32_t child) {
    if (child >= file->levels.count)
        return hl_reader_fail(file->reader, "node %" PRIu32 " is used before it is defined", child);
    file->has_parent.items[child] = true;
    return child == 0 || file->levels.items[child] == level - 1 ||
           hl_reader_fail(file->reader,
                          "node %" PRIu32 " has level %" PRIu32
                          ", so it cannot be a child at level %" PRIu32,
                          child, file->levels.items[child], level);
}

static bool read_node(macrocell *file, const char *line) {
    hl_store *const store = file->reader->canvas.store;
    uint32_t level = 0;
    hl_quad parts = {0};
    bool complete = take_field(&line, &level);
    for (uint32_t part = 0; part < 4; part++)
        complete = complete && take_field(&line, &parts.part[part]);
    if (!complete || *line)
        return hl_reader_fail(file->reader, "expected a Macrocell node: a level and four children");
    if (level == 0 || level > MAXIMUM_LEVEL)
        return hl_reader_fail(file->reader, "a level must be from 1 to %d", MAXIMUM_LEVEL);
    for (uint32_t part = 0; part < 4; part++)
        if (level == 1 ? !hl_reader_map_state(file->reader, &parts.part[part])
                       : !check_child(file, level, parts.part[part]))
            return false;
    if (level < LEAF_LEVEL) {
        add_fragment(file, level, (fragment){.parts = parts});
    } else if (level == LEAF_LEVEL) {
        uint32_t leaf[MAXIMUM_LEAF_WORDS];
        memset(leaf, 0, store->leaves.item_size);
        paint_parts(file, &parts, level, 0, 0, leaf);
        add_square(file, level, hl_store_intern(store, leaf));
    } else {
        for (uint32_t part = 0; part < 4; part++)
            parts.part[part] = file->squares.items[parts.part[part]];
        add_square(file, level, hl_store_join(store, parts));
    }
    return true;
}

static bool read_comment(macrocell *file, const char *line) {
    hl_reader *const reader = file->reader;
    const char *text = line;
    if (strncmp(line, "#FRAME", strlen("#FRAME")) == 0) {
        hl_reader_leave_out(reader, "its timeline", NULL);
        return file->has_timeline = true;
    }
    if (hl_take_word(&text, "#G") && (hl_is_digit(*text) || *text == '-'))
        return hl_reader_generation(reader, &text);
    /* A rule follows a blank or holds a digit; "#Really" is a comment. */
    text = line;
    if (!hl_take_word(&text, "#R") ||
        (text == line + 2 && (strpbrk(text, " \t") || !strpbrk(text, "0123456789"))))
        return hl_reader_hash_comment(reader, line);
    if (reader->snapshot->engine && !reader->how.rule)
        return hl_reader_fail(reader, "the rule must come before the nodes");
    hl_reader_note_rule(reader, text, strlen(text));
    return true;
}

static bool read_line(macrocell *file, const char *line) {
    hl_reader *const reader = file->reader;
    if (*line == '#')
        return read_comment(file, line);
    if (!reader->snapshot->engine) {
        if (!hl_reader_begin_cells(reader))
            return false;
        hl_store_add_root(reader->canvas.store, &file->root);
    }
    if (!WITH_RECOVERY(reader->canvas.store, reserve_line(file, reader->canvas.store)))
        return false;
    if (file->levels.count == 0)
        add_square(file, 0, EMPTY);
    return hl_is_digit(*line) ? read_node(file, line) : read_picture(file, line);
}

/* Centres a root that is no larger than a leaf in a block. */
static bool place_small_root(const macrocell *file, uint32_t number, hl_canvas *canvas) {
    hl_store *const store = canvas->store;
    const uint32_t level = file->levels.items[number];
    const uint32_t offset = (LEAF_SIDE - (1U << level)) / 2;
    if (!hl_store_reserve(store, 1, 4))
        return false;
    uint32_t centre[MAXIMUM_LEAF_WORDS] = {0};
    if (level == LEAF_LEVEL)
        memcpy(centre, hl_leaf_words(store, file->squares.items[number]), store->leaves.item_size);
    else
        paint_node(file, number, offset, offset, centre);
    hl_quad children;
    for (uint32_t part = 0; part < 4; part++) {
        const uint32_t *const empty = hl_leaf_words(store, EMPTY);
        const uint32_t *block[4] = {empty, empty, empty, empty};
        uint32_t leaf[MAXIMUM_LEAF_WORDS];
        block[3 - part] = centre;
        hl_leaf_window(block, store->planes, LEAF_SIDE / 2, LEAF_SIDE / 2, leaf);
        children.part[part] = hl_store_intern(store, leaf);
    }
    canvas->tree = (hl_tree){hl_store_join(store, children), BLOCK_LEVEL};
    return true;
}

/* The root comes last, so the loss of a file's end leaves nodes that belong to nothing. */
static bool check_whole(const macrocell *file) {
    const size_t count = file->levels.count;
    if (file->root_level > (count ? file->levels.items[count - 1] : 0))
        return hl_reader_fail(file->reader,
                              "the file is cut off: it ends before its root, of level %" PRIu32,
                              file->root_level);
    for (size_t node = 1; !file->has_timeline && node + 1 < count; node++)
        if (!file->has_parent.items[node])
            return hl_reader_fail(
                file->reader,
                "the file is cut off: node %zu is part of no other, so the root is missing", node);
    return true;
}

static bool read_nodes(macrocell *file) {
    hl_reader *const reader = file->reader;
    hl_canvas *const canvas = &reader->canvas;
    for (const char *line = NULL; (line = hl_reader_content(reader)) != NULL;)
        if (!read_line(file, line))
            return false;
    if (hl_failed(reader->context) || !check_whole(file))
        return false;
    if (file->levels.count == 0)
        return hl_reader_begin_cells(reader);
    const uint32_t last = (uint32_t)file->levels.count - 1;
    if (file->levels.items[last] < BLOCK_LEVEL)
        return WITH_RECOVERY(canvas->store, place_small_root(file, last, canvas));
    canvas->tree = (hl_tree){file->squares.items[last], file->levels.items[last]};
    return true;
}

static bool finds_wall(const char *text) {
    for (; *text; text = hl_next_line_of(text)) {
        const char *const line = text + strspn(text, " \t");
        for (size_t at = 2; *line == '1' && hl_is_blank(line[1]) && !strchr("\n", line[at]); at++)
            if (line[at] == '0' + WALL_STATE && !hl_is_digit(line[at - 1]))
                return true;
    }
    return false;
}

bool hl_read_macrocell(hl_reader *reader) {
    reader->finds_wall = finds_wall;
    macrocell file = {.reader = reader};
    file.root.stack = &file.squares;
    /* The first line names the program that wrote the file. */
    const char *const first = hl_reader_line(reader);
    const char *level = first && strstr(first, "(hashlife ") ? strstr(first, "level") : NULL;
    if (level && hl_take_word(&level, "level"))
        take_field(&level, &file.root_level);
    const bool ok = first && read_nodes(&file);
    if (file.root.prev)
        hl_store_remove_root(reader->canvas.store, &file.root);
    ARRAY_FREE(reader->context, &file.levels);
    ARRAY_FREE(reader->context, &file.squares);
    ARRAY_FREE(reader->context, &file.fragments);
    ARRAY_FREE(reader->context, &file.has_parent);
    return ok;
}
