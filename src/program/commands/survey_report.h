/* The result of one survey or several, as text and as JSON. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_SURVEY_REPORT_H
#define HASHLIFE_PROGRAM_COMMANDS_SURVEY_REPORT_H

#include <hashlife.h>

/* Returns 0 or an exit status. */
int print_report(const hashlife_survey_result *totals, bool is_json);

#endif
