/* Lists of words, each stored once and numbered in order of arrival. All zero is empty. */
#ifndef HASHLIFE_BASE_LISTS_H
#define HASHLIFE_BASE_LISTS_H

#include "base/memory.h"

typedef ARRAY(uint32_t) hl_words;
typedef ARRAY(int64_t) hl_populations;

typedef struct hl_lists {
    hl_words words;  /* end to end */
    hl_words ends;   /* by number */
    uint32_t *slots; /* a number plus one, or 0 */
    size_t slot_count;
} hl_lists;

/* Finds or adds a list that is not empty. A new one gets the number that was `ends.count`. */
bool hl_lists_add(hl_context *context, hl_lists *lists, const uint32_t *words, size_t count,
                  uint32_t *number);

static inline const uint32_t *hl_list_at(const hl_lists *lists, uint32_t number) {
    return lists->words.items + (number ? lists->ends.items[number - 1] : 0);
}

void hl_lists_free(hl_context *context, hl_lists *lists);

#endif
