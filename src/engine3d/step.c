/* A node's *full* future lies a quarter of its side ahead. Its *short* one lies as far ahead as
 * the bits of the distance below that say. So a jump of any length is one recursion, which has its
 * own stack, since it may be 100,000 levels deep. */
#include "engine3d/step.h"

#include "engine3d/collect.h"

enum { FIRST_STAGE = 27, BOTH_STAGES = FIRST_STAGE + 8, LISTED_DELAY_BITS = 31 };

typedef struct jump {
    hl_space *space;
    mpz_srcptr distance;
    uint32_t top;                          /* the level of the first frame */
    uint32_t low_bits, serial;             /* for delays */
    mp_bitcnt_t first_bit, first_high_bit; /* that are set; the second from LISTED_DELAY_BITS */
} jump;

static void move_corner(hl_solid *solid, uint32_t axis, int32_t units, uint32_t level) {
    mpz_t offset;
    mpz_init_set_si(offset, units);
    mpz_mul_2exp(offset, offset, level);
    mpz_add(solid->corner[axis], solid->corner[axis], offset);
    mpz_clear(offset);
}

/* The node of the grandchildren from (x, y, z) on. */
static hl_cube inner_node(hl_space *space, hl_cube node, uint32_t x, uint32_t y, uint32_t z) {
    hl_octet octet;
    for (uint32_t part = 0; part < 8; part++)
        octet.part[part] = hl_grandchild(space, node, x + part % 2, y + part / 2 % 2, z + part / 4);
    return hl_space_join(space, &octet);
}

static hl_cube run_kernel(hl_space *space, hl_cube node, uint32_t generations) {
    const hl_brick *parts[8];
    hl_brick centre;
    for (uint32_t part = 0; part < 8; part++)
        parts[part] = hl_brick_at(space, hl_cube_part(space, node, part));
    hl_advance_bricks(&space->rule, parts, generations, &centre);
    space->context->progress.statistics.blocks_solved++;
    return hl_space_intern(space, &centre);
}

static hl_cube centre_of(hl_space *space, hl_cube node, uint32_t level) {
    return !node                  ? 0
           : level == LOWEST_NODE ? run_kernel(space, node, 0)
                                  : inner_node(space, node, 1, 1, 1);
}

/* What a short future at this level is remembered by: its generations if they are few, and else
 * this jump. */
static uint32_t delay_at(const jump *work, uint32_t level) {
    return level - 2 > work->first_high_bit ? work->serial
           : level - 2 >= LISTED_DELAY_BITS ? work->low_bits
                                            : work->low_bits & ((1U << (level - 2)) - 1);
}

static hl_cube remember(const jump *work, hl_cube name, uint32_t level, bool is_short,
                        hl_cube future) {
    hl_space_node *const node = hl_space_node_at(work->space, name);
    node->delay = is_short ? delay_at(work, level) : node->delay;
    work->space->context->progress.statistics.nodes_solved++;
    return node->futures[is_short] = future;
}

/* NO_CUBE if it needs a frame. */
static hl_cube future_at_hand(const jump *work, hl_cube name, uint32_t level, bool is_short) {
    if (!name || (is_short && level - 2 <= work->first_bit))
        return centre_of(work->space, name, level);
    const hl_space_node *const node = hl_space_node_at(work->space, name);
    const uint32_t delay = delay_at(work, level);
    work->space->context->progress.statistics.nodes_asked++;
    work->space->context->progress.statistics.blocks_asked += level == LOWEST_NODE;
    if (node->futures[is_short] != NO_CUBE && (!is_short || node->delay == delay))
        return node->futures[is_short];
    return level > LOWEST_NODE
               ? NO_CUBE
               : remember(work, name, level, is_short,
                          run_kernel(work->space, name, is_short ? delay : BRICK_SIDE / 2));
}

static hl_cube next_part(hl_space *space, const hl_space_frame *frame) {
    const uint32_t index = frame->done;
    if (index < FIRST_STAGE)
        return inner_node(space, frame->cubes[0], index % 3, index / 3 % 3, index / 9);
    /* Where each corner of two by two by two lies among three by three by three. */
    static const uint8_t corners[8] = {0, 1, 3, 4, 9, 10, 12, 13};
    hl_octet octet;
    for (size_t part = 0; part < 8; part++)
        octet.part[part] = frame->cubes[1 + corners[index - FIRST_STAGE] + corners[part]];
    return hl_space_join(space, &octet);
}

/* Takes the top frame one part further. Returns a future once the last frame has one. */
static hl_cube take_part(const jump *work) {
    hl_space *const space = work->space;
    const uint32_t level = work->top + 1 - (uint32_t)space->frames.count;
    hl_space_frame *frame = &space->frames.items[space->frames.count - 1];
    hl_cube future = NO_CUBE;
    if (frame->done == BOTH_STAGES) {
        hl_octet octet;
        for (size_t part = 0; part < 8; part++)
            octet.part[part] = frame->cubes[1 + FIRST_STAGE + part];
        future =
            remember(work, frame->cubes[0], level, frame->is_short, hl_space_join(space, &octet));
        if (--space->frames.count == 0)
            return future;
        frame--;
    } else {
        const hl_cube part = next_part(space, frame);
        const bool is_first = frame->done < FIRST_STAGE;
        const bool is_short = frame->is_short && !is_first;
        future = frame->is_short && is_first && !mpz_tstbit(work->distance, level - 3)
                     ? centre_of(space, part, level - 1)
                     : future_at_hand(work, part, level - 1, is_short);
        if (future == NO_CUBE) {
            space->frames.items[space->frames.count++] =
                (hl_space_frame){.cubes = {part}, .is_short = is_short};
            return NO_CUBE;
        }
    }
    frame->cubes[++frame->done] = future;
    return NO_CUBE;
}

