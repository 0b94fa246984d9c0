/* Each cluster is periodic, or gets a substitution of its own. What the cone of a growing part may
 * meet is merged into that part, which is then proved anew. */
#include "proof/search/parts.h"

#include "engine/geometry/measure.h"
#include "engine/repeats/period.h"
#include "engine/store/collect.h"
#include "proof/search/clusters.h"

#include <inttypes.h>

enum {
    MOST_PARTS = 4096,
    ENVELOPE_GENERATIONS = 256,
    /* Periods are sought up to the square of these. */
    QUICK_STEPS = 8,
    MOST_STEPS = 128,
    /* Clusters that interact before this time are not worth proving alone. */
    TRIAL_GENERATIONS = 1 << 13,
    MOST_PASSES = 4
};

/* Parts of one shape share a proof, whose start has its box at the origin. */
typedef struct grower {
    uint32_t level;
    hl_findings *proof; /* NULL until it has one */
    int64_t place[2];   /* of the seed's north-west corner */
    hl_cone cone;
} grower;

typedef struct cutter {
    hl_findings *found;
    hl_store *store;
    hl_prover prove;
    uint32_t after;
    hl_held_list roots; /* of the growers */
    ARRAY(grower) growers;
    ARRAY(hl_findings *) proofs;
    bool is_possible;
} cutter;

static hl_tree tree_of(const cutter *work, size_t index) {
    return (hl_tree){work->roots.squares.items[index], work->growers.items[index].level};
}

static void remove_grower(cutter *work, size_t index) {
    hl_cone_clear(&work->growers.items[index].cone);
    work->growers.items[index] = work->growers.items[--work->growers.count];
    work->roots.squares.items[index] = work->roots.squares.items[--work->roots.squares.count];
}

static bool add_cluster(cutter *work, const hl_tree *tree) {
    hl_context *const context = work->store->context;
    bool is_periodic = false;
    if (!hl_separation_add(&work->found->separation, tree, QUICK_STEPS, &is_periodic))
        return false;
    if (is_periodic)
        return true;
    if (!ARRAY_RESERVE(context, &work->growers, 1) ||
        !ARRAY_PUSH(context, &work->roots.squares, tree->root))
        return false;
    grower *const fresh = &work->growers.items[work->growers.count++];
    *fresh = (grower){.level = tree->level};
    hl_cone_init(&fresh->cone);
    return true;
}

/* Takes away a tree's population after the trial. At the origin, copies share their results. */
static bool subtract_trial(const cutter *work, hl_tree tree, mpz_t balance) {
    hl_snapshot part;
    hl_sampler sampler;
    mpz_t time;
    mpz_t corner[2];
    hl_snapshot_init(&part);
    hl_snapshot_attach(&part, work->found->start.engine);
    part.tree = tree;
    mpz_inits(corner[0], corner[1], NULL);
    bool ok = hl_normalize(part.engine, &part.tree, corner);
    hl_sampler_open(&sampler, &part);
    mpz_init_set_ui(time, TRIAL_GENERATIONS);
    ok = ok && hl_sample_at(&sampler, time);
    mpz_sub(balance, balance, sampler.population);
    mpz_clears(time, corner[0], corner[1], NULL);
    hl_sampler_close(&sampler);
    hl_snapshot_clear(work->store->context, &part);
    return ok;
}

