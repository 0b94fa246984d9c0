/* The Hashlife recursion on pairs of squares (streams.h). Its jumps are whole blocks long. */
#ifndef HASHLIFE_STREAMLIFE_PAIRS_H
#define HASHLIFE_STREAMLIFE_PAIRS_H

#include "streamlife/marks.h"

extern const hl_recursion hl_pair_recursion;

#endif
