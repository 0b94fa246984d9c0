#include "engine/geometry/outline.h"

enum { POLL_INTERVAL = 1 << 16 };

/* The entries of the level being listed, by hash of their tasks; 0 is a free slot. */
typedef ARRAY(uint32_t) task_index;

static uint32_t entry_for(hl_outline *outline, const task_index *index, hl_hash_keys keys,
                          const hl_quad *task) {
    if (hl_quad_is_empty(task))
        return 0;
    size_t slot = (size_t)((hl_quad_hash(keys, task) >> 32) * index->count >> 32);
    for (; index->items[slot]; slot = slot + 1 == index->count ? 0 : slot + 1)
        if (hl_quad_equal(&outline->entries.items[index->items[slot]].task, task))
            return index->items[slot];
    index->items[slot] = (uint32_t)outline->entries.count;
    outline->entries.items[outline->entries.count++] = (hl_entry){.task = *task};
    return index->items[slot];
}

static bool split_level(hl_store *store, hl_outline *outline, uint32_t level, hl_splitter split,
                        const void *data, task_index *index) {
    hl_context *const context = store->context;
    const uint32_t begin = hl_outline_begin(outline, level);
    const uint32_t end = hl_outline_end(outline, level);
    const uint64_t slots = UINT64_C(6) * (end - begin) + 1;
    index->count = 0;
    if (slots + end > FIRST_LITERAL)
        return hl_fail_memory_limit(context);
    if (!ARRAY_RESERVE(context, index, slots) || !index->items)
        return false;
    index->count = (size_t)slots;
    memset(index->items, 0, index->count * sizeof *index->items);
    for (uint32_t entry = begin; entry < end; entry++) {
        if (!ARRAY_RESERVE(context, &outline->entries, 4) ||
            (entry % POLL_INTERVAL == 0 && !hl_poll(context)))
            return false;
        hl_entry *const parent = &outline->entries.items[entry];
        hl_quad tasks[4];
        const bool was_split = split(store, data, level, &parent->task, tasks);
        for (uint32_t part = 0; part < 4; part++)
            parent->parts.part[part] =
                was_split ? entry_for(outline, index, context->hash_keys, &tasks[part]) : UNSOLVED;
    }
    outline->starts.items[outline->starts.count++] = (uint32_t)outline->entries.count;
    return true;
}

bool hl_outline_tasks(hl_store *store, hl_quad task, uint32_t level, hl_splitter split,
                      const void *data, hl_outline *outline) {
    hl_context *const context = store->context;
    *outline = (hl_outline){.level = level};
    if (!ARRAY_RESERVE(context, &outline->entries, 2) ||
        !ARRAY_RESERVE(context, &outline->starts, level))
        return false;
    outline->entries.items[outline->entries.count++] = (hl_entry){0};
    outline->starts.items[outline->starts.count++] = 1;
    if (!hl_quad_is_empty(&task))
        outline->entries.items[outline->entries.count++] = (hl_entry){.task = task};
    outline->starts.items[outline->starts.count++] = (uint32_t)outline->entries.count;
    task_index index = {0};
    bool ok = true;
    for (; ok && level > LEAF_LEVEL; level--)
        ok = split_level(store, outline, level, split, data, &index);
    ARRAY_FREE(context, &index);
    context->progress.work += outline->entries.count;
    return ok && hl_poll(context);
}

bool hl_split_children(const hl_store *store, const void *data, uint32_t level, const hl_quad *task,
                       hl_quad parts[4]) {
    (void)data, (void)level;
    const hl_quad children = hl_children(store, task->part[0]);
    for (uint32_t part = 0; part < 4; part++)
        parts[part] = hl_quad_of(children.part[part], 0, 0, 0);
    return true;
}

bool hl_outline_tree(hl_store *store, hl_tree tree, hl_outline *outline) {
    return hl_outline_tasks(store, hl_quad_of(tree.root, 0, 0, 0), tree.level, hl_split_children,
                            NULL, outline);
}

void hl_outline_free(hl_context *context, hl_outline *outline) {
    ARRAY_FREE(context, &outline->entries);
    ARRAY_FREE(context, &outline->starts);
}

/* From the leaves up, puts each entry's square in the first word of its task. */
static bool assemble(hl_store *store, const hl_outline *outline, hl_recipe recipe) {
    hl_entry *const entries = outline->entries.items;
    const uint32_t first_leaf = hl_outline_begin(outline, LEAF_LEVEL);
    for (uint32_t index = (uint32_t)outline->entries.count - 1; index > 0; index--) {
        hl_entry *const entry = &entries[index];
        if (!hl_store_reserve(store, 1, 1))
            return false;
        if (index >= first_leaf) {
            uint32_t leaf[MAXIMUM_LEAF_WORDS];
            recipe.make_leaf(store, recipe.data, &entry->task, leaf);
            entry->task.part[0] = hl_store_intern(store, leaf);
        } else if (entry->parts.part[0] != UNSOLVED) {
            hl_quad children;
            for (uint32_t part = 0; part < 4; part++)
                children.part[part] = entries[entry->parts.part[part]].task.part[0];
            entry->task.part[0] = hl_store_join(store, children);
        }
    }
    return true;
}

bool hl_outline_build(hl_store *store, hl_quad task, uint32_t level, hl_recipe recipe,
                      hl_square *square) {
    hl_outline outline;
    const bool ok = hl_outline_tasks(store, task, level, recipe.split, recipe.data, &outline) &&
                    assemble(store, &outline, recipe);
    if (ok)
        *square = outline.entries.count > 1 ? outline.entries.items[1].task.part[0] : EMPTY;
    hl_outline_free(store->context, &outline);
    return ok;
}
