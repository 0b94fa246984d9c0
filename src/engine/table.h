/* The unique table: from a hash to the indices that may have it.
 *
 * A bucket is one cache line. A byte of hash per entry settles nearly every look-up without
 * touching a wrong node, and without a branch. A full bucket overflows into the next. Nothing is
 * ever removed: the table is rebuilt from the nodes instead. */
#ifndef HASHLIFE_ENGINE_TABLE_H
#define HASHLIFE_ENGINE_TABLE_H

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    BUCKET_SLOTS = 12,
    /* The most entries per bucket, on average. About one bucket in 16 then overflows. */
    BUCKET_LOAD = 8
};

typedef struct hl_bucket {
    uint8_t tags[BUCKET_SLOTS];
    uint32_t count;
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
    return (uint8_t)(hash >> 27);
}

/* One bit for each slot with the hash's tag. Unused slots may match; they hold index 0. */
static inline uint32_t hl_bucket_matches(const hl_bucket *bucket, uint64_t hash) {
#ifdef __SSE2__
    const __m128i tags = _mm_load_si128((const __m128i *)bucket);
    const __m128i wanted = _mm_set1_epi32((int32_t)(hl_table_tag(hash) * UINT32_C(0x01010101)));
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(tags, wanted)) & ((1U << BUCKET_SLOTS) - 1);
#else
    uint32_t matches = 0;
    for (uint32_t slot = 0; slot < BUCKET_SLOTS; slot++)
        matches |= (uint32_t)(bucket->tags[slot] == hl_table_tag(hash)) << slot;
    return matches;
#endif
}

/* The likeliest index for the hash, or 0. */
static inline uint32_t hl_table_guess(const hl_table *table, uint64_t hash) {
    const hl_bucket *const bucket = hl_table_home(table, hash);
    const uint32_t matches = hl_bucket_matches(bucket, hash);
    const uint32_t slot = (uint32_t)__builtin_ctz(matches | 1U << (BUCKET_SLOTS - 1));
    return bucket->indices[slot] & -(uint32_t)(matches != 0);
}

/* Adds an entry to `bucket`, or to the first with room after it. */
static inline void hl_table_add(const hl_table *table, hl_bucket *bucket, uint64_t hash,
                                uint32_t index) {
    while (bucket->count == BUCKET_SLOTS)
        bucket = hl_table_next(table, bucket);
    const uint32_t slot = bucket->count++;
    bucket->tags[slot] = hl_table_tag(hash);
    bucket->indices[slot] = index;
}

#endif
