/* What the program says of the file that --coq names. */
#ifndef HASHLIFE_PROGRAM_THEOREM_H
#define HASHLIFE_PROGRAM_THEOREM_H

#include "program/session.h"

/* Says why it is not written, or else what it proves: the claims of `growth`, or if that is NULL a
 * population. Returns 0 or an exit status. */
int report_on_theorem(session *current, hashlife_status status, const hashlife_growth *growth);

#endif
