#include "program/statistics.h"

#include "program/print.h"

#include <inttypes.h>

static void print_count(const char *before, uint64_t count) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, count);
    fputs(before, stderr);
    print_grouped(stderr, digits);
}

static void print_solved(const char *label, uint64_t asked, uint64_t solved) {
    print_count(label, solved);
    print_count(" solved of ", asked);
    fputs(" asked", stderr);
    if (asked)
        fprintf(stderr, ": %.1f%% hits",
                solved < asked ? 100 - 100 * (double)solved / (double)asked : 0);
}

void print_statistics(const hashlife_statistics *tally) {
    fflush(stdout);
    fprintf(stderr, "statistics\n  kernel       %s", tally->kernel);
    print_count("\n  threads      ", tally->threads);
    print_count("\n  stored       ", tally->nodes);
    print_count(" nodes and ", tally->leaves);
    print_count(" leaves, with ", (tally->memory_used >> 20) + 1);
    print_count(" MiB reserved\n  collections  ", tally->collections);
    print_solved("\n  nodes        ", tally->nodes_asked - tally->blocks_asked,
                 tally->nodes_solved - tally->blocks_solved);
    print_solved("\n  blocks       ", tally->blocks_asked, tally->blocks_solved);
    print_count("\n  tiles        ", tally->tiles_stepped);
    print_count(" stepped\n  streamlife   ", tally->pairs_solved);
    fputs(" steps\n", stderr);
    if (tally->fine_solved) {
        print_count("  fine         ", tally->fine_solved);
        fputs(" small squares solved\n", stderr);
    }
    if (tally->period)
        fprintf(stderr, "  periodic     steps fitted to a multiple of %u\n", tally->period);
}
