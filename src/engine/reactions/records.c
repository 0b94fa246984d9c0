#include "engine/reactions/records.h"

#include <string.h>

enum { FIRST_SLOTS = 1 << 10, SMALLEST_CHUNK = 1 << 11, LARGEST_CHUNK = 1 << 19 };

hl_key hl_key_of(const hl_records *records, const uint64_t *words, size_t size) {
    const hl_hash_keys keys = records->context->hash_keys;
    uint64_t hash = size;
    for (size_t index = 0; index < size; index++) {
        const uint64_t product = words[index] * keys.north;
        hash = ((hash << 29 | hash >> 35) ^ product ^ product >> 32) * keys.south;
    }
    return (hl_key){words, (uint32_t)size, (uint32_t)(hash >> 32)};
}

static hl_record_slot *slot_for(const hl_records *records, hl_key key) {
    for (size_t index = key.hash;; index++) {
        hl_record_slot *const slot = &records->slots[index & (records->slot_count - 1)];
        if (!slot->record ||
            (slot->hash == key.hash && slot->key_size == key.size && key.words &&
             !memcmp(slot->record - key.size, key.words, key.size * sizeof *key.words)))
            return slot;
    }
}

void *hl_record_find(const hl_records *records, hl_key key) {
    return records->count ? slot_for(records, key)->record : NULL;
}

static bool double_slots(hl_records *records) {
    const hl_records old = *records;
    const size_t count = MAXIMUM(2 * old.slot_count, (size_t)FIRST_SLOTS);
    hl_record_slot *const slots = hl_allocate(records->context, count, sizeof *slots);
    if (!slots)
        return false;
    records->slots = slots;
    records->slot_count = count;
    records->bytes += (count - old.slot_count) * sizeof *slots;
    for (size_t index = 0; index < old.slot_count; index++)
        if (old.slots[index].record)
            *slot_for(records, (hl_key){.hash = old.slots[index].hash}) = old.slots[index];
    hl_free(records->context, old.slots);
    return true;
}

static bool add_chunk(hl_records *records, size_t least_words) {
    const size_t usual = MINIMUM(SMALLEST_CHUNK + records->bytes / 32, (uint64_t)LARGEST_CHUNK);
    const size_t words = MAXIMUM(least_words, usual);
    uint64_t *const chunk = ARRAY_RESERVE(records->context, &records->chunks, 1)
                                ? hl_allocate_raw(records->context, words, sizeof *chunk)
                                : NULL;
    if (!chunk)
        return false;
    records->next = records->chunks.items[records->chunks.count++] = chunk;
    records->end = chunk + words;
    records->bytes += words * sizeof *chunk;
    return true;
}

void *hl_record_add(hl_records *records, hl_key key, size_t bytes) {
    const size_t words = key.size + (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if ((2 * records->count >= records->slot_count && !double_slots(records)) ||
        ((!records->next || (size_t)(records->end - records->next) < words) &&
         !add_chunk(records, words)))
        return NULL;
    uint64_t *const record = records->next + key.size;
    memcpy(records->next, key.words, key.size * sizeof *key.words);
    records->next += words;
    records->count++;
    *slot_for(records, (hl_key){.hash = key.hash}) = (hl_record_slot){record, key.hash, key.size};
    return record;
}

void hl_records_clear(hl_records *records) {
    for (size_t index = 0; index < records->chunks.count; index++)
        hl_free(records->context, records->chunks.items[index]);
    ARRAY_FREE(records->context, &records->chunks);
    hl_free(records->context, records->slots);
    *records = (hl_records){.context = records->context};
}
