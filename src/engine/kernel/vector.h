/* Vectors of 64-cell rows, as wide as the instruction set that this file is compiled for. */
#ifndef HASHLIFE_ENGINE_KERNEL_VECTOR_H
#define HASHLIFE_ENGINE_KERNEL_VECTOR_H

#include <stdint.h>
#include <string.h>

/* The index lists pick lanes from two vectors laid end to end. */
#if LANES == 8
#include <immintrin.h>
#define LANES_LOG 3
#define ZIP_LOW 0, 8, 1, 9, 2, 10, 3, 11
#define ZIP_HIGH 4, 12, 5, 13, 6, 14, 7, 15
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14
#define ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15
#define PREVIOUS_LANES 7, 0, 1, 2, 3, 4, 5, 6
#define NEXT_LANES 1, 2, 3, 4, 5, 6, 7, 0
#elif LANES == 4
#include <immintrin.h>
#define LANES_LOG 2
#define ZIP_LOW 0, 4, 1, 5
#define ZIP_HIGH 2, 6, 3, 7
#define EVEN_LANES 0, 2, 4, 6
#define ODD_LANES 1, 3, 5, 7
#define PREVIOUS_LANES 3, 0, 1, 2
#define NEXT_LANES 1, 2, 3, 0
#else
#define LANES_LOG 1
#define ZIP_LOW 0, 2
#define ZIP_HIGH 1, 3
#define EVEN_LANES 0, 2
#define ODD_LANES 1, 3
#define PREVIOUS_LANES 1, 0
#define NEXT_LANES 1, 0
#endif

typedef uint64_t vector __attribute__((vector_size(LANES * sizeof(uint64_t))));

/* As many leaf rows as a vector has lanes. */
typedef uint32_t half_vector __attribute__((vector_size(LANES * sizeof(uint32_t))));

#if __has_builtin(__builtin_shufflevector)
#define SHUFFLE(first, second, ...) __builtin_shufflevector(first, second, __VA_ARGS__)
#else
#define SHUFFLE(first, second, ...) \
    __builtin_shuffle(first, second, (__typeof__(first)){__VA_ARGS__})
#endif

#define KERNEL_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

#if LANES == 8
/* Any function of three bits: bit 4a + 2b + c of `table` is its value. */
#define TERNARY(table, a, b, c) \
    ((vector)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), (table)))
#endif

KERNEL_INLINE vector load_rows(const uint64_t *rows) {
    vector loaded;
    memcpy(&loaded, rows, sizeof loaded);
    return loaded;
}

KERNEL_INLINE void store_rows(uint64_t *rows, vector stored) {
    memcpy(rows, &stored, sizeof stored);
}

KERNEL_INLINE vector widen(const uint32_t *words) {
    half_vector narrow;
    memcpy(&narrow, words, sizeof narrow);
#if LANES == 8
    return (vector)_mm512_cvtepu32_epi64((__m256i)narrow);
#else
    return __builtin_convertvector(narrow, vector);
#endif
}

/* The low half of each row. */
KERNEL_INLINE void store_narrow(uint32_t *words, vector rows) {
    const half_vector narrow = __builtin_convertvector(rows, half_vector);
    memcpy(words, &narrow, sizeof narrow);
}

/* A bit for each lane that is not empty. */
KERNEL_INLINE uint64_t occupied_lanes(vector rows) {
#if LANES == 8
    return _mm512_test_epi64_mask((__m512i)rows, (__m512i)rows);
#elif LANES == 4
    return (uint32_t)_mm256_movemask_pd((__m256d)(rows == 0)) ^ 15U;
#else
    return (uint64_t)(rows[0] != 0) | (uint64_t)(rows[1] != 0) << 1;
#endif
}

/* A number from 0 to 3 in each bit position. */
typedef struct two_bits {
    vector ones, twos;
} two_bits;

KERNEL_INLINE two_bits add_three(vector a, vector b, vector c) {
#ifdef TERNARY
    /* The instruction overwrites an operand. Taking the carry from the sum saves a copy. */
    const vector ones = TERNARY(0x96, a, b, c);
    return (two_bits){ones, TERNARY(0xd4, b, c, ones)};
#else
    const vector differ = b ^ c;
    return (two_bits){differ ^ a, (b & c) | (differ & a)};
#endif
}

#endif
