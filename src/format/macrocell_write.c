/* Nodes go out level by level in the outline's order, so equal patterns give equal bytes. */
#include "engine/outline.h"
#include "format/writer.h"

enum { PICTURE_LEVEL = 3, PICTURE_SIDE = 8, FIRST_SLOTS = 256 };

/* What a line says: four children, or for a picture its rows. */
typedef struct line_key {
    uint32_t level;
    hl_quad parts;
} line_key;

/* A line already written for a node smaller than our leaves. */
typedef struct small_node {
    line_key key;
    uint32_t number; /* 0 in a free slot */
} small_node;

typedef struct macrocell_writer {
    hl_sink *sink;
    small_node *slots; /* most of a checkpoint's time goes here, so it is a flat table */
    size_t slot_count, small_count;
    uint32_t lines;
    uint32_t state_planes;
    bool may_repeat; /* lines, where there is no memory to remember them */
} macrocell_writer;

static uint32_t write_node(macrocell_writer *writer, const line_key *key) {
    hl_sink_number(writer->sink, key->level);
    for (uint32_t part = 0; part < 4; part++) {
        hl_sink_text(writer->sink, " ");
        hl_sink_number(writer->sink, key->parts.part[part]);
    }
    hl_sink_text(writer->sink, "\n");
    return ++writer->lines;
}

static uint32_t write_picture(macrocell_writer *writer, const line_key *key) {
    char line[PICTURE_SIDE * (PICTURE_SIDE + 1) + 1];
    size_t size = 0;
    for (uint64_t rows = key->parts.part[0] | (uint64_t)key->parts.part[1] << 32; rows;
         rows >>= PICTURE_SIDE) {
        for (uint8_t row = (uint8_t)rows; row; row >>= 1)
            line[size++] = row & 1 ? '*' : '.';
        line[size++] = '$';
    }
    line[size++] = '\n';
    hl_sink_write(writer->sink, line, size);
    return ++writer->lines;
}

/* The key's slot, or the free one where it belongs. */
static small_node *slot_for(const macrocell_writer *writer, const line_key *key) {
    const uint64_t hash = hl_quad_hash(writer->sink->context->hash_keys, &key->parts);
    size_t index = (size_t)(hash >> __builtin_clzll(writer->slot_count - 1));
    while (writer->slots[index].number && memcmp(&writer->slots[index].key, key, sizeof *key) != 0)
        index = (index + 1) & (writer->slot_count - 1);
    return &writer->slots[index];
}

static bool reserve_slot(macrocell_writer *writer) {
    small_node *const old = writer->slots;
    const size_t old_count = writer->slot_count;
    if (4 * writer->small_count < 3 * old_count)
        return true;
    const size_t count = MAXIMUM(2 * old_count, (size_t)FIRST_SLOTS);
    small_node *const slots = hl_allocate(writer->sink->context, count, sizeof *slots);
    if (!slots && old && writer->may_repeat) {
        hl_clear_failure(writer->sink->context);
        memset(old, 0, old_count * sizeof *old);
        writer->small_count = 0;
        return true;
    }
    if (!slots)
        return false;
    writer->slots = slots;
    writer->slot_count = count;
    for (size_t index = 0; index < old_count; index++)
        if (old[index].number)
            *slot_for(writer, &old[index].key) = old[index];
    hl_free(writer->sink->context, old);
    return true;
}

/* The number of the line for a square within a leaf, written now if it is new. 0 if the square is
 * empty, and after a failure. A single cell stands for itself. */
static uint32_t number_within_leaf(macrocell_writer *writer, const uint32_t *leaf, uint32_t level,
                                   uint32_t x, uint32_t y) {
    hl_context *const context = writer->sink->context;
    if (level == 0)
        return hl_leaf_state(leaf, writer->state_planes, x, y);
    const bool is_picture = level == PICTURE_LEVEL && writer->state_planes == 1;
    line_key key = {.level = level};
    for (uint32_t row = 0; is_picture && row < PICTURE_SIDE; row++)
        key.parts.part[row / 4] |= (leaf[y + row] >> x & 0xff) << row % 4 * PICTURE_SIDE;
    for (uint32_t part = 0; !is_picture && part < 4; part++)
        key.parts.part[part] = number_within_leaf(
            writer, leaf, level - 1, x + (part % 2 << (level - 1)), y + (part / 2 << (level - 1)));
    if (hl_quad_is_empty(&key.parts) || hl_failed(context))
        return 0;
    if (level == LEAF_LEVEL)
        return write_node(writer, &key);
    if (!reserve_slot(writer))
        return 0;
    small_node *const node = slot_for(writer, &key);
    if (!node->number) {
        *node =
            (small_node){key, is_picture ? write_picture(writer, &key) : write_node(writer, &key)};
        writer->small_count++;
    }
    return node->number;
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
            line_key key = {.level = level};
            for (uint32_t part = 0; part < 4; part++)
                key.parts.part[part] = entries[entries[entry].parts.part[part]].task.part[0];
            entries[entry].task.part[0] =
                level == LEAF_LEVEL
                    ? number_within_leaf(&writer, hl_outline_leaf(store, outline, entry), level, 0,
                                         0)
                    : write_node(&writer, &key);
        }
    }
    hl_free(context, writer.slots);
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
        hl_sink_text(sink, "[M2] (hashlife " PACKAGE_VERSION ")\n#R ");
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
