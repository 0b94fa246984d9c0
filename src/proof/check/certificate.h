/* A certificate as its file states it, and the checks on it. doc/certificates.md has the format.
 *
 * A certificate that is malformed or false fails with HASHLIFE_ERROR_CERTIFICATE. */
#ifndef HASHLIFE_PROOF_CHECK_CERTIFICATE_H
#define HASHLIFE_PROOF_CHECK_CERTIFICATE_H

#include "base/source.h"
#include "proof/check/board.h"
#include "proof/check/cone.h"
#include "proof/check/law.h"

/* A tile with its image, or a block with its result. */
typedef struct square_pair {
    square *first, *second;
    uint64_t line;
} square_pair;

/* The lines of a substitution. */
typedef struct hl_tiling {
    square *seed;
    ARRAY(square_pair) tiles, blocks;
    uint64_t line;
} hl_tiling;

typedef struct periodic_part {
    square *cells;
    hl_track track;
    uint64_t line;
} periodic_part;

typedef struct growing_part {
    size_t tiling;    /* which of the certificate's. They never go back. */
    int64_t place[2]; /* of its seed's north-west corner */
    uint64_t line;
} growing_part;

/* The lines of a flat certificate. */
typedef struct hl_flat {
    hl_labels labels;
    uint32_t side;
    int64_t origin[2];                        /* the start's centre, within the tile of label 1 */
    square_list tiles;                        /* by label */
    ARRAY(uint64_t) label_lines, block_lines; /* by number */
} hl_flat;

/* What to derive beyond the class. */
typedef struct hl_wishes {
    bool wants_best; /* sequence of generations, in place of the stated one */
    bool wants_law, wants_bounds;
    hl_cone *cone; /* or NULL. Asking for one makes it a condition. */
} hl_wishes;

typedef struct hl_certificate {
    world space;
    hl_rule_file *rule_file; /* or NULL */
    mpz_t generation;
    hl_claim claim;
    hl_method method;
    square_list squares; /* by number */
    uint32_t start;
    ARRAY(hl_tiling) tilings; /* one for a substitution; any number for a separation */
    hl_powers powers;
    uint32_t leads;      /* a substitution's class is sought behind leading digits up to this */
    bool has_used_leads; /* some class is the faster for it */
    hl_cycle cycle;      /* left by the check of the latest tiling */
    hl_flat flat;
    /* Of a separation. */
    mpz_t after;
    ARRAY(periodic_part) parts;
    ARRAY(growing_part) growing_parts;
    /* Left by a check that finds unbounded growth, and no lower bound that rises. */
    hl_digits digits;
    bool lacks_only_law; /* a check has come so far, whatever fails after that */
    /* Where a failure is reported. */
    uint64_t line, claim_line, trough_line, method_line;
} hl_certificate;

void hl_certificate_init(hl_certificate *proof, hl_context *context);
void hl_certificate_clear(hl_certificate *proof);

bool hl_certificate_read(hl_certificate *proof, hl_source *source);

/* Checks the method's conditions, and fills in a fresh claim with what follows from them. */
bool hl_certificate_derive(hl_certificate *proof, hl_wishes wishes, hl_claim *derived);

/* The same, and fails unless that implies the stated claim, which it then replaces. */
bool hl_certificate_check(hl_certificate *proof);

/* Its steps. */
bool hl_check_tiling(hl_certificate *proof, const hl_tiling *tiling, hl_wishes wishes,
                     hl_claim *derived);
bool hl_check_flat(hl_certificate *proof, hl_wishes wishes, hl_claim *derived);
bool hl_check_separation(hl_certificate *proof, hl_wishes wishes, hl_claim *derived);

/* So many returns come first, and then so many whose inventories repeat for ever; or 0. */
typedef struct hl_teeth {
    uint32_t early, in_loop;
} hl_teeth;

/* These are for a claim that has been derived, and then given a trough. */
hl_teeth hl_count_unlike_returns(hl_certificate *proof, const hl_claim *claim);
bool hl_check_trough(hl_certificate *proof, const hl_claim *claim);

/* Fails unless the condition holds, and blames the line. */
bool hl_require(hl_certificate *proof, bool condition, uint64_t line, const char *fault);

#endif
