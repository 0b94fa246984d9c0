/* Records by a key of any length, which is compared whole. They never move. */
#ifndef HASHLIFE_ENGINE_REACTIONS_RECORDS_H
#define HASHLIFE_ENGINE_REACTIONS_RECORDS_H

#include "base/arena.h"

/* With the arena's context and all else zero, it is empty. */
typedef struct hl_records {
    hl_arena arena;
    hl_region table;
    size_t count;
} hl_records;

typedef struct hl_key {
    const uint64_t *words;
    uint32_t size, hash;
} hl_key;

static inline hl_key hl_key_of(const hl_records *records, const uint64_t *words, size_t size) {
    const hl_hash_keys keys = records->arena.context->hash_keys;
    uint64_t hash = size;
    for (size_t index = 0; index < size; index++) {
        const uint64_t product = words[index] * keys.north;
        hash = ((hash << 29 | hash >> 35) ^ product ^ product >> 32) * keys.south;
    }
    return (hl_key){words, (uint32_t)size, (uint32_t)(hash >> 32)};
}

static inline uint64_t hl_records_bytes(const hl_records *records) {
    return records->arena.bytes + records->table.size;
}

void hl_prefetch_record(const hl_records *records, hl_key key);

/* The key's words lie just before the record. NULL if there is none. */
void *hl_record_find(const hl_records *records, hl_key key);

/* For a key that has none. The record is not initialized. NULL on failure. */
void *hl_record_add(hl_records *records, hl_key key, size_t bytes);

/* As for an arena. */
void hl_records_empty(hl_records *records);
void hl_records_free(hl_records *records);

#endif
