#include "proof/search/flat.h"

#include "engine/geometry/measure.h"
#include "engine/store/collect.h"
#include "proof/search/labels.h"

enum {
    LEAST_REACH = 44,
    FREE_WORK = 1 << 22,
    /* Without a guess, these are tried. */
    LARGEST_BLIND_FACTOR = 11,
    LARGEST_FRACTAL_SEED = 32
};

typedef struct candidate {
    hl_tile_rule rule;
    hl_labelling merged;
    int32_t corner[2];    /* of the seed, where the start has it */
    hl_held_list squares; /* of the labels' tiles */
    uint32_t level;       /* of those */
} candidate;

static void draft_flat(hl_draft *draft, const void *data) {
    const candidate *const proof = data;
    const hl_labels *const labels = &proof->merged.labels;
    hl_draft_line(draft, "digits 1 0\nfactor %u side %d origin %d %d", labels->factor,
                  proof->rule.side, -proof->corner[0], ROOT_CENTRE_Y - proof->corner[1]);
    for (uint32_t label = 1; label <= labels->ends.count; label++) {
        const hl_tree tile = {proof->squares.squares.items[label - 1], proof->level};
        hl_draft_line(draft, "label %u", hl_draft_square(draft, tile));
        for (const hl_spot *place = hl_image_begin(labels, label);
             place < hl_image_end(labels, label); place++)
            hl_draft_line(draft, "put %u %u %u", place->number, place->x, place->y);
    }
    for (uint32_t number = 0; number < labels->results.count; number++) {
        const uint32_t *const block = hl_list_at(&labels->blocks, number);
        hl_draft_line(draft, "block %u %u %u %u result %u", block[0], block[1], block[2], block[3],
                      labels->results.items[number]);
    }
}

static bool submit(hl_findings *found, candidate *proof) {
    hl_store *const store = &found->start.engine->store;
    hl_held tile;
    hl_hold(store, &tile, EMPTY_TREE);
    bool ok = ARRAY_RESERVE(store->context, &proof->squares.squares, proof->merged.tiles.count);
    for (size_t label = 1; ok && label < proof->merged.tiles.count; label++) {
        ok = hl_square_of_tile(&proof->rule, proof->merged.tiles.items[label], &tile.tree);
        proof->squares.squares.items[proof->squares.squares.count++] = tile.tree.root;
        proof->level = tile.tree.level;
    }
    hl_release(store, &tile);
    return ok && hl_submit(found, METHOD_FLAT, draft_flat, proof);
}

/* The start's box, by axis. */
typedef struct extent {
    int32_t low[2], size[2];
} extent;

/* Sets `is_refuted` unless more work might help. */
static bool try_tiles(hl_findings *found, const extent *box, uint32_t factor, int32_t side,
                      uint64_t work, bool *is_refuted) {
    hl_engine *const engine = found->start.engine;
    hl_context *const context = engine->store.context;
    candidate proof = {.rule = {.engine = engine, .side = side}, .merged.labels.factor = factor};
    hl_labelling labelling = {.labels.factor = factor};
    hl_hold_list(&engine->store, &proof.squares);
    for (size_t axis = 0; axis < 2; axis++)
        proof.corner[axis] = box->low[axis] - (side - box->size[axis]) / 2;
    hl_set_activity(context, "seeking a proof with factor %u and tiles of %d", factor, side);
    uint32_t seed = 0;
    bool is_closed = false;
    const uint64_t outer = hl_attempt_begin(context, work);
    *is_refuted =
        hl_tile_of_tree(&proof.rule, &found->start.tree, proof.corner[0], proof.corner[1], &seed) &&
        hl_find_labels(&proof.rule, seed, &labelling, &is_closed);
    hl_attempt_end(context, outer);
    is_closed = is_closed && hl_merge_labels(context, &labelling, &proof.merged);
    hl_labelling_free(context, &labelling);
    if (is_closed)
        submit(found, &proof);
    hl_forgive_memory_failure(context);
    hl_release_list(&engine->store, &proof.squares);
    hl_labelling_free(context, &proof.merged);
    hl_tile_rule_clear(&proof.rule);
    return !hl_failed(context);
}

