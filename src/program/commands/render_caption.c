/* The generation, under a frame of a film. */
#include "program/draw/picture.h"
#include "program/graphics.h"

#include <stdlib.h>
#include <string.h>

/* In dots. A letter includes the gap after it. */
enum { LETTER_WIDTH = 6, LINE_HEIGHT = 13, LONGEST_TEXT = 256 };

static uint32_t dot_side(uint32_t width) {
    return width < 240 ? 1 : 2 + width / 1000;
}

uint32_t picture_caption_height(uint32_t width) {
    return dot_side(width) * LINE_HEIGHT;
}

bool picture_add_caption(picture *image) {
    const uint32_t added = picture_caption_height(image->width);
    uint8_t *const pixels = realloc(image->pixels, (size_t)image->width * (image->height + added));
    if (pixels) {
        image->pixels = pixels;
        image->caption_height = added;
        image->height += added;
    }
    return pixels != NULL;
}

/* Past the room, a number is rounded; or if all frames would then read alike, it keeps its end. */
static void spell(char *text, size_t room, const char *generation, bool is_end_wanted) {
    static const char word[] = "generation ";
    const size_t length = strlen(generation);
    const size_t grouped = length + (length - 1) / 3;
    if (grouped <= room) {
        text = stpcpy(text, grouped + strlen(word) <= room ? word : "");
        for (size_t left = length; left > 0; left--) {
            *text++ = *generation++;
            text = stpcpy(text, left % 3 == 1 && left > 1 ? "," : "");
        }
    } else if (is_end_wanted && room > 3) {
        snprintf(text, room + 1, "...%s",
                 generation + length - (length < room - 3 ? length : room - 3));
    } else if (snprintf(text, room + 1, "%c.%.3se%zu", *generation, generation + 1, length - 1) >
               (int)room) {
        *text = '\0';
    }
}

void picture_write_caption(picture *image, const char *generation, const char *first,
                           const char *last) {
    const size_t side = dot_side(image->width);
    const size_t fitting = image->width / side / LETTER_WIDTH;
    const uint8_t ink = (uint8_t)(image->inks ? FIRST_INK + image->shades - 1 : 1);
    uint8_t *const strip =
        image->pixels + (size_t)image->width * (image->height - image->caption_height);
    char text[LONGEST_TEXT + 1];
    spell(text, fitting > LONGEST_TEXT ? LONGEST_TEXT : fitting - (fitting > 0), generation,
          strlen(first) == strlen(last) && strncmp(first, last, 4) == 0);
    memset(strip, BACKGROUND, (size_t)image->width * image->caption_height);
    load_graphics()->write_line(text, (uint32_t)side * LETTER_WIDTH, ink, strip, image->width,
                                image->caption_height);
}
