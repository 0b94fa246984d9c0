#include "engine/reactions/sites.h"

#include <string.h>

enum { KEY_WORDS = 3 };

_Static_assert(offsetof(hl_site_details, site) == KEY_WORDS * sizeof(uint64_t),
               "the key comes first");

static bool fits(hl_ground *ground, hl_outcome *outcome, int64_t x, int64_t y) {
    const hl_bitmap window = hl_window_of(outcome);
    ground->looks++;
    return !hl_ground_scan(ground, &window, x, y, false);
}

/* False if they are too many, or a usual background has changed since the revision. */
static bool list_flips(const hl_site *site, uint32_t revision, const void *flips[FLIPS_KNOWN]) {
    size_t count = 0;
    memset(flips, 0, FLIPS_KNOWN * sizeof *flips);
    for (const hl_cover *cover = site->covers; cover < site->covers + site->cover_count; cover++) {
        const hl_background *const cells = cover->plot->cells;
        if (revision < cover->plot->usual_since)
            return false;
        for (size_t index = 0; cover->mask & cover->plot->flipped && index < cells->flip_count;
             index++) {
            if (!(cells->flips[index].mask & cover->mask))
                continue;
            if (count == FLIPS_KNOWN)
                return false;
            flips[count++] = cells->flips[index].cause;
        }
    }
    return true;
}

static void note_that_it_fits(const hl_ground *ground, hl_site *site) {
    hl_site_details *const details = site->details;
    const void *flips[FLIPS_KNOWN];
    if (!list_flips(site, ground->revision, flips))
        return;
    if (flips[0]) {
        memcpy(details->flips, flips, sizeof flips);
        details->flipped_revision = ground->revision;
    } else {
        site->revision = ground->revision;
    }
}

/* What follows a new site is looked up in the next step, and is seldom in the cache. */
static void prepare_for(const hl_records *sites, const hl_piece *piece, int64_t x, int64_t y) {
    enum { CACHE_LINE = 64, WINDOW_LINES = 3 };
    if (!piece->latest)
        return;
    const uint64_t words[KEY_WORDS] = {(uintptr_t)piece->latest, (uint64_t)(x + piece->x),
                                       (uint64_t)(y + piece->y)};
    hl_prefetch_record(sites, hl_key_of(sites, words, KEY_WORDS));
    for (ptrdiff_t line = -WINDOW_LINES; line <= 1; line++)
        __builtin_prefetch((const char *)piece->latest + line * CACHE_LINE);
}

static hl_site_details *details_of(uint64_t *record) {
    return record ? (hl_site_details *)(record - KEY_WORDS) : NULL;
}

static hl_site *add_site(hl_sites *sites, hl_key key, hl_outcome *outcome, int64_t x, int64_t y) {
    hl_plot_walk walk = hl_walk_plots(outcome->reach, x, y);
    const size_t covers = (size_t)(((walk.right >> PLOT_BITS) - walk.x + 1) *
                                   ((walk.bottom >> PLOT_BITS) - walk.y + 1));
    const bool glides = outcome->fate == FATE_GLIDES;
    hl_site *const site =
        (hl_site *)hl_arena_take(&sites->arena, sizeof *site + covers * sizeof(hl_cover) +
                                                    outcome->piece_count * sizeof(hl_site *));
    hl_site_details *const details =
        site ? details_of(hl_record_add(&sites->details, key,
                                        sizeof *details - KEY_WORDS * sizeof(uint64_t) +
                                            glides * sizeof(hl_departure)))
             : NULL;
    if (!details)
        return NULL;
    *details = (hl_site_details){.outcome = outcome, .x = x, .y = y, .site = site};
    if (glides)
        *details->departure = (hl_departure){.landing = NULL};
    *site = (hl_site){details,
                      NULL,
                      NULL,
                      0,
                      (uint8_t)outcome->fate,
                      (uint8_t)covers,
                      (uint16_t)outcome->piece_count};
    for (hl_cover *cover = site->covers; cover < site->covers + covers;
         cover++, hl_next_plot(&walk)) {
        *cover = (hl_cover){hl_need_plot(sites->ground, walk.x, walk.y), hl_walk_mask(&walk)};
        if (!cover->plot)
            return NULL;
    }
    for (size_t piece = 0; piece < outcome->piece_count; piece++) {
        hl_next_sites(site)[piece] = NULL;
        prepare_for(&sites->details, &outcome->pieces[piece], x, y);
    }
    return site;
}

hl_site *hl_find_site(hl_sites *sites, hl_piece *piece, int64_t x, int64_t y) {
    x += piece->x;
    y += piece->y;
    if (!piece->latest || !fits(sites->ground, piece->latest, x, y))
        piece->latest = hl_find_outcome(sites->memo, piece->shape, sites->ground, x, y);
    if (!piece->latest)
        return NULL;
    const uint64_t words[KEY_WORDS] = {(uintptr_t)piece->latest, (uint64_t)x, (uint64_t)y};
    const hl_key key = hl_key_of(&sites->details, words, KEY_WORDS);
    const hl_site_details *const known = details_of(hl_record_find(&sites->details, key));
    hl_site *const site = known ? known->site : add_site(sites, key, piece->latest, x, y);
    if (site)
        note_that_it_fits(sites->ground, site);
    return site;
}

hl_site *hl_check_site(hl_sites *sites, hl_site *site) {
    const hl_site_details *const details = site->details;
    const void *flips[FLIPS_KNOWN];
    if (list_flips(site, details->flipped_revision, flips) &&
        !memcmp(flips, details->flips, sizeof flips))
        return site;
    if (!fits(sites->ground, details->outcome, details->x, details->y))
        return hl_find_site(sites, &details->outcome->shape->alone, details->x, details->y);
    note_that_it_fits(sites->ground, site);
    return site;
}
