/* Writing a certificate. doc/growth.md has the format. Nothing here collects. */
#include "base/map.h"
#include "growth/growth.h"

#include <inttypes.h>
#include <stdarg.h>

/* A square within a leaf goes by its level and parts; any other by its name, with level 0. */
typedef struct square_key {
    uint32_t level;
    uint32_t parts[4];
} square_key;

typedef struct numbered {
    square_key key;
    uint32_t number;
    UT_hash_handle hh;
} numbered;

typedef struct writer {
    hl_context *context;
    const hl_store *store;
    hl_sink *sink;
    numbered *table;
    uint32_t count;
} writer;

/* Takes GMP's formats. */
static void print(writer *file, const char *format, ...) {
    char line[MAXIMUM_DIGITS + 128];
    va_list values;
    va_start(values, format);
    gmp_vsnprintf(line, sizeof line, format, values);
    va_end(values);
    hl_sink_text(file->sink, line);
}

static uint32_t known_number(const writer *file, const square_key *key) {
    const numbered *found = NULL;
    const hl_context *const context = file->sink->context;
    HASH_FIND(hh, file->table, key, sizeof *key, found);
    return found ? found->number : 0;
}

static uint32_t remember(writer *file, const square_key *key, uint32_t number) {
    hl_context *const context = file->context;
    numbered *const entry = hl_add_work(context, 1) ? hl_allocate(context, 1, sizeof *entry) : NULL;
    if (entry) {
        entry->key = *key;
        entry->number = number;
        HASH_ADD(hh, file->table, key, sizeof *key, entry);
        if (!MAP_ADDED(entry))
            hl_free(context, entry);
    }
    return number;
}

static uint32_t write_square(writer *file, const square_key *key) {
    hl_sink_number(file->sink, key->level);
    for (uint32_t part = 0; part < 4; part++) {
        hl_sink_text(file->sink, " ");
        hl_sink_number(file->sink, key->parts[part]);
    }
    hl_sink_text(file->sink, "\n");
    return ++file->count;
}

static uint32_t number_cells(writer *file, const uint32_t *leaf, uint32_t x, uint32_t y,
                             uint32_t level) {
    if (level == 0)
        return hl_leaf_state(leaf, file->store->planes, x, y);
    const uint32_t half = 1U << (level - 1);
    square_key key = {.level = level};
    for (uint32_t part = 0; part < 4; part++)
        key.parts[part] =
            number_cells(file, leaf, x + part % 2 * half, y + part / 2 * half, level - 1);
    if (!(key.parts[0] | key.parts[1] | key.parts[2] | key.parts[3]))
        return 0;
    const uint32_t known = known_number(file, &key);
    return known ? known : remember(file, &key, write_square(file, &key));
}

/* Writes the square and its parts unless that is done. Recurses at most DEEPEST_LEVEL deep. */
static uint32_t number_of(writer *file, hl_square square, uint32_t level) {
    const square_key name = {.parts = {square}};
    const uint32_t known = known_number(file, &name);
    if (known || square == EMPTY || hl_failed(file->context))
        return known;
    if (level == LEAF_LEVEL)
        return remember(file, &name,
                        number_cells(file, hl_leaf_words(file->store, square), 0, 0, level));
    square_key key = {.level = level};
    for (uint32_t part = 0; part < 4; part++)
        key.parts[part] = number_of(file, hl_children(file->store, square).part[part], level - 1);
    return remember(file, &name, write_square(file, &key));
}

static void write_rule(writer *file, const hl_rule *rule) {
    hl_text diagram = {0};
    print(file, "hashlife certificate %d\nrule %s\n", rule->file ? 2 : 1, rule->name);
    if (rule->file && hl_diagram_spell(file->context, &rule->file->diagram, &diagram)) {
        hl_sink_text(file->sink, "diagram\n");
        hl_sink_text(file->sink, diagram.items);
    }
    ARRAY_FREE(file->context, &diagram);
}

static void write_claim(writer *file, const hl_findings *found) {
    const hl_claim *const claim = &found->claim;
    const uint32_t millionths = (uint32_t)((uint64_t)(claim->exponent * 2e6 + 1) / 2);
    write_rule(file, &found->start.engine->rule);
    print(file, "generation %Zd\n", found->start.generation);
    print(file, "class %s\nexponent %u.%06u\n", hl_class_names[claim->class], millionths / 1000000,
          millionths % 1000000);
    print(file, mpq_sgn(claim->coefficient) ? "coefficient %Qd\n" : "coefficient none\n",
          claim->coefficient);
    print(file,
          claim->law.period ? "law order %u period %" PRIu64 " after %" PRIu64
                              " difference %" PRId64 "\n"
                            : "law none\n",
          claim->law.order, claim->law.period, claim->law.start, claim->law.difference);
}

/* Each method is gone through twice: first to write its squares, then for its own lines. */

static void write_substitution(writer *file, const hl_findings *found, bool has_squares) {
    const hl_substitution *const map = &found->substitution;
    const hl_node *const nodes = hl_store_nodes(file->store);
    const uint32_t level = map->level - 1;
    const uint32_t seed =
        number_of(file, nodes[map->blocks.squares.items[1]].children.part[NORTHWEST], level);
    if (has_squares)
        print(file, "digit %u\nseed %u\n", found->digit, seed);
    for (size_t index = 1; index < map->tiles.squares.count; index++) {
        const uint32_t tile = number_of(file, map->tiles.squares.items[index], level);
        const uint32_t image =
            number_of(file, map->tile_images.squares.items[index], level + map->stride);
        if (has_squares)
            print(file, "tile %u image %u\n", tile, image);
    }
    for (size_t index = 1; index < map->blocks.squares.count; index++) {
        const hl_square square = map->blocks.squares.items[index];
        const uint32_t block = number_of(file, square, level + 1);
        if (has_squares)
            print(file, "block %u result %u\n", block,
                  number_of(file, nodes[square].result, level));
    }
}

static void write_separation(writer *file, const hl_findings *found, bool has_squares) {
    mpz_t after;
    mpz_init(after);
    mpz_setbit(after, found->last_measured);
    if (has_squares)
        print(file, "after %Zd\n", after);
    mpz_clear(after);
    for (size_t index = 0; index < found->separation.parts.count; index++) {
        const hl_track *const track = &found->separation.parts.items[index].track;
        const hl_tree tree = hl_part_tree(&found->separation, index);
        const uint32_t part = number_of(file, tree.root, tree.level);
        if (has_squares)
            print(file, "part %u period %Zd shift %Zd %Zd stride %Zd\n", part, track->period,
                  track->shift[0], track->shift[1], track->stride);
    }
}

static void write_method(writer *file, const hl_findings *found, bool has_squares) {
    if (found->method == METHOD_SUBSTITUTION)
        write_substitution(file, found, has_squares);
    else if (found->method == METHOD_SEPARATION)
        write_separation(file, found, has_squares);
}

bool hl_write_certificate(const hl_findings *found, hl_sink *sink) {
    hl_context *const context = sink->context;
    writer file = {.context = context, .store = &found->start.engine->store, .sink = sink};
    write_claim(&file, found);
    print(&file, "squares\n");
    const uint32_t start = number_of(&file, found->start.tree.root, found->start.tree.level);
    write_method(&file, found, false);
    print(&file, "start %u\nmethod %s\n", start, hl_method_names[found->method]);
    write_method(&file, found, true);
    print(&file, "end\n");
    MAP_FREE(numbered, file.table);
    return !hl_failed(context);
}
