/* Records by a key of any length, which is compared whole. They never move, and are freed together.
 */
#ifndef HASHLIFE_ENGINE_REACTIONS_RECORDS_H
#define HASHLIFE_ENGINE_REACTIONS_RECORDS_H

#include "base/memory.h"

typedef struct hl_record_slot {
    uint64_t *record;
    uint32_t hash, key_size;
} hl_record_slot;

/* With a context and all else zero, it is empty. */
typedef struct hl_records {
    hl_context *context;
    hl_record_slot *slots;
    size_t slot_count, count;
    ARRAY(uint64_t *) chunks;
    uint64_t *next, *end; /* what is free of the last chunk */
    uint64_t bytes;
} hl_records;

typedef struct hl_key {
    const uint64_t *words;
    uint32_t size, hash;
} hl_key;

hl_key hl_key_of(const hl_records *records, const uint64_t *words, size_t size);

/* The key's words lie just before the record. NULL if there is none. */
void *hl_record_find(const hl_records *records, hl_key key);

/* For a key that has none. The record is not initialized. NULL on failure. */
void *hl_record_add(hl_records *records, hl_key key, size_t bytes);

void hl_records_clear(hl_records *records);

#endif
