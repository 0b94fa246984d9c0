#ifndef HASHLIFE_BASE_MACROS_H
#define HASHLIFE_BASE_MACROS_H

#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))
#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MINIMUM(first, second) ((first) < (second) ? (first) : (second))
#define MAXIMUM(first, second) ((first) > (second) ? (first) : (second))
#define SWAP(type, first, second)                                        \
    do {                                                                 \
        type swapped = (first); /* NOLINT(bugprone-macro-parentheses) */ \
        (first) = (second);                                              \
        (second) = swapped;                                              \
    } while (0)

#endif
