/* The state of a migration. */
#ifndef HASHLIFE_PROOF_WITNESS_REWRITING_H
#define HASHLIFE_PROOF_WITNESS_REWRITING_H

#include "proof/witness/witnesses.h"

/* From this place in the new text on, failures are blamed on this old line. */
typedef struct hl_origin {
    size_t place;
    uint64_t line;
} hl_origin;

/* Not to be moved. */
typedef struct hl_migration {
    const hl_certificate *proof;
    world *space;
    hl_wishes wishes;
    hl_lines old;
    bool (*produce)(struct hl_migration *); /* the next lines; NULL after the last */
    hl_text text;
    size_t taken; /* by the checker */
    size_t end_of_parts, end_of_laws;
    ARRAY(hl_origin) origins;
    size_t origins_taken;
    uint64_t tiling_line;
    mpz_t place[2]; /* of a tiling alone */
} hl_migration;

/* Blames the next lines on an old one. */
static inline void hl_blame(hl_migration *work, uint64_t line) {
    (void)ARRAY_PUSH(work->space->context, &work->origins, ((hl_origin){work->text.count, line}));
}

/* Takes the old lines of a substitution, and spells its tiling up to the witnesses. */
bool hl_spell_layers(hl_migration *work);

#endif
