/* What all topics share. */
#ifndef HASHLIFE_CORE_H
#define HASHLIFE_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#if defined(__GNUC__)
#define HASHLIFE_API __attribute__((visibility("default")))
#else
#define HASHLIFE_API
#endif

typedef struct hashlife_universe hashlife_universe;
typedef struct hashlife_pattern hashlife_pattern;

typedef enum hashlife_status {
    HASHLIFE_OK = 0,
    HASHLIFE_ERROR_ARGUMENT = 1, /* a malformed number, rule, kernel name or file extension */
    HASHLIFE_ERROR_INPUT = 2,    /* a pattern that cannot be opened or understood */
    HASHLIFE_ERROR_OUTPUT = 3,   /* a failed write */
    HASHLIFE_ERROR_RANGE = 4,    /* a generation in the past; a pattern too large for the request */
    HASHLIFE_ERROR_MEMORY = 5,   /* the memory limit, or the system's, is reached */
    HASHLIFE_CANCELLED = 6,      /* a callback asked to stop */
    HASHLIFE_ERROR_CERTIFICATE = 7 /* a certificate that is malformed or does not hold */
} hashlife_status;

typedef enum hashlife_answer {
    HASHLIFE_UNKNOWN = 0,
    HASHLIFE_YES = 1,
    HASHLIFE_NO = 2
} hashlife_answer;

typedef struct hashlife_rectangle {
    const char *x, *y; /* the top-left cell */
    const char *width, *height;
} hashlife_rectangle;

/* That of this header. */
#define HASHLIFE_VERSION "1.0.0"
#define HASHLIFE_VERSION_MAJOR 1
#define HASHLIFE_VERSION_MINOR 0
#define HASHLIFE_VERSION_PATCH 0

/* That of the library in use. The text is static. */
HASHLIFE_API const char *hashlife_version(void);

#endif
