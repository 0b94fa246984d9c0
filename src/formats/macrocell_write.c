/* Nodes go out level by level in the outline's order, so equal patterns give equal bytes. */
#include "base/lists.h"
#include "engine/geometry/outline.h"
#include "formats/writer.h"

enum {
    PICTURE_LEVEL = 3,
    PICTURE_SIDE = 8,
    MOST_SQUARES = LEAF_SIDE * LEAF_SIDE / 4 /* of one level in a leaf */
};

/* The lines already written for the nodes of one level below our leaves. */
typedef struct small_table {
    hl_lists parts; /* four children, or for a picture its rows */
    hl_words lines;
} small_table;

typedef struct macrocell_writer {
    hl_sink *sink;
    small_table tables[LEAF_LEVEL]; /* by level */
    uint32_t lines;
    uint32_t state_planes;
    bool may_repeat; /* lines, where there is no memory to remember them */
} macrocell_writer;

static uint32_t write_node(macrocell_writer *writer, uint32_t level, const hl_quad *parts) {
    char line[5 * (DECIMAL_SIZE + 1)];
    size_t size = hl_format_decimal(line, level);
    for (uint32_t part = 0; part < 4; part++) {
        line[size++] = ' ';
        size += hl_format_decimal(line + size, parts->part[part]);
    }
    line[size++] = '\n';
    hl_sink_write(writer->sink, line, size);
    return ++writer->lines;
}

static uint32_t write_picture(macrocell_writer *writer, const hl_quad *parts) {
    char line[PICTURE_SIDE * (PICTURE_SIDE + 1) + 1];
    size_t size = 0;
    for (uint64_t rows = parts->part[0] | (uint64_t)parts->part[1] << 32; rows;
         rows >>= PICTURE_SIDE) {
        for (uint8_t row = (uint8_t)rows; row; row >>= 1)
            line[size++] = row & 1 ? '*' : '.';
        line[size++] = '$';
    }
    line[size++] = '\n';
    hl_sink_write(writer->sink, line, size);
    return ++writer->lines;
}

static void clear_table(hl_context *context, small_table *table) {
    hl_lists_free(context, &table->parts);
    ARRAY_FREE(context, &table->lines);
}

/* Its place in the table's lines, of which there is room for one more. */
static bool find_parts(const macrocell_writer *writer, small_table *table, const hl_quad *parts,
                       uint32_t *place) {
    hl_context *const context = writer->sink->context;
    while (!ARRAY_RESERVE(context, &table->lines, 1) ||
           !hl_lists_add(context, &table->parts, parts->part, 4, place)) {
        if (!writer->may_repeat || !table->lines.count)
            return false;
        hl_clear_failure(context);
        clear_table(context, table);
    }
    return true;
}

/* The squares of one level within a leaf, row by row, and the numbers of their lines. */
typedef struct layer {
    uint32_t level;
    hl_quad parts[MOST_SQUARES];
    uint32_t numbers[MOST_SQUARES];
} layer;

static size_t squares_across(const layer *squares) {
    return (size_t)LEAF_SIDE >> squares->level;
}

/* Half a picture: the byte at column x of four rows. */
static uint32_t four_rows(const uint32_t *rows, uint32_t x) {
    return (rows[0] >> x & 0xff) | (rows[1] >> x & 0xff) << 8 | (rows[2] >> x & 0xff) << 16 |
           rows[3] >> x << 24;
}

/* The lowest layer: pictures with two states, and squares of four cells with more. */
static void cut_leaf(const uint32_t *leaf, uint32_t planes, layer *squares) {
    squares->level = planes == 1 ? PICTURE_LEVEL : 1;
    const uint32_t step = 1U << squares->level;
    hl_quad *next = squares->parts;
    for (uint32_t y = 0; y < LEAF_SIDE; y += step)
        for (uint32_t x = 0; x < LEAF_SIDE; x += step)
            *next++ = planes == 1
                          ? hl_quad_of(four_rows(leaf + y, x), four_rows(leaf + y + 4, x), 0, 0)
                          : hl_quad_of(hl_leaf_state(leaf, planes, x, y),
                                       hl_leaf_state(leaf, planes, x + 1, y),
                                       hl_leaf_state(leaf, planes, x, y + 1),
                                       hl_leaf_state(leaf, planes, x + 1, y + 1));
}

