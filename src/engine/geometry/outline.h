/* Walking a tree once per distinct square, level by level, without recursion.
 *
 * A *task* is up to four words that describe a square to be looked at or made. A splitter turns a
 * task into the four tasks one level down. The outline lists each level's distinct tasks in order
 * of first appearance, so it does not depend on the squares' names. Nothing here collects. */
#ifndef HASHLIFE_ENGINE_GEOMETRY_OUTLINE_H
#define HASHLIFE_ENGINE_GEOMETRY_OUTLINE_H

#include "engine/store/store.h"

typedef struct hl_entry {
    hl_quad task;
    hl_quad parts; /* indices of entries one level down; all UNSOLVED if it was not split */
} hl_entry;

/* Entry 0 is the task of all zeros, for the empty square. Entry 1 is the root, unless that is empty
 * too. */
typedef struct hl_outline {
    uint32_t level;
    ARRAY(hl_entry) entries;
    ARRAY(uint32_t) starts; /* by depth, with one more for the end */
} hl_outline;

/* Returns false if there is nothing left to do: the task's first word is the square itself. */
typedef bool (*hl_splitter)(const hl_store *store, const void *data, uint32_t level,
                            const hl_quad *task, hl_quad parts[4]);

/* An outline must be freed even if making it fails. */
bool hl_outline_tasks(hl_store *store, hl_quad task, uint32_t level, hl_splitter split,
                      const void *data, hl_outline *outline);

/* The outline of a tree as it is: each task's first word is a square. */
bool hl_outline_tree(hl_store *store, hl_tree tree, hl_outline *outline);

void hl_outline_free(hl_context *context, hl_outline *outline);

static inline uint32_t hl_outline_begin(const hl_outline *outline, uint32_t level) {
    return outline->starts.items[outline->level - level];
}

static inline uint32_t hl_outline_end(const hl_outline *outline, uint32_t level) {
    return outline->starts.items[outline->level - level + 1];
}

static inline const uint32_t *hl_outline_leaf(const hl_store *store, const hl_outline *outline,
                                              uint32_t entry) {
    return hl_leaf_words(store, outline->entries.items[entry].task.part[0]);
}

/* How to make a square from a task. */
typedef struct hl_recipe {
    hl_splitter split;
    /* Writes all words of the leaf for a task of LEAF_LEVEL. */
    void (*make_leaf)(const hl_store *store, const void *data, const hl_quad *task, uint32_t *leaf);
    const void *data;
} hl_recipe;

bool hl_outline_build(hl_store *store, hl_quad task, uint32_t level, hl_recipe recipe,
                      hl_square *square);

/* The splitter of hl_outline_tree(). */
bool hl_split_children(const hl_store *store, const void *data, uint32_t level, const hl_quad *task,
                       hl_quad parts[4]);

#endif
