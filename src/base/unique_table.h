/* The unique table: from a hash to the indices that may have it.
 *
 * A bucket is one cache line. A byte of hash per entry settles nearly every look-up without
 * touching a wrong node, and without a branch. A full bucket overflows into the next. Nothing is
 * ever removed: the table is rebuilt from the nodes instead.
 *
 * Threads share it without locks. One writes its item, claims the first free slot by swapping the
 * index in, and then sets the tag. So a slot without a tag may yet hold an index. */
#ifndef HASHLIFE_BASE_UNIQUE_TABLE_H
#define HASHLIFE_BASE_UNIQUE_TABLE_H

#include <stdbool.h>
#include <stdint.h>

/* ThreadSanitizer cannot tell that a vector load is as good as twelve atomic ones. */
#if defined(__SSE2__) && !defined(__SANITIZE_THREAD__)
#define VECTOR_TAGS
#include <emmintrin.h>
#endif

enum {
    BUCKET_SLOTS = 12,
    /* The most entries per bucket, on average. About one bucket in 16 then overflows. */
    BUCKET_LOAD = 8,
    NO_TAG = 0
};

typedef struct hl_bucket {
    uint8_t tags[16];
    uint32_t indices[BUCKET_SLOTS]; /* 0 where unused */
} hl_bucket;

_Static_assert(sizeof(hl_bucket) == 64, "a bucket is a cache line");

typedef struct hl_table {
    hl_bucket *buckets;
    uint64_t bucket_count;
} hl_table;

static inline hl_bucket *hl_table_home(const hl_table *table, uint64_t hash) {
    return table->buckets + ((hash >> 32) * table->bucket_count >> 32);
}

static inline hl_bucket *hl_table_next(const hl_table *table, hl_bucket *bucket) {
    return bucket + 1 == table->buckets + table->bucket_count ? table->buckets : bucket + 1;
}

/* Just below the bits that choose the bucket. */
static inline uint8_t hl_table_tag(uint64_t hash) {
    const uint8_t bits = (uint8_t)(hash >> 27);
    return bits == NO_TAG ? 1 : bits;
}

/* One bit for each slot with a tag, and one for each with none, as of the same moment. */
typedef struct hl_slots {
    uint32_t matching, untagged;
} hl_slots;

static inline hl_slots hl_bucket_scan(const hl_bucket *bucket, uint8_t tag) {
#ifdef VECTOR_TAGS
    const uint32_t all = (1U << BUCKET_SLOTS) - 1;
    __m128i tags = _mm_load_si128((const __m128i *)bucket);
    __asm__("" : "+x"(tags)); /* forbids a second load */
    const __m128i wanted = _mm_set1_epi32((int32_t)(tag * UINT32_C(0x01010101)));
    return (hl_slots){(uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(tags, wanted)),
                      (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(tags, _mm_setzero_si128())) & all};
#else
    hl_slots slots = {0, 0};
    for (uint32_t slot = 0; slot < BUCKET_SLOTS; slot++) {
        const uint8_t found = __atomic_load_n(&bucket->tags[slot], __ATOMIC_RELAXED);
        slots.matching |= (uint32_t)(found == tag) << slot;
        slots.untagged |= (uint32_t)(found == NO_TAG) << slot;
    }
#ifndef __SANITIZE_THREAD__
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
#endif
    return slots;
#endif
}

static inline uint32_t hl_bucket_index(const hl_bucket *bucket, uint32_t slot) {
    return __atomic_load_n(&bucket->indices[slot], __ATOMIC_ACQUIRE);
}

/* Where the search for a hash starts, and what it looks for. */
typedef struct hl_place {
    hl_bucket *home;
    uint8_t tag;
} hl_place;

/* Also asks memory for the bucket. */
static inline hl_place hl_table_locate(const hl_table *table, uint64_t hash) {
    const hl_place place = {hl_table_home(table, hash), hl_table_tag(hash)};
    __builtin_prefetch(place.home);
    return place;
}

/* The likeliest index, or 0. */
static inline uint32_t hl_table_guess(hl_place place) {
    const uint32_t matching = hl_bucket_scan(place.home, place.tag).matching;
    const uint32_t slot = (uint32_t)__builtin_ctz(matching | 1U << (BUCKET_SLOTS - 1));
    return hl_bucket_index(place.home, slot) & -(uint32_t)(matching != 0);
}

/* Fills an untagged slot and returns 0, or returns what another thread has put there. */
static inline uint32_t hl_bucket_claim(hl_bucket *bucket, uint32_t slot, uint8_t tag,
                                       uint32_t index, bool is_shared) {
    uint32_t rival = 0;
    if (!is_shared)
        bucket->indices[slot] = index;
    else if (!__atomic_compare_exchange_n(&bucket->indices[slot], &rival, index, false,
                                          __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return rival;
    __atomic_store_n(&bucket->tags[slot], tag, __ATOMIC_RELEASE);
    return 0;
}

/* Adds an item that is known to be absent. */
static inline void hl_table_add(const hl_table *table, uint64_t hash, uint32_t index,
                                bool is_shared) {
    const uint8_t tag = hl_table_tag(hash);
    for (hl_bucket *bucket = hl_table_home(table, hash);; bucket = hl_table_next(table, bucket))
        for (uint32_t open = hl_bucket_scan(bucket, tag).untagged; open; open &= open - 1)
            if (!hl_bucket_claim(bucket, (uint32_t)__builtin_ctz(open), tag, index, is_shared))
                return;
}

#endif
