/* Adding up the results of surveys, as --json has printed them. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_SURVEY_SUM_H
#define HASHLIFE_PROGRAM_COMMANDS_SURVEY_SUM_H

#include "program/session.h"

/* Reads every operand, and prints the sum. Returns 0 or an exit status. */
int add_up_reports(session *current);

#endif
