/* The result of one survey or several, as text and as JSON. */
#ifndef HASHLIFE_CLI_REPORT_H
#define HASHLIFE_CLI_REPORT_H

#include <hashlife.h>

typedef struct seed_range {
    uint64_t first, last;
} seed_range;

typedef struct report {
    hashlife_survey_result totals; /* its first seed does not count */
    const seed_range *ranges;      /* in order, and apart */
    size_t range_count;
} report;

/* Returns 0 or an exit status. */
int print_report(const report *shown, bool is_json);

#endif
