/* A *site* is an outcome at one place, with its plots and the sites that follow it. Signals pass
 * the same sites again and again, and then need no look-up at all. */
#ifndef HASHLIFE_ENGINE_REACTIONS_SITES_H
#define HASHLIFE_ENGINE_REACTIONS_SITES_H

#include "engine/reactions/outcomes.h"

typedef struct hl_site hl_site;

/* The squares of one plot that a site's reach overlaps. */
typedef struct hl_cover {
    hl_plot *plot;
    uint64_t mask;
} hl_cover;

enum { FLIPS_KNOWN = 5 };

/* Where a glider goes if it sleeps. */
typedef struct hl_departure {
    hl_course course; /* its lane is NULL until it is needed */
    hl_site *landing; /* where it last woke; or NULL */
} hl_departure;

/* The part of a site that most steps do not read. */
typedef struct hl_site_details {
    /* The key. */
    _Alignas(uint64_t) hl_outcome *outcome;
    _Alignas(uint64_t) int64_t x, y; /* of its shape */
    hl_site *site;
    /* It fitted the usual background of this revision, with these flips near it. */
    uint32_t flipped_revision;
    const void *flips[FLIPS_KNOWN];
    hl_departure departure[]; /* if it glides */
} hl_site_details;

/* A site for each piece, or NULL, follows its covers. */
struct hl_site {
    hl_site_details *details;
    /* The latest that it came near, and what they became; NULL if they did not meet. */
    const hl_site *partner;
    hl_site *joined;
    uint32_t revision; /* the latest whose usual background it was seen to fit; or 0 */
    uint8_t fate, cover_count;
    uint16_t piece_count;
    hl_cover covers[];
};

typedef struct hl_sites {
    hl_outcomes *memo;
    hl_ground *ground;
    hl_records details;
    hl_arena arena; /* the rest, apart, so that more of that is in the cache */
} hl_sites;

static inline uint64_t hl_sites_bytes(const hl_sites *sites) {
    return sites->details.arena.bytes + sites->arena.bytes;
}

static inline hl_site **hl_next_sites(hl_site *site) {
    return (hl_site **)(site->covers + site->cover_count);
}

/* If this holds for none of its covers, it fits the background. */
static inline bool hl_is_in_doubt(const hl_site *site, const hl_cover *cover) {
    return (cover->mask & cover->plot->flipped) | (site->revision < cover->plot->usual_since);
}

/* For a piece that counts from (x, y), on the background as it is. NULL on failure. */
hl_site *hl_find_site(hl_sites *sites, hl_piece *piece, int64_t x, int64_t y);

/* The site of the same cells that fits the background: mostly this one. NULL on failure. */
hl_site *hl_check_site(hl_sites *sites, hl_site *site);

#endif
