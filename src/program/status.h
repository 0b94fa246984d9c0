/* The program's exit statuses, besides 0. */
#ifndef HASHLIFE_PROGRAM_STATUS_H
#define HASHLIFE_PROGRAM_STATUS_H

enum { EXIT_BAD_DATA = 1, EXIT_USAGE = 2, EXIT_LIMIT = 3, EXIT_SIGNAL = 128 };

#endif
