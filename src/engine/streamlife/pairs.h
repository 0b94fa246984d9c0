/* The Hashlife recursion on pairs of squares (streams.h). Its jumps are whole blocks long. */
#ifndef HASHLIFE_ENGINE_STREAMLIFE_PAIRS_H
#define HASHLIFE_ENGINE_STREAMLIFE_PAIRS_H

#include "engine/streamlife/marks.h"

extern const hl_recursion hl_pair_recursion;

#endif
