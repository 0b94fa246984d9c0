/* A name for a pattern's cells, rule and generation that is the same in every run and version. It
 * guards against mistakes, not against forgery. doc/long-runs.md defines it. */
#ifndef HASHLIFE_ENGINE_UNIVERSE_FINGERPRINT_H
#define HASHLIFE_ENGINE_UNIVERSE_FINGERPRINT_H

#include "engine/universe/snapshot.h"

/* May collect. */
bool hl_fingerprint(const hl_snapshot *snapshot, uint64_t *fingerprint);

/* The same for the cells alone, of a registered tree. */
bool hl_fingerprint_cells(hl_engine *engine, const hl_tree *tree, uint64_t *fingerprint);

uint64_t hl_fold_text(uint64_t hash, const char *text);

/* The same for what a rule file does, however it is written. */
uint64_t hl_fingerprint_rule(const hl_rule_file *file);

#endif
