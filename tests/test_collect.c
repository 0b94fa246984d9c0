/* What the collector keeps. That it changes no result is tested wherever there is stepping. */
#include "engine/store/audit.h"
#include "engine/store/collect.h"
#include "engine/store/rank.h"
#include "support.h"

enum { MEBIBYTE = 1024 * 1024, TOWER = 200 };

/* Each node has the one before it in `order` as its only child, and itself as its result. */
static void build_tower(hl_node *nodes, const hl_square *order, uint64_t *random) {
    for (size_t index = 0; index < TOWER; index++) {
        hl_node *const node = &nodes[order[index]];
        *node = (hl_node){.result = order[index]};
        node->children.part[random_bits(random) % 4] = index ? order[index - 1] : FIRST_LEAF + 1;
    }
}

static void higher_nodes_rank_higher_in_any_order(void **state) {
    uint64_t random = seeded(1);
    for (uint32_t round = 0; round < rounds(20); round++) {
        hl_square order[TOWER] = {0};
        for (int32_t index = 0; index < TOWER; index++) {
            const int32_t place = round ? random_between(&random, 0, index) : index;
            order[index] = order[place];
            order[place] = (hl_square)index + 1;
        }
        hl_node nodes[TOWER + 1] = {0};
        build_tower(nodes, order, &random);
        const hl_store store = {.nodes = {.items = {.start = nodes}, .count = TOWER + 1}};
        uint8_t ranks[TOWER + 1];
        uint32_t counts[RANK_COUNT];
        hl_rank_results(&store, KEEP_COSTLIEST, ranks, counts);
        const uint32_t top = RANK_COUNT / 2 - 1;
        for (uint32_t index = 0; index < TOWER; index++)
            assert_int_equal(ranks[order[index]], MINIMUM(index + 2, top));
        assert_int_equal(counts[2], 1);
        assert_int_equal(counts[top], TOWER + 2 - top);
    }
}

static void veterans_rank_by_their_use(void **state) {
    enum { ASKED = 1, LOW_VETERAN, NO_RESULT, HIGH_VETERAN, NEW, COUNT };
    hl_node nodes[COUNT] = {[ASKED] = {{{FIRST_LEAF + 1}}, EMPTY},
                            [LOW_VETERAN] = {{{FIRST_LEAF + 2}}, EMPTY},
                            [NO_RESULT] = {{{ASKED}}, UNSOLVED},
                            [HIGH_VETERAN] = {{{NO_RESULT}}, EMPTY},
                            [NEW] = {{{FIRST_LEAF + 3}}, EMPTY}};
    uint64_t asked_again = 1 << ASKED;
    hl_store store = {.nodes = {.items = {.start = nodes}, .count = COUNT},
                      .survivors = NEW,
                      .asked_again = &asked_again,
                      .is_same_step = true};
    uint8_t ranks[COUNT];
    uint32_t counts[RANK_COUNT];
    hl_rank_results(&store, KEEP_COSTLIEST, ranks, counts);
    assert_true(ranks[ASKED] > ranks[HIGH_VETERAN] && ranks[HIGH_VETERAN] > ranks[NEW]);
    assert_int_equal(ranks[LOW_VETERAN], ranks[NEW]);
    assert_int_equal(ranks[NO_RESULT], NO_RANK);

    store.is_same_step = false;
    hl_rank_results(&store, KEEP_COSTLIEST, ranks, counts);
    assert_true(ranks[ASKED] > ranks[NEW] && ranks[NEW] > ranks[HIGH_VETERAN]);
    assert_true(ranks[HIGH_VETERAN] > NO_RANK);

    hl_rank_results(&store, KEEP_NEWEST, ranks, counts);
    assert_int_equal(counts[ranks[NEW]], 4);
    assert_int_equal(ranks[NO_RESULT], NO_RANK);
}

static void one_result_cannot_hold_the_room_that_is_wanted(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *soup = NULL;
    assert_ok(universe, hashlife_make(universe, "soup:4000x4000", NULL, &soup));
    hl_store *const store = &universe->engines.first->store;
    hl_collect_everything(store);
    const uint32_t leaves = store->leaves.count;
    /* The root is the newest node. Only its rank will keep the soup. */
    hl_store_nodes(store)[store->nodes.count - 1].result = EMPTY;
    hashlife_pattern_free(soup);
    assert_ok(universe, hashlife_set_memory_limit(universe, (size_t)4 * MEBIBYTE));
    assert_int_equal(store->leaves.count, leaves);
    assert_true(hl_make_room(store, 0, leaves));
    assert_int_equal(store->leaves.count, 1);
    hashlife_universe_free(universe);
}

static void the_audit_finds_damage(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hl_store *const store = &advanced_by(classic(universe, "acorn"), 500)->snapshot.engine->store;
    hl_collect(store, hl_store_bytes_in_use(store) / 2);
    assert_null(hl_store_audit(store));
    hl_node *const last = &hl_store_nodes(store)[store->nodes.count - 1];
    const hl_node sound = *last;
    *last = last[-1];
    assert_contains(hl_store_audit(store), "twice");
    last->children.part[NORTHEAST] = store->nodes.count;
    assert_contains(hl_store_audit(store), "child");
    *last = (hl_node){sound.children, FIRST_LEAF + store->leaves.count};
    assert_contains(hl_store_audit(store), "result");
    *last = sound;
    hl_leaf_at(store, 1)[3] ^= 0x12345;
    assert_contains(hl_store_audit(store), "leaf");
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(higher_nodes_rank_higher_in_any_order),
        cmocka_unit_test(veterans_rank_by_their_use),
        cmocka_unit_test(one_result_cannot_hold_the_room_that_is_wanted),
        cmocka_unit_test(the_audit_finds_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
