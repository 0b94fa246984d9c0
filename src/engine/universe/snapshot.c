#include "engine/universe/snapshot.h"

void hl_snapshot_init(hl_snapshot *snapshot) {
    *snapshot = (hl_snapshot){.tree = EMPTY_TREE};
    mpz_init(snapshot->generation);
}

void hl_snapshot_attach(hl_snapshot *snapshot, hl_engine *engine) {
    snapshot->engine = engine;
    snapshot->root.square = &snapshot->tree.root;
    hl_store_add_root(&engine->store, &snapshot->root);
}

void hl_snapshot_clear(hl_context *context, hl_snapshot *snapshot) {
    if (snapshot->engine)
        hl_store_remove_root(&snapshot->engine->store, &snapshot->root);
    if (hl_is_solid(snapshot))
        hl_solid_close(&snapshot->solid);
    mpz_clear(snapshot->generation);
    ARRAY_FREE(context, &snapshot->comments);
}
