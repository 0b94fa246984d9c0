/* Invariants. `configure --enable-checks` turns them on; otherwise they cost nothing. */
#ifndef HASHLIFE_BASE_CHECK_H
#define HASHLIFE_BASE_CHECK_H

#ifdef HAVE_CHECKS
#undef NDEBUG
#include <assert.h>
#define CHECK(condition) assert(condition)
#else
/* Still compiled, so that it cannot go stale, but never evaluated. */
#define CHECK(condition) ((void)sizeof(!(condition)))
#endif

#endif
