/* The odd part of the period that most of a pattern's machinery has, told from samples. */
#ifndef HASHLIFE_ENGINE_ALGORITHMS_PERIOD_VOTE_H
#define HASHLIFE_ENGINE_ALGORITHMS_PERIOD_VOTE_H

#include "engine/store/engine.h"

typedef struct hl_vote {
    uint32_t period; /* odd, from 3 to 63; or 0 for none */
    bool is_clear;
} hl_vote;

/* Samples a registered tree, and so much of the latest work. May collect. */
bool hl_vote_on_period(hl_engine *engine, uint64_t work, const hl_tree *tree, hl_vote *vote);

#endif
