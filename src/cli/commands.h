/* The commands, one file each. They return the exit status. */
#ifndef HASHLIFE_CLI_COMMANDS_H
#define HASHLIFE_CLI_COMMANDS_H

#include "cli/session.h"

int run_command(session *current);
int curve_command(session *current);
int render_command(session *current);
int growth_command(session *current);
int verify_command(session *current);
int identify_command(session *current);
int predecessor_command(session *current);
int learn_command(session *current);
int manual_command(session *current);
int completion_command(session *current);
int list_command(session *current);

#endif
