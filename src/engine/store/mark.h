/* The first half of a collection: finding the survivors. The team shares large rounds of it. */
#ifndef HASHLIFE_ENGINE_STORE_MARK_H
#define HASHLIFE_ENGINE_STORE_MARK_H

#include "engine/store/rank.h"

/* 64 items' marks. A survivor's new index is the number of marks before it. */
typedef struct hl_mark_word {
    uint64_t bits;
    uint32_t before;
} hl_mark_word;

/* They borrow the tables' memory: the tables are rebuilt afterwards anyway. */
typedef struct hl_marks {
    hl_mark_word *nodes, *leaves;
} hl_marks;

static inline size_t hl_mark_words(const hl_pool *pool) {
    return pool->count / 64 + 1;
}

static inline bool hl_has_mark(const hl_mark_word *marks, uint32_t index) {
    return __atomic_load_n(&marks[index / 64].bits, __ATOMIC_RELAXED) >> index % 64 & 1;
}

/* Marks what the roots need, then memoized results until the survivors fill `keep_bytes`. */
hl_marks hl_mark(hl_store *store, uint64_t keep_bytes, hl_preference preference);

#endif