static bool cut(cutter *work) {
    hl_sampler sampler;
    hl_held_list clusters;
    hl_held piece;
    mpz_t number;
    hl_sampler_open(&sampler, &work->found->start);
    hl_hold_list(work->store, &clusters);
    hl_hold(work->store, &piece, EMPTY_TREE);
    mpz_init_set_ui(number, work->after);
    const hl_tree *const whole = &sampler.state.tree;
    bool ok = hl_sample_at(&sampler, number) &&
              hl_find_clusters(work->found->start.engine, whole, ENVELOPE_GENERATIONS, MOST_PARTS,
                               &clusters.squares);
    work->is_possible = clusters.squares.count > 1;
    mpz_set_ui(number, 0);
    ok = ok && (!work->is_possible || subtract_trial(work, *whole, number));
    mpz_neg(number, number);
    for (size_t index = 0; ok && work->is_possible && index < clusters.squares.count; index++)
        ok = subtract_trial(work, (hl_tree){clusters.squares.items[index], whole->level}, number);
    work->is_possible &= mpz_sgn(number) == 0;
    for (size_t index = 0; ok && work->is_possible && index < clusters.squares.count; index++) {
        piece.tree = (hl_tree){clusters.squares.items[index], whole->level};
        ok = WITH_RECOVERY(work->store, hl_tree_shrink(work->store, &piece.tree)) &&
             add_cluster(work, &piece.tree);
    }
    mpz_clear(number);
    hl_release(work->store, &piece);
    hl_release_list(work->store, &clusters);
    hl_sampler_close(&sampler);
    return ok;
}

/* NULL on failure. */
static hl_findings *proof_for(cutter *work, const hl_snapshot *shape) {
    hl_context *const context = work->store->context;
    for (size_t index = 0; index < work->proofs.count; index++)
        if (work->proofs.items[index]->start.tree.root == shape->tree.root)
            return work->proofs.items[index];
    hl_findings *const proof =
        ARRAY_RESERVE(context, &work->proofs, 1) ? hl_allocate(context, 1, sizeof *proof) : NULL;
    if (!proof)
        return NULL;
    hl_findings_init(proof, shape, PURPOSE_PART);
    work->proofs.items[work->proofs.count++] = proof;
    return work->prove(proof) ? proof : NULL;
}

/* Given where the part's box starts. */
static bool place_seed(cutter *work, grower *part, mpz_t *corner) {
    hl_box box;
    mpz_t edge[2];
    hl_box_init(&box);
    mpz_inits(edge[0], edge[1], NULL);
    const hl_substitution *const map = &part->proof->substitution;
    const bool ok =
        WITH_RECOVERY(work->store, hl_tree_bounds(work->store, hl_seed_tile(map), &box));
    hl_tree_corner(map->level - 1, edge[0], edge[1]);
    for (uint32_t axis = 0; ok && axis < 2; axis++) {
        mpz_add(edge[axis], edge[axis], corner[axis]);
        mpz_sub(edge[axis], edge[axis], BOX_LOW(&box, axis));
        work->is_possible &= hl_number_fits(edge[axis], 59);
        part->place[axis] = work->is_possible ? hl_number_get(edge[axis]) : 0;
    }
    hl_cone_move(&part->cone, &part->proof->cone, edge[0], edge[1]);
    mpz_clears(edge[0], edge[1], NULL);
    hl_box_clear(&box);
    return ok;
}

/* One that turns out to have a long period joins the periodic parts. */
static bool prove_grower(cutter *work, size_t index) {
    grower *const part = &work->growers.items[index];
    hl_snapshot shape;
    mpz_t corner[2];
    hl_snapshot_init(&shape);
    hl_snapshot_attach(&shape, work->found->start.engine);
    shape.tree = tree_of(work, index);
    mpz_inits(corner[0], corner[1], NULL);
    bool ok = hl_normalize(shape.engine, &shape.tree, corner) &&
              (part->proof = proof_for(work, &shape)) != NULL;
    if (ok && part->proof->claim.is_unbounded) {
        ok = place_seed(work, part, corner);
    } else if (ok) {
        shape.tree = tree_of(work, index);
        ok = hl_separation_add(&work->found->separation, &shape.tree, MOST_STEPS,
                               &work->is_possible);
        remove_grower(work, index);
    }
    mpz_clears(corner[0], corner[1], NULL);
    hl_snapshot_clear(work->store->context, &shape);
    return ok;
}

static bool absorb(cutter *work, size_t index, hl_tree other) {
    hl_held united;
    hl_held added;
    hl_hold(work->store, &united, tree_of(work, index));
    hl_hold(work->store, &added, other);
    const bool ok =
        WITH_RECOVERY(work->store, hl_tree_unite(work->store, &united.tree, added.tree));
    work->roots.squares.items[index] = united.tree.root;
    work->growers.items[index].level = united.tree.level;
    work->growers.items[index].proof = NULL;
    hl_release(work->store, &added);
    hl_release(work->store, &united);
    return ok;
}

