#include "cli/commands.h"

const option_entry option_table[OPTION_COUNT] = {
    [OPTION_TO] = {"to", 0, "GEN", COMMAND_RUN, "go to this generation"},
    [OPTION_BY] = {"by", 0, "N", COMMAND_RUN, "go N generations past the pattern's own"},
    [OPTION_OUTPUT] = {"output", 'o', "OUT", COMMAND_RUN,
                       "save the result; the extension picks the format"},
    [OPTION_FORMAT] = {"format", 0, "EXT", COMMAND_RUN,
                       "the format for -o -, which is standard output"},
    [OPTION_RULE] = {"rule", 0, "RULE", PATTERN_COMMANDS, "use this rule instead of the pattern's"},
    [OPTION_MEMORY] = {"memory", 0, "SIZE", PATTERN_COMMANDS,
                       "cap the process's memory, as in 512M or 8G (default: half\n"
                       "of what the machine or its cgroup allows)"},
    [OPTION_TIME_LIMIT] = {"time-limit", 0, "SECONDS", PATTERN_COMMANDS,
                           "give up on a pattern after this long"},
    [OPTION_THREADS] = {"threads", 0, "N", PATTERN_COMMANDS,
                        "use at most N threads (this version uses one)"},
    [OPTION_KERNEL] = {"kernel", 0, "NAME", PATTERN_COMMANDS,
                       "use this instruction set; --version lists them"},
    [OPTION_JSON] = {"json", 0, NULL, EVERY_COMMAND, "print results as JSON, one object per line"},
    [OPTION_QUIET] = {"quiet", 'q', NULL, PATTERN_COMMANDS, "show no progress and no warnings"},
    [OPTION_HELP] = {"help", 'h', NULL, EVERY_COMMAND, "show this help"},
    [OPTION_VERSION] = {"version", 0, NULL, EVERY_COMMAND, "show the version"},
};

const command_entry command_table[] = {
    {"run", COMMAND_RUN, "PATTERN... [--to GEN | --by N] [-o OUT]",
     "advance patterns to any generation; describe or convert them",
     "Prints each pattern's generation, population and bounding box. Without --to or\n"
     "--by it stays at its own generation. OUT ends in .rle, .mc, .cells or .lif, with\n"
     ".gz added to compress.\n"
     "\n"
     "Examples:\n"
     "  hashlife run gosper-gun --to 1e9\n"
     "  hashlife run saved.rle --by 2^100 -o later.mc.gz\n"
     "  hashlife run soup:64x64,7 --rule B36/S23:T64,64 --to 10^18\n",
     run_command},
    {"list", COMMAND_LIST, "", "list the bundled patterns",
     "Prints the name and description of each bundled pattern.\n", list_command},
    {0},
};
