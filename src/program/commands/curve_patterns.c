#include "program/commands/curve_patterns.h"

#include "base/operand.h"

#include <stdlib.h>

hashlife_pattern *subjects_load(subjects *all, size_t index) {
    subject *const own = &all->each[index];
    if (!own->pattern && !own->has_failed && !caught_signal())
        subjects_note(all, session_load(all->session, all->session->arguments->operands[index],
                                        &own->pattern));
    own->has_failed = !own->pattern;
    return own->pattern;
}

void subjects_unload(subjects *all, size_t index) {
    hashlife_pattern_free(all->each[index].pattern);
    all->each[index].pattern = NULL;
}

static bool can_read_twice(const char *operand) {
    char *const base = strndup(operand, hl_base_length(operand));
    const bool can = base && strcmp(base, "-") != 0 && !hl_output_file_is_direct(base);
    free(base);
    return can;
}

static void keep_extreme(char **kept, const char *generation, int sign) {
    if (!*kept || sign * hashlife_compare_numbers(generation, *kept) > 0) {
        free(*kept);
        *kept = strdup(generation);
    }
}

/* A table's header and a plot's axis depend on all patterns. While memory is plentiful they are
 * kept, and so is one that cannot be read twice. */
void subjects_look_at_all(subjects *all) {
    const arguments *const parsed = all->session->arguments;
    for (size_t index = 0; index < parsed->operand_count; index++) {
        const hashlife_pattern *const pattern = subjects_load(all, index);
        if (!pattern)
            continue;
        all->has_solid |= hashlife_dimensions(pattern) == 3;
        if (hashlife_state_count(pattern) > all->most_states)
            all->most_states = hashlife_state_count(pattern);
        keep_extreme(&all->earliest, hashlife_generation(pattern), -1);
        keep_extreme(&all->latest, hashlife_generation(pattern), 1);
        if (index > 0 && !session_has_memory_to_spare(all->session) &&
            can_read_twice(parsed->operands[index]))
            subjects_unload(all, index);
    }
}

hashlife_status subjects_sample(const subjects *all, size_t index,
                                hashlife_sample_callback callback, void *data) {
    session *const current = all->session;
    hashlife_pattern *const pattern = all->each[index].pattern;
    const char *const own = all->are_aligned ? all->latest : hashlife_generation(pattern);
    const char *const from = option_value(current, OPTION_FROM);
    char *const to = session_goal(current, own);
    monitor_start(&current->monitor, current->arguments->operands[index]);
    monitor_bound_waits(&current->monitor);
    const hashlife_status status =
        to ? hashlife_curve_within(pattern, current->window, from || !all->are_aligned ? from : own,
                                   to, option_value(current, OPTION_EVERY), all->points, all->flags,
                                   callback, data)
           : HASHLIFE_ERROR_MEMORY;
    free(to);
    return status;
}
