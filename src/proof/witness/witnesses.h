/* Finding the witnesses of a tiling whose conditions hold. They are spelt as lines for the checker,
 * so nothing here is trusted. What is not found is left out. These fail only for lack of memory or
 * time. */
#ifndef HASHLIFE_PROOF_WITNESS_WITNESSES_H
#define HASHLIFE_PROOF_WITNESS_WITNESSES_H

#include "proof/check/certificate.h"

/* The steps that have a lead and then any number of one digit, at their first or last generation.
 */
typedef struct hl_choice {
    uint32_t lead, digit;
    bool is_last;
} hl_choice;

typedef struct hl_wishes {
    bool wants_best;  /* sequence of generations, in place of the stated one */
    bool wants_leads; /* of several digits, in base 2 */
    bool wants_law, wants_bounds, wants_cone;
    bool is_part; /* of a separation */
    hl_choice stated;
} hl_wishes;

/* All that come before the places of its copies. */
bool hl_spell_witnesses(world *space, const hl_tiling *tiling, hl_wishes wishes, hl_text *text);

/* Its steps. Some also tell what the checker will derive. */

/* Given the weights of its blocks. Fills in a fresh claim. For lead 0 it starts from every block,
 * which no lead can outgrow; that text is of no use. */
bool hl_spell_class(hl_context *context, const hl_tiling *tiling, const hl_numbers *weights,
                    hl_choice choice, hl_claim *claim, hl_text *text);

/* Opens the outline of a cycle of base 2. All phases of a stream are then one. */
bool hl_spell_outline(hl_context *context, const hl_cycle *cycle, hl_cycle *outline, hl_text *text);

/* Tells whether it found one. */
bool hl_spell_series(hl_context *context, const hl_cycle *cycle, uint32_t order, hl_text *text);

/* Sets the claim's lower and upper exponent. */
bool hl_spell_bounds(hl_context *context, const hl_cycle *cycle, hl_claim *claim, hl_text *text);

bool hl_spell_rising(hl_context *context, const hl_cycle *cycle, hl_text *text);
bool hl_spell_speeds(hl_context *context, const hl_cycle *cycle, hl_text *text);

/* For the returns of a tiling alone. */
hl_teeth hl_count_teeth(hl_context *context, const hl_tiling *tiling, const hl_trough *trough);

/* Numbers the last inventory of a list among those seen, and sorts it. */
bool hl_number_inventory(hl_context *context, hl_inventories *list, hl_lists *seen,
                         uint32_t *number);

/* Keeps only the first inventories. */
static inline void hl_keep_inventories(hl_inventories *list, size_t count) {
    list->ends.count = count;
    list->tallies.count = hl_first_tally(list, count);
}

#endif
