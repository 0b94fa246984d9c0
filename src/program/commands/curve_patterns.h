/* The patterns of one `curve` command, and sampling them as its options say. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_CURVE_PATTERNS_H
#define HASHLIFE_PROGRAM_COMMANDS_CURVE_PATTERNS_H

#include "program/output.h"

typedef struct subject {
    hashlife_pattern *pattern; /* or NULL, if it is not at hand */
    bool has_failed;
} subject;

typedef struct subjects {
    session *session;
    output out;
    uint64_t points; /* 0 for the usual number */
    uint32_t flags;  /* for hashlife_curve() */
    subject *each;   /* by operand */
    int status;      /* of the first failure */
    /* Known once all have been looked at: */
    uint32_t most_states;
    bool has_solid;
    char *earliest, *latest; /* generation; NULL if none has loaded */
    bool are_aligned;        /* then all are sampled from the latest */
} subjects;

static inline void subjects_note(subjects *all, int status) {
    all->status = all->status && status < EXIT_SIGNAL ? all->status : status;
}

/* NULL if it fails to load. Patterns are held one at a time, so that hundreds fit in memory. */
hashlife_pattern *subjects_load(subjects *all, size_t index);
void subjects_unload(subjects *all, size_t index);

void subjects_look_at_all(subjects *all);

/* For one that is at hand. */
hashlife_status subjects_sample(const subjects *all, size_t index,
                                hashlife_sample_callback callback, void *data);

/* The forms of output, one file each. They note their status. */
void write_long_table(subjects *all, uint32_t columns);
void write_wide_table(subjects *all);
void write_plot(subjects *all);

#endif
