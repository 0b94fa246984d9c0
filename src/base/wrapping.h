/* The code tags of a forum, and the fences of Markdown, around pasted text. */
#ifndef HASHLIFE_BASE_WRAPPING_H
#define HASHLIFE_BASE_WRAPPING_H

#include <stddef.h>

/* The length of the code tag or fence that starts the text, or 0. */
size_t hl_wrapping_length(const char *text);

/* The length of what comes before the first closing tag or fence. */
size_t hl_wrapped_length(const char *text);

#endif
