#include "engine/reactions/records.h"

#include <string.h>

typedef struct slot {
    uint64_t *record; /* NULL if it is free */
    uint32_t hash, key_size;
} slot;

static size_t slot_count(const hl_records *records) {
    return records->table.size / sizeof(slot);
}

static slot *slot_at(const hl_records *records, size_t index) {
    return (slot *)records->table.start + (index & (slot_count(records) - 1));
}

void hl_prefetch_record(const hl_records *records, hl_key key) {
    if (records->count)
        __builtin_prefetch(slot_at(records, key.hash));
}

static bool has_key(const slot *own, hl_key key) {
    if (own->hash != key.hash || own->key_size != key.size)
        return false;
    const uint64_t *const words = own->record - key.size;
    uint64_t differing = 0;
    for (size_t index = 0; index < key.size; index++)
        differing |= words[index] ^ key.words[index];
    return !differing;
}

void *hl_record_find(const hl_records *records, hl_key key) {
    for (size_t index = key.hash; records->count; index++) {
        const slot *const own = slot_at(records, index);
        if (!own->record || has_key(own, key))
            return own->record;
    }
    return NULL;
}

static void enter(const hl_records *records, slot own) {
    size_t index = own.hash;
    while (slot_at(records, index)->record)
        index++;
    *slot_at(records, index) = own;
}

static bool double_table(hl_records *records) {
    hl_records old = *records;
    hl_region table = {0};
    if (!hl_region_resize(records->arena.context, &table,
                          MAXIMUM(2 * old.table.size, (size_t)REGION_UNIT)))
        return false;
    records->table = table;
    for (size_t index = 0; index < slot_count(&old); index++)
        if (slot_at(&old, index)->record)
            enter(records, *slot_at(&old, index));
    return hl_region_resize(records->arena.context, &old.table, 0);
}

void *hl_record_add(hl_records *records, hl_key key, size_t bytes) {
    const size_t key_bytes = key.size * sizeof *key.words;
    uint64_t *const words = 3 * records->count < 2 * slot_count(records) || double_table(records)
                                ? hl_arena_take(&records->arena, key_bytes + bytes)
                                : NULL;
    if (!words)
        return NULL;
    memcpy(words, key.words, key_bytes);
    records->count++;
    enter(records, (slot){words + key.size, key.hash, key.size});
    return words + key.size;
}

void hl_records_empty(hl_records *records) {
    hl_arena_empty(&records->arena);
    if (records->count)
        memset(records->table.start, 0, records->table.size);
    records->count = 0;
}

void hl_records_free(hl_records *records) {
    hl_arena_free(&records->arena);
    hl_region_resize(records->arena.context, &records->table, 0);
    records->count = 0;
}
