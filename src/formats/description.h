/* Patterns that are named or spelt out instead of stored. The reader's input is named by the
 * description and holds no text. */
#ifndef HASHLIFE_FORMATS_DESCRIPTION_H
#define HASHLIFE_FORMATS_DESCRIPTION_H

#include "formats/reader.h"

static inline const char *hl_description(const hl_reader *reader) {
    return reader->source->input.name;
}

/* Whether the text starts as an apgcode does, even one that holds no cells. */
bool hl_is_apgcode(const char *text);

bool hl_read_apgcode(hl_reader *reader);
bool hl_read_digits(hl_reader *reader);
bool hl_read_soup(hl_reader *reader);

#endif