static void rise(layer *squares) {
    const size_t side = squares_across(squares);
    hl_quad *next = squares->parts;
    for (size_t y = 0; y < side; y += 2) {
        for (size_t x = 0; x < side; x += 2) {
            const uint32_t *const corner = squares->numbers + y * side + x;
            *next++ = hl_quad_of(corner[0], corner[1], corner[side], corner[side + 1]);
        }
    }
    squares->level++;
}

/* Writes the lines that are new. An empty square is number 0. */
static bool number_layer(macrocell_writer *writer, layer *squares) {
    small_table *const table = &writer->tables[squares->level];
    const bool has_pictures = writer->state_planes == 1 && squares->level == PICTURE_LEVEL;
    const size_t count = squares_across(squares) * squares_across(squares);
    for (size_t index = 0; index < count; index++) {
        const hl_quad *const parts = &squares->parts[index];
        uint32_t place = 0;
        squares->numbers[index] = 0;
        if (hl_quad_is_empty(parts))
            continue;
        if (!find_parts(writer, table, parts, &place))
            return false;
        if (place == table->lines.count)
            table->lines.items[table->lines.count++] =
                has_pictures ? write_picture(writer, parts)
                             : write_node(writer, squares->level, parts);
        squares->numbers[index] = table->lines.items[place];
    }
    return true;
}

/* The number of the leaf's line, or 0 after a failure. */
static uint32_t write_leaf(macrocell_writer *writer, const uint32_t *leaf) {
    layer squares;
    for (cut_leaf(leaf, writer->state_planes, &squares); squares.level < LEAF_LEVEL; rise(&squares))
        if (!number_layer(writer, &squares))
            return 0;
    return hl_quad_is_empty(&squares.parts[0]) ? 0
                                               : write_node(writer, LEAF_LEVEL, &squares.parts[0]);
}

/* Replaces each entry's square by the number of its line. */
static void write_nodes(hl_sink *sink, const hl_engine *engine, const hl_outline *outline,
                        bool may_repeat) {
    const hl_store *const store = &engine->store;
    hl_context *const context = sink->context;
    macrocell_writer writer = {
        .sink = sink, .state_planes = engine->program.state_planes, .may_repeat = may_repeat};
    hl_entry *const entries = outline->entries.items;
    for (uint32_t level = LEAF_LEVEL; level <= outline->level; level++) {
        for (uint32_t entry = hl_outline_begin(outline, level);
             entry < hl_outline_end(outline, level) && !hl_failed(context); entry++) {
            hl_quad parts;
            for (uint32_t part = 0; part < 4; part++)
                parts.part[part] = entries[entries[entry].parts.part[part]].task.part[0];
            entries[entry].task.part[0] =
                level == LEAF_LEVEL ? write_leaf(&writer, hl_outline_leaf(store, outline, entry))
                                    : write_node(&writer, level, &parts);
        }
    }
    for (uint32_t level = 0; level < LEAF_LEVEL; level++)
        clear_table(context, &writer.tables[level]);
}

static void write_file(hl_sink *sink, hl_snapshot *snapshot, bool may_repeat) {
    hl_store *const store = &snapshot->engine->store;
    if (snapshot->tree.level > MAXIMUM_LEVEL) {
        hl_record_failure(sink->context, HASHLIFE_ERROR_RANGE,
                          "the pattern has more than %d levels, and could not be read back",
                          MAXIMUM_LEVEL);
        return;
    }
    hl_outline outline;
    if (hl_outline_tree(store, snapshot->tree, &outline)) {
        /* The root's level shows a reader whether the file is whole. */
        hl_sink_text(sink, "[M2] (hashlife " PACKAGE_VERSION ") level ");
        hl_sink_number(sink, snapshot->tree.root == EMPTY ? 0 : outline.level);
        hl_sink_text(sink, "\n#R ");
        hl_sink_text(sink, snapshot->engine->rule.name);
        if (mpz_sgn(snapshot->generation) != 0) {
            hl_sink_text(sink, "\n#G ");
            hl_write_generation(sink, snapshot);
        }
        hl_sink_text(sink, "\n");
        hl_write_comments(sink, snapshot, HASH_COMMENTS);
        write_nodes(sink, snapshot->engine, &outline, may_repeat);
    }
    hl_outline_free(sink->context, &outline);
}

void hl_write_macrocell(hl_sink *sink, hl_snapshot *snapshot) {
    write_file(sink, snapshot, false);
}

void hl_write_macrocell_frugally(hl_sink *sink, hl_snapshot *snapshot) {
    write_file(sink, snapshot, true);
}
