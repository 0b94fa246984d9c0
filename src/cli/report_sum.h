/* Adding up the results of surveys, as --json has printed them. */
#ifndef HASHLIFE_CLI_REPORT_SUM_H
#define HASHLIFE_CLI_REPORT_SUM_H

#include "cli/session.h"

/* Reads every operand, and prints the sum. Returns 0 or an exit status. */
int add_up_reports(session *current);

#endif
