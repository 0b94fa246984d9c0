/* Rewrites the proof of a certificate of versions 1 to 3 as version 4, while the checker reads it.
 * It finds the witnesses on the way. The searches draft their proofs in the old form too.
 *
 * The checker has read the statement itself, and checks every line that comes from here. */
#ifndef HASHLIFE_PROOF_WITNESS_MIGRATION_H
#define HASHLIFE_PROOF_WITNESS_MIGRATION_H

#include "proof/witness/rewriting.h"

/* For a certificate whose statement has been read. It must be closed before that is cleared. */
void hl_migration_open(hl_migration *work, hl_certificate *proof, hl_wishes wishes);
void hl_migration_close(hl_migration *work);

#endif
