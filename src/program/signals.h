/* Signals ask the work to stop. The program then cleans up, and dies by the signal. */
#ifndef HASHLIFE_PROGRAM_SIGNALS_H
#define HASHLIFE_PROGRAM_SIGNALS_H

#include <stdbool.h>

void catch_signals(void);

/* The first signal that has arrived, or 0. */
int caught_signal(void);

/* Whether SIGINT has come on top of that, to say that even saving takes too long. */
bool is_user_insisting(void);

/* A shell stops a loop only for a program that a signal has killed. Returns if none has come. */
void die_by_signal(void);

/* A read, write or open that waits for another process never looks at the clock. From `seconds` on,
 * until this is undone, an alarm interrupts such waits. */
void interrupt_waits_after(double seconds);
void let_waits_last(void);

#endif
