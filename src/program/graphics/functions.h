/* The functions of program/graphics.h. */
#ifndef HASHLIFE_PROGRAM_GRAPHICS_FUNCTIONS_H
#define HASHLIFE_PROGRAM_GRAPHICS_FUNCTIONS_H

#include "program/graphics.h"

const char *plot_as_image(const plot *figure, const char *format, outlet *out);
void write_line(const char *text, uint32_t letter_width, uint8_t ink, uint8_t *pixels,
                uint32_t width, uint32_t height);
const char *start_server(server *own, uint16_t port);
void stop_server(server *own);

#endif
