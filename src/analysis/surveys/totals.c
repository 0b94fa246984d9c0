#include "analysis/surveys/totals.h"

#include "base/map.h"

#include <stdlib.h>

struct hl_total {
    hashlife_find find;
    UT_hash_handle hh;
    char texts[]; /* the code, and then the name */
};

/* Finds the entry, or makes one that counts nothing. NULL on failure. */
static hl_total *total_for(hl_context *context, hl_totals *totals, const hashlife_find *find) {
    const size_t length = strlen(find->apgcode);
    hl_total *entry = NULL;
    HASH_FIND(hh, totals->objects, find->apgcode, length, entry);
    const size_t name_size = find->name ? strlen(find->name) + 1 : 0;
    if (entry || !(entry = hl_allocate(context, 1, sizeof *entry + length + 1 + name_size)))
        return entry;
    entry->find = (hashlife_find){
        memcpy(entry->texts, find->apgcode, length + 1),
        find->name ? memcpy(entry->texts + length + 1, find->name, name_size) : NULL, 0,
        UINT64_MAX};
    HASH_ADD_KEYPTR(hh, totals->objects, entry->texts, length, entry);
    if (MAP_ADDED(entry))
        return entry;
    hl_free(context, entry);
    return NULL;
}

bool hl_totals_add(hl_context *context, hl_totals *totals, hashlife_find find) {
    hl_total *const entry = total_for(context, totals, &find);
    if (entry) {
        entry->find.count += find.count;
        entry->find.seed = MINIMUM(entry->find.seed, find.seed);
    }
    return entry != NULL;
}

void hl_totals_note_ending(hl_totals *totals, uint64_t seed, uint64_t settles) {
    if (settles + 1 > totals->longest ||
        (settles + 1 == totals->longest && seed < totals->longest_seed)) {
        totals->longest = settles + 1;
        totals->longest_seed = seed;
    }
}

static void keep_if_early(hl_totals *totals, uint64_t kept, uint64_t seed) {
    uint64_t *const seeds = totals->uncounted_seeds;
    size_t place = (size_t)MINIMUM(kept, MOST_UNCOUNTED_SEEDS);
    for (; place && seeds[place - 1] > seed; place--)
        if (place < MOST_UNCOUNTED_SEEDS)
            seeds[place] = seeds[place - 1];
    if (place < MOST_UNCOUNTED_SEEDS)
        seeds[place] = seed;
}

void hl_totals_note_uncounted(hl_totals *totals, uint64_t seed) {
    keep_if_early(totals, totals->uncounted++, seed);
}

bool hl_totals_prepare(hl_context *context, hl_totals *totals, const hl_totals *part) {
    for (const hl_total *entry = part->objects; entry; entry = entry->hh.next)
        if (!total_for(context, totals, &entry->find))
            return false;
    return ARRAY_RESERVE(context, &totals->listed, HASH_COUNT(totals->objects) + 1);
}

void hl_totals_merge(hl_context *context, hl_totals *totals, const hl_totals *part) {
    for (const hl_total *entry = part->objects; entry; entry = entry->hh.next)
        hl_totals_add(context, totals, entry->find);
    if (part->longest)
        hl_totals_note_ending(totals, part->longest_seed, part->longest - 1);
    for (size_t index = 0; index < MINIMUM(part->uncounted, MOST_UNCOUNTED_SEEDS); index++)
        keep_if_early(totals, totals->uncounted + index, part->uncounted_seeds[index]);
    totals->uncounted += part->uncounted;
}

static int commonest_first(const void *first, const void *second) {
    const hashlife_find *const one = *(const hashlife_find *const *)first;
    const hashlife_find *const other = *(const hashlife_find *const *)second;
    if (one->count != other->count)
        return one->count > other->count ? -1 : 1;
    return strcmp(one->apgcode, other->apgcode);
}

bool hl_totals_list(hl_context *context, hl_totals *totals) {
    if (!ARRAY_RESERVE(context, &totals->listed, 1))
        return false;
    const hashlife_find **const items = totals->listed.items;
    size_t count = 0;
    for (const hl_total *entry = totals->objects; entry; entry = entry->hh.next)
        if (entry->find.count)
            items[count++] = &entry->find;
    qsort(items, count, sizeof(const hashlife_find *), commonest_first);
    items[count] = NULL;
    return true;
}

void hl_totals_clear(hl_context *context, hl_totals *totals) {
    MAP_FREE(hl_total, totals->objects);
    ARRAY_FREE(context, &totals->listed);
    *totals = (hl_totals){0};
}
