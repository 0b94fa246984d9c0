/* The canonical cubes of one rule in three dimensions.
 *
 * A cube of side 2^level is a brick or a node of eight cubes one level down. Room is reserved
 * before one is made. A collection renames cubes, so a name outlives it only in a solid or in a
 * frame. */
#ifndef HASHLIFE_ENGINE3D_SPACE_H
#define HASHLIFE_ENGINE3D_SPACE_H

#include "base/number.h"
#include "base/pool.h"
#include "engine3d/kernel.h"

/* 0 is the empty cube, of every level. A node's name is its index, which is above its children's.
 */
typedef uint32_t hl_cube;

#define FIRST_BRICK UINT32_C(0x80000000)
#define NO_CUBE UINT32_C(0xffffffff)

enum { LOWEST_NODE = BRICK_LEVEL + 1 };

typedef struct hl_octet {
    hl_cube part[8];
} hl_octet;

typedef struct hl_space_node {
    hl_octet children;
    /* Its centre after a quarter of its side in generations, and after the fewer that `delay`
     * stands for. Either may be NO_CUBE. */
    hl_cube futures[2];
    uint32_t delay;
} hl_space_node;

/* A node whose future is being worked out, from those of its 27 parts and then of 8 more. */
typedef struct hl_space_frame {
    hl_cube cubes[1 + 27 + 8];
    uint32_t done;
    bool is_short;
} hl_space_frame;

typedef struct hl_space hl_space;

/* A pattern: a cube of at least LOWEST_NODE in empty space. Not to be moved. */
typedef struct hl_solid {
    hl_space *space;
    hl_cube root;
    uint32_t level;
    mpz_t corner[3]; /* the cube's least coordinates */
    struct hl_solid *prev, *next;
} hl_solid;

struct hl_space {
    hl_context *context;
    hl_space_rule rule;
    hl_pool nodes, bricks;
    hl_solid *solids;
    ARRAY(hl_space_frame) frames;
    uint32_t jumps;
    bool collect_always; /* at every opportunity, so that tests make the rare path common */
    hl_leftovers leftovers;
    hl_space *next;
};

static inline uint64_t hl_space_bytes_in_use(const hl_space *space) {
    return hl_pool_bytes(&space->nodes, space->nodes.count) +
           hl_pool_bytes(&space->bricks, space->bricks.count);
}

/* NULL on failure. */
hl_space *hl_space_new(hl_context *context, const hl_space_rule *rule);
void hl_space_free(hl_space *space);

/* An empty one. */
void hl_solid_open(hl_solid *solid, hl_space *space);
void hl_solid_close(hl_solid *solid);
void hl_solid_copy(hl_solid *to, const hl_solid *from);

static inline hl_space_node *hl_space_node_at(const hl_space *space, hl_cube node) {
    CHECK(node < space->nodes.count);
    return (hl_space_node *)space->nodes.items.start + node;
}

static inline hl_cube hl_cube_part(const hl_space *space, hl_cube node, uint32_t part) {
    return hl_space_node_at(space, node)->children.part[part];
}

static inline hl_brick *hl_brick_at(const hl_space *space, hl_cube brick) {
    CHECK((brick & ~FIRST_BRICK) < space->bricks.count);
    return (hl_brick *)space->bricks.items.start + (brick & ~FIRST_BRICK);
}

/* Of a node above LOWEST_NODE, by coordinates from 0 to 3. */
static inline hl_cube hl_grandchild(const hl_space *space, hl_cube node, uint32_t x, uint32_t y,
                                    uint32_t z) {
    return hl_cube_part(space, hl_cube_part(space, node, x / 2 + (y & 2) + (z & 2) * 2),
                        x % 2 + y % 2 * 2 + z % 2 * 4);
}

/* Without collecting. */
bool hl_space_reserve(hl_space *space, size_t nodes, size_t bricks);

/* Fills afresh each table that has no buckets. */
void hl_space_rebuild_tables(hl_space *space);

/* Gives back unused room. */
void hl_space_trim(hl_space *space);

hl_cube hl_space_join(hl_space *space, const hl_octet *children);
hl_cube hl_space_intern(hl_space *space, const hl_brick *brick);

#endif
