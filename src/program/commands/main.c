#include "program/collisions.h"
#include "program/commands/commands.h"
#include "program/print.h"
#include "program/session.h"

#include <errno.h>
#include <string.h>

#ifdef HAVE_JEMALLOC
#include <jemalloc/jemalloc.h>

/* Freed pages go back to the system at once, or they would count against --memory unseen. */
__attribute__((visibility("default"))) const char *malloc_conf =
    "dirty_decay_ms:0,muzzy_decay_ms:0,thp:never";
#endif

static void print_version(void) {
    printf("hashlife %s\nkernels:", hashlife_version());
    for (size_t index = 0; hashlife_kernel_name(index); index++)
        printf(" %s", hashlife_kernel_name(index));
    putchar('\n');
#ifndef HAVE_CAIRO
    puts("built without cairo: no plots in files");
#endif
#ifndef HAVE_LIBARCHIVE
    puts("built without libarchive: no zip files");
#endif
#ifndef HAVE_LIBPNG
    puts("built without libpng: no PNG pictures");
#endif
#ifndef HAVE_CADICAL
    puts("built without CaDiCaL: no search for predecessors");
#endif
#ifndef HAVE_LIBMICROHTTPD
    puts("built without libmicrohttpd: no viewer");
#endif
#ifndef HAVE_GIFLIB
    puts("built without giflib: no GIF films");
#endif
}

static int dispatch(const arguments *parsed) {
    if (parsed->values[OPTION_HELP]) {
        print_help(parsed->command);
        return 0;
    }
    if (parsed->values[OPTION_VERSION]) {
        print_version();
        return 0;
    }
    if (!parsed->command)
        return usage_error(parsed, "no command given");
    const bool takes_operands = parsed->command->bit & WORKING_COMMANDS;
    if (takes_operands != (parsed->operand_count > 0) && parsed->command->bit != COMMAND_VIEW)
        return usage_error(parsed, !takes_operands                         ? "it takes no operands"
                                   : parsed->command->bit == COMMAND_PAINT ? "no image given"
                                   : parsed->command->bit & PATTERN_COMMANDS
                                       ? "no pattern given"
                                       : "no certificate given");
    session current;
    int status = session_open(&current, parsed);
    status = status ? status : check_collisions(parsed);
    if (status == 0)
        status = parsed->command->run(&current);
    session_close(&current);
    return status;
}

int main(int count, char **words) {
    arguments parsed;
    int status =
        parse_arguments(count, words, command_table, &parsed) ? dispatch(&parsed) : EXIT_USAGE;
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == 0) {
        complain("standard output: %s", strerror(errno));
        status = EXIT_BAD_DATA;
    }
    die_by_signal();
    return status;
}