/* Steps are multiples of the period, so that the machinery has one phase. The least holds the
 * start. Larger ones take in more of what is irregular about it. */
static bool try_factor(hl_findings *found, hl_flat_search *search, const extent *box,
                       uint32_t factor, uint64_t work) {
    static const uint8_t multiples[] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64};
    const bool must_double =
        hl_rule_strobes(&found->start.engine->rule) && search->rhythm.period % 2;
    const int32_t unit = (int32_t)search->rhythm.period * (must_double ? 4 : 2);
    const int32_t least = (MAXIMUM(box->size[0], box->size[1]) + unit - 1) / unit * unit;
    bool ok = true;
    for (uint32_t index = 0, tried = 0;
         ok && !found->method && index < LENGTH_OF(multiples) && tried <= search->turns / 2;
         index++) {
        bool is_refuted =
            search->refuted[factor] >> index & 1 || least * multiples[index] > LONGEST_TILE_SIDE;
        ok = is_refuted ||
             try_tiles(found, box, factor, least * multiples[index], work, &is_refuted);
        search->refuted[factor] |= (uint64_t)is_refuted << index;
        tried += !is_refuted;
    }
    return ok;
}

static bool measure_start(const hl_snapshot *start, extent *box, bool *fits) {
    hl_store *const store = &start->engine->store;
    hl_box bounds;
    hl_box_init(&bounds);
    *fits = start->tree.level <= HIGHEST_LISTED_LEVEL;
    const bool ok = !*fits || WITH_RECOVERY(store, hl_tree_bounds(store, start->tree, &bounds));
    for (uint32_t axis = 0; axis < 2; axis++) {
        box->low[axis] = (int32_t)mpz_get_si(BOX_LOW(&bounds, axis));
        box->size[axis] = (int32_t)mpz_get_si(BOX_HIGH(&bounds, axis)) - box->low[axis] + 1;
        *fits &= box->size[axis] <= LONGEST_TILE_SIDE;
    }
    hl_box_clear(&bounds);
    return ok;
}

static bool try_blindly(hl_findings *found, hl_flat_search *search, const extent *box,
                        uint64_t work) {
    bool ok = true;
    for (uint32_t factor = 3; ok && factor <= LARGEST_BLIND_FACTOR; factor++)
        ok = (factor & (factor - 1)) == 0 || try_factor(found, search, box, factor, work / 32);
    return ok;
}

bool hl_try_fractal(hl_findings *found, hl_flat_search *search, uint64_t work) {
    extent box;
    bool fits = false;
    search->rhythm.period = 1;
    return measure_start(&found->start, &box, &fits) &&
           (!fits || MAXIMUM(box.size[0], box.size[1]) > LARGEST_FRACTAL_SEED ||
            try_blindly(found, search, &box, work));
}

bool hl_try_flat(hl_findings *found, hl_flat_search *search, uint32_t doublings, uint64_t work) {
    hl_context *const context = found->start.engine->store.context;
    extent box;
    bool fits = false;
    if (!measure_start(&found->start, &box, &fits) || !fits)
        return !hl_failed(context);
    hl_rhythm rhythm = search->rhythm;
    if (!hl_needs_flat(search)) {
        hl_set_activity(context, "seeking a factor of growth");
        const uint64_t outer = hl_attempt_begin(context, work + FREE_WORK);
        fits = hl_find_rhythm(&found->start, MAXIMUM(doublings, (uint32_t)LEAST_REACH), &rhythm);
        hl_attempt_end(context, outer);
    }
    if (!fits || rhythm.is_smooth)
        return !hl_failed(context);
    if (rhythm.period != search->rhythm.period)
        *search = (hl_flat_search){0};
    search->rhythm = rhythm;
    bool ok = true;
    if (hl_needs_flat(search))
        ok = try_factor(found, search, &box, rhythm.factor,
                        (uint64_t)FREE_WORK * 16 << MINIMUM(search->turns, 32));
    else if (!rhythm.factor && search->turns)
        ok = try_blindly(found, search, &box, work);
    search->turns++;
    return ok;
}