/* Doubles the cube's side around its centre. */
static bool expand(hl_solid *solid) {
    hl_space *const space = solid->space;
    if (!hl_space_make_room(space, 9, 0) || !hl_add_work(space->context, 16))
        return false;
    hl_octet outer;
    for (uint32_t part = 0; part < 8; part++) {
        hl_octet inner = {0};
        inner.part[7 - part] = hl_cube_part(space, solid->root, part);
        outer.part[part] = hl_space_join(space, &inner);
    }
    solid->root = hl_space_join(space, &outer);
    for (uint32_t axis = 0; axis < 3; axis++)
        move_corner(solid, axis, -1, solid->level - 1);
    solid->level++;
    return true;
}

bool hl_solid_shrink(hl_solid *solid) {
    hl_space *const space = solid->space;
    for (; solid->level > LOWEST_NODE; solid->level--) {
        if (!hl_space_make_room(space, 1, 0) || !hl_add_work(space->context, 16))
            return false;
        uint32_t taken[3] = {0}; /* by axis, a bit for each slab of grandchildren */
        for (uint32_t place = 0; place < 64; place++)
            if (hl_grandchild(space, solid->root, place % 4, place / 4 % 4, place / 16))
                for (uint32_t axis = 0; axis < 3; axis++)
                    taken[axis] |= 1U << (place >> 2 * axis & 3);
        uint32_t from[3];
        for (uint32_t axis = 0; axis < 3; axis++) {
            from[axis] = (uint32_t)__builtin_ctz(taken[axis] | 4);
            if (taken[axis] >> from[axis] > 3)
                return true;
        }
        solid->root = inner_node(space, solid->root, from[0], from[1], from[2]);
        for (uint32_t axis = 0; axis < 3; axis++)
            move_corner(solid, axis, (int32_t)from[axis], solid->level - 2);
    }
    return true;
}

/* Serial numbers lie above all listed delays. When they run out, no node may keep an old one. */
static uint32_t next_serial(hl_space *space) {
    if (++space->jumps >> LISTED_DELAY_BITS) {
        space->jumps = 0;
        for (hl_cube name = 1; name < space->nodes.count; name++)
            hl_space_node_at(space, name)->futures[true] = NO_CUBE;
    }
    return 1U << LISTED_DELAY_BITS | space->jumps;
}

static double share_done(const hl_space *space) {
    double share = 0;
    for (size_t depth = MINIMUM(space->frames.count, (size_t)4); depth-- > 0;)
        share = (space->frames.items[depth].done + share) / BOTH_STAGES;
    return MINIMUM(share, 1);
}

bool hl_solid_advance(hl_solid *solid, const mpz_t distance) {
    hl_space *const space = solid->space;
    hl_context *const context = space->context;
    if (!solid->root || mpz_sgn(distance) == 0)
        return true;
    /* The cells then lie in the middle quarter, and cannot leave the middle half. */
    const uint32_t top = MAXIMUM(solid->level + 2, hl_number_top_bit(distance) + 4);
    bool ok = top <= MAXIMUM_LEVEL || hl_fail(context, HASHLIFE_ERROR_RANGE,
                                              "the tree would pass %d levels", MAXIMUM_LEVEL);
    while (ok && solid->level < top)
        ok = expand(solid);
    if (!ok || !WITH_SPACE_RECOVERY(space, ARRAY_RESERVE(context, &space->frames, top)))
        return false;
    const jump work = {space,
                       distance,
                       top,
                       (uint32_t)mpz_fdiv_ui(distance, 1UL << LISTED_DELAY_BITS),
                       next_serial(space),
                       mpz_scan1(distance, 0),
                       mpz_scan1(distance, LISTED_DELAY_BITS)};
    space->frames.items[space->frames.count++] =
        (hl_space_frame){.cubes = {solid->root}, .is_short = true};
    hl_cube future = NO_CUBE;
    while (future == NO_CUBE && hl_add_work(context, 4) && hl_space_make_room(space, 2, 1)) {
        context->progress.partial_work +=
            space->frames.items[space->frames.count - 1].is_short ? 4 : 0;
        future = take_part(&work);
        if (context->progress.work % POLL_WORK < 4)
            context->progress.fraction = share_done(space);
    }
    space->frames.count = 0;
    if (future == NO_CUBE)
        return false;
    solid->root = future;
    solid->level--;
    for (uint32_t axis = 0; axis < 3; axis++)
        move_corner(solid, axis, 1, top - 2);
    return hl_solid_shrink(solid);
}