static bool absorb_neighbours(cutter *work, size_t index) {
    hl_separation *const periodic = &work->found->separation;
    const hl_cone *const own = &work->growers.items[index].cone;
    bool ok = hl_add_work(work->store->context, work->growers.count + periodic->parts.count);
    for (size_t other = work->growers.count; ok && --other > index;) {
        if (hl_cones_stay_apart(own, &work->growers.items[other].cone))
            continue;
        ok = absorb(work, index, tree_of(work, other));
        remove_grower(work, other);
    }
    for (size_t other = periodic->parts.count; ok && other-- > 0;) {
        const hl_track *const track = &periodic->parts.items[other].track;
        if (hl_cones_stay_apart(own, &track->cone) ||
            !(ok = hl_separation_refine(periodic, other, MOST_STEPS)) ||
            hl_cones_stay_apart(own, &track->cone))
            continue;
        ok = absorb(work, index, hl_part_tree(periodic, other));
        hl_separation_remove(periodic, other);
    }
    return ok;
}

/* Sets `is_done` if nothing had to be merged. */
static bool take_pass(cutter *work, bool *is_done) {
    hl_separation *const periodic = &work->found->separation;
    bool ok = true;
    for (size_t index = work->growers.count; ok && work->is_possible && index-- > 0;)
        ok = work->growers.items[index].proof || prove_grower(work, index);
    ok = ok &&
         (!work->is_possible || hl_separation_keep_apart(periodic, MOST_STEPS, &work->is_possible));
    const size_t count = work->growers.count + periodic->parts.count;
    for (size_t index = 0; ok && work->is_possible && index < work->growers.count; index++)
        ok = absorb_neighbours(work, index);
    *is_done = work->growers.count + periodic->parts.count == count;
    work->is_possible &= work->growers.count + periodic->parts.count > 1;
    return ok;
}

static void draft_parts(hl_draft *draft, const void *data) {
    const cutter *const work = data;
    hl_draft_line(draft, "after %u", work->after);
    hl_draft_periodic_parts(draft, &work->found->separation);
    for (size_t shape = 0; shape < work->proofs.count; shape++) {
        bool is_drafted = false;
        for (size_t index = 0; index < work->growers.count; index++) {
            const grower *const part = &work->growers.items[index];
            if (part->proof != work->proofs.items[shape])
                continue;
            if (!is_drafted)
                hl_draft_substitution(draft, &part->proof->substitution);
            is_drafted = true;
            hl_draft_line(draft, "at %" PRId64 " %" PRId64, part->place[0],
                          part->place[1] - ROOT_CENTRE_Y);
        }
    }
}

bool hl_try_parts(hl_findings *found, uint32_t after, hl_prover prove) {
    hl_store *const store = &found->start.engine->store;
    cutter work = {.found = found, .store = store, .prove = prove, .after = after};
    hl_hold_list(store, &work.roots);
    hl_separation_remove_all(&found->separation);
    hl_set_activity(store->context, "seeking separate parts after %u generations", after);
    bool is_done = false;
    bool ok = cut(&work);
    for (uint32_t pass = 0; ok && work.is_possible && !is_done && pass < MOST_PASSES; pass++)
        ok = take_pass(&work, &is_done);
    ok = ok &&
         (!work.is_possible || !is_done || hl_submit(found, METHOD_SEPARATION, draft_parts, &work));
    while (work.growers.count)
        remove_grower(&work, 0);
    for (size_t index = 0; index < work.proofs.count; index++) {
        hl_findings_clear(work.proofs.items[index]);
        hl_free(store->context, work.proofs.items[index]);
    }
    ARRAY_FREE(store->context, &work.growers);
    ARRAY_FREE(store->context, &work.proofs);
    hl_release_list(store, &work.roots);
    return ok;
}
