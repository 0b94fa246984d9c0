#include "analysis/objects/hubs.h"

#include "engine/geometry/outline.h"

enum {
    HUB_LEVEL = 8,
    RARE = 1 << 10,
    MOST_RARE_SQUARES = 1 << 16,
    MOST_HUBS = 256,
    /* A hub lies within 2^this of where its velocity alone would have taken it. That tells apart
     * all velocities whose denominators are below 2^13. */
    SLACK_LOG = 28,
    LONGEST_TIME = 1 << 13
};

typedef struct survey {
    hl_context *context;
    const hl_outline *outline;
    uint64_t *occurrences; /* by entry, up to RARE + 1 */
    uint8_t *holds_rare;
    hl_hubs *hubs;
    uint64_t rare_count;
    bool is_regular;
} survey;

/* The least time in which the velocity gives whole shifts; 0 if there is none. */
static int64_t find_velocity(const int64_t place[2], int64_t shift[2]) {
    const double tolerance = 1.0 / (double)(INT64_C(1) << (HUB_AGE_LOG - SLACK_LOG));
    for (int64_t time = 1; time < LONGEST_TIME; time++) {
        bool is_whole = true;
        for (uint32_t axis = 0; axis < 2; axis++) {
            const double exact =
                (double)place[axis] / (double)(INT64_C(1) << HUB_AGE_LOG) * (double)time;
            shift[axis] = (int64_t)(exact + (exact < 0 ? -0.5 : 0.5));
            const double error = (exact - (double)shift[axis]) / (double)time;
            is_whole = is_whole && error < tolerance && -error < tolerance;
        }
        if (is_whole)
            return time;
    }
    return 0;
}

static bool add_rare_square(survey *work, const int64_t corner[2]) {
    hl_hub square = {{corner[0], corner[1]},
                     {corner[0] + (1 << HUB_LEVEL) - 1, corner[1] + (1 << HUB_LEVEL) - 1},
                     {0, 0},
                     0};
    square.time = find_velocity(corner, square.shift);
    work->is_regular =
        square.time && ++work->rare_count <= MOST_RARE_SQUARES && work->hubs->count < MOST_HUBS;
    for (size_t index = 0; index < work->hubs->count; index++) {
        hl_hub *const hub = &work->hubs->items[index];
        if (hub->time != square.time || hub->shift[0] != square.shift[0] ||
            hub->shift[1] != square.shift[1])
            continue;
        for (uint32_t axis = 0; axis < 2; axis++) {
            hub->low[axis] = MINIMUM(hub->low[axis], square.low[axis]);
            hub->high[axis] = MAXIMUM(hub->high[axis], square.high[axis]);
        }
        return true;
    }
    return ARRAY_PUSH(work->context, work->hubs, square);
}

static bool visit(survey *work, uint32_t entry, uint32_t level, int64_t x, int64_t y) {
    if (!work->is_regular || !work->holds_rare[entry])
        return true;
    if (level == HUB_LEVEL)
        return add_rare_square(work, (const int64_t[]){x, y});
    const int64_t half = INT64_C(1) << (level - 1);
    for (uint32_t part = 0; part < 4; part++)
        if (!visit(work, work->outline->entries.items[entry].parts.part[part], level - 1,
                   x + part % 2 * half, y + part / 2 * half))
            return false;
    return true;
}

static void mark_rare_squares(const survey *work) {
    const hl_entry *const entries = work->outline->entries.items;
    const uint32_t first = hl_outline_begin(work->outline, HUB_LEVEL);
    work->occurrences[1] = 1;
    for (uint32_t entry = 1; entry < first; entry++) {
        for (uint32_t part = 0; part < 4; part++) {
            uint64_t *const count = &work->occurrences[entries[entry].parts.part[part]];
            *count = MINIMUM(*count + work->occurrences[entry], (uint64_t)RARE + 1);
        }
    }
    for (uint32_t entry = first; entry < hl_outline_end(work->outline, HUB_LEVEL); entry++)
        work->holds_rare[entry] = work->occurrences[entry] <= RARE;
    for (uint32_t entry = first; entry-- > 1;)
        for (uint32_t part = 0; part < 4; part++)
            work->holds_rare[entry] |= work->holds_rare[entries[entry].parts.part[part]];
}

bool hl_find_hubs(hl_store *store, hl_tree tree, hl_hubs *hubs) {
    hl_context *const context = store->context;
    hubs->count = 0;
    if (tree.level <= HUB_LEVEL || tree.level > HUB_AGE_LOG + 4)
        return true;
    hl_outline outline;
    survey work = {.context = context, .outline = &outline, .hubs = hubs, .is_regular = true};
    const int64_t corner = -(INT64_C(1) << (tree.level - 1));
    bool ok = hl_outline_tree(store, tree, &outline) &&
              (work.occurrences =
                   hl_allocate(context, outline.entries.count, sizeof *work.occurrences)) != NULL &&
              (work.holds_rare = hl_allocate(context, outline.entries.count, 1)) != NULL;
    if (ok)
        mark_rare_squares(&work);
    ok = ok && visit(&work, 1, tree.level, corner, corner + ROOT_CENTRE_Y);
    hubs->count = work.is_regular ? hubs->count : 0;
    hl_free(context, work.occurrences);
    hl_free(context, work.holds_rare);
    hl_outline_free(context, &outline);
    return ok;
}
