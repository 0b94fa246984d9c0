/* Prints a pattern's population at any generation.
 *
 *     cc population.c $(pkg-config --cflags --libs hashlife) -o population
 *     ./population gosper-gun 10^100 */
#include <hashlife.h>

int main(int count, char **words) {
    if (count != 3) {
        fputs("usage: population BUNDLED-NAME GENERATION\n", stderr);
        return 2;
    }
    hashlife_universe *const universe = hashlife_universe_new();
    if (!universe)
        return 1;
    hashlife_pattern *start = NULL;
    hashlife_pattern *later = NULL;
    const char *population = NULL;
    const bool failed = hashlife_set_threads(universe, hashlife_available_cores()) ||
                        hashlife_make(universe, words[1], NULL, &start) ||
                        hashlife_advance_to(start, words[2], &later) ||
                        hashlife_population(later, &population);
    fprintf(failed ? stderr : stdout, "%s\n", failed ? hashlife_message(universe) : population);
    hashlife_universe_free(universe);
    return failed;
}
