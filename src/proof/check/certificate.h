/* The checker. It reads a certificate once, and checks each line as it comes to it. Each step
 * starts at the current line, and leaves the first that is not its own as the current one.
 * doc/certificates.md has the format, and doc/growth.md the theorems.
 *
 * A certificate that is malformed or false fails with HASHLIFE_ERROR_CERTIFICATE. */
#ifndef HASHLIFE_PROOF_CHECK_CERTIFICATE_H
#define HASHLIFE_PROOF_CHECK_CERTIFICATE_H

#include "base/motion.h"
#include "proof/check/tiling.h"

enum { DIRECTIONS = 8, LONGEST_DENOMINATOR = 1 << 13 };

/* A place times a direction. They go clockwise from the east, so opposites are four apart. */
int64_t hl_along(uint32_t direction, int64_t x, int64_t y);

/* Where a part can be. In each direction n, a live cell at x has n·x <= speed * t + offset. */
typedef struct hl_cone {
    mpq_t speed[DIRECTIONS], offset[DIRECTIONS];
} hl_cone;

void hl_cone_init(hl_cone *cone);
void hl_cone_clear(hl_cone *cone);

/* The other cone, moved. */
void hl_cone_move(hl_cone *cone, const hl_cone *other, const mpz_t x, const mpz_t y);

/* Whether two dead cells will always lie between the two parts. No cell then has neighbours in
 * both, so each evolves as if it were alone. */
bool hl_cones_stay_apart(const hl_cone *first, const hl_cone *second);

/* Takes the lines of the speeds. The cone is from the north-west corner of the tiling's seed. */
bool hl_check_cone(hl_lines *file, world *space, const hl_tiling *tiling, hl_cone *cone);

/* A periodic part is looked at every so many generations. Widens its cone, which is a box, to its
 * extent at one of those, and to wherever it can get before the next. Time 0 starts afresh. */
void hl_cone_include(hl_cone *cone, const hl_motion *motion, const mpz_t stride,
                     const mpz_t generation, uint32_t axis, const mpz_t least,
                     const mpz_t greatest);

typedef struct hl_periodic_part {
    square *cells;
    uint64_t period; /* 0 if it is too long for a law */
} hl_periodic_part;

/* Not to be moved. */
typedef struct hl_certificate {
    world space;
    hl_lines file;
    /* The statement. */
    uint32_t version;
    hl_rule_file *rule_file; /* or NULL */
    mpz_t generation;
    hl_claim stated;
    uint64_t claim_line, trough_line;
    square_list squares;
    uint32_t start;
    /* The proof, so far. */
    ARRAY(hl_periodic_part) parts;
    ARRAY(hl_tiling) tilings;
    ARRAY(hl_cone) cones; /* of the parts, and of each copy of a tiling */
    size_t count;         /* of those, with a cone or not */
    square *united;
    hl_claim derived;
} hl_certificate;

void hl_certificate_init(hl_certificate *proof, hl_context *context, hl_source *source);
void hl_certificate_clear(hl_certificate *proof);

/* The rule, the claim and the start. It stops at the line of the start. */
bool hl_read_statement(hl_certificate *proof);

/* All that follows the statement. Fails unless what it derives implies what is stated. */
bool hl_check_proof(hl_certificate *proof);

/* Its steps. The first starts with the next line. */
bool hl_check_parts(hl_certificate *proof);
bool hl_check_law(hl_certificate *proof);

/* So many returns come first, and then so many whose inventories repeat for ever; or 0. */
typedef struct hl_teeth {
    uint32_t early, in_loop;
} hl_teeth;

enum { MOST_TEETH = 128, LONGEST_RETURN_BITS = 4 * DEEPEST_LEVEL };

/* Whether a number is base^zoom to some power, times the span if that is asked for. */
bool hl_is_in_scale(const hl_tiling *tiling, const mpz_t number, bool has_span);

void hl_next_return(const hl_trough *trough, mpz_t time);
bool hl_check_returns(hl_certificate *proof, const hl_trough *trough, hl_teeth teeth);

#endif
