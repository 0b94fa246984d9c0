#include "engine/universe/fingerprint.h"

#include "engine/geometry/outline.h"
#include "engine/store/collect.h"

/* One output of SplitMix64. */
static uint64_t folded(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) + UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
    return hash ^ hash >> 31;
}

uint64_t hl_fold_text(uint64_t hash, const char *text) {
    do
        hash = folded(hash, (uint8_t)*text);
    while (*text++);
    return hash;
}

static bool hash_tree(hl_engine *engine, hl_tree tree, uint64_t *root_hash) {
    hl_store *const store = &engine->store;
    hl_outline outline;
    uint64_t *const hashes =
        hl_outline_tree(store, tree, &outline)
            ? hl_allocate(store->context, outline.entries.count + 1, sizeof *hashes)
            : NULL;
    for (uint32_t level = LEAF_LEVEL; hashes && level <= tree.level; level++) {
        for (uint32_t entry = hl_outline_begin(&outline, level);
             entry < hl_outline_end(&outline, level); entry++) {
            uint64_t hash = level;
            if (level == LEAF_LEVEL)
                for (uint32_t word = 0; word < engine->program.state_planes * LEAF_SIDE; word++)
                    hash = folded(hash, hl_outline_leaf(store, &outline, entry)[word]);
            else
                for (uint32_t part = 0; part < 4; part++)
                    hash = folded(hash, hashes[outline.entries.items[entry].parts.part[part]]);
            hashes[entry] = hash;
        }
    }
    *root_hash = hashes ? hashes[1] : 0;
    hl_free(store->context, hashes);
    hl_outline_free(store->context, &outline);
    return !hl_failed(store->context);
}

bool hl_fingerprint_cells(hl_engine *engine, const hl_tree *tree, uint64_t *fingerprint) {
    return WITH_RECOVERY(&engine->store, hash_tree(engine, *tree, fingerprint));
}

bool hl_fingerprint(const hl_snapshot *snapshot, uint64_t *fingerprint) {
    hl_engine *const engine = snapshot->engine;
    hl_context *const context = engine->store.context;
    char *generation = NULL;
    uint64_t cells = 0;
    if (!WITH_RECOVERY(&engine->store,
                       hash_tree(engine, snapshot->tree, &cells) &&
                           (generation = hl_number_text(context, snapshot->generation)) != NULL))
        return false;
    *fingerprint = hl_fold_text(hl_fold_text(cells, engine->rule.name), generation);
    hl_free(context, generation);
    return true;
}

static uint64_t fold_words(uint64_t hash, const hl_words *words) {
    for (size_t index = 0; index < words->count; index++)
        hash = folded(hash, words->items[index]);
    return hash;
}

uint64_t hl_fingerprint_rule(const hl_rule_file *file) {
    const hl_transitions *const table = &file->table;
    uint64_t hash =
        fold_words(folded(file->diagram.states, file->diagram.root), &file->diagram.choices.words);
    hash = fold_words(fold_words(hash, &table->sets.words), &table->sets.ends);
    for (size_t number = 0; number < table->list.count; number++) {
        const hl_transition *const own = &table->list.items[number];
        for (size_t input = 0; input < table->input_count; input++)
            hash = folded(folded(hash, table->inputs[input]), own->sets[input]);
        hash = folded(folded(hash, own->next), own->is_permuted);
    }
    return hash;
}
