#include "program/draw/photo.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool fail(photo_source *source, const char *cause) {
    snprintf(source->failure, sizeof source->failure, "%s", cause);
    return false;
}

#ifdef HAVE_LIBPNG
#include <png.h>

static void give_up(png_structp decoder, png_const_charp message) {
    photo_source *const source = png_get_error_ptr(decoder);
    snprintf(source->failure, sizeof source->failure, "a bad PNG: %s",
             feof(source->stream) ? "it is cut off" : message);
    png_longjmp(decoder, 1);
}

static void ignore(png_structp decoder, png_const_charp message) {
    (void)decoder, (void)message;
}

static void lay_on_black(picture *photo) {
    for (size_t pixel = 0; pixel < (size_t)photo->width * photo->height; pixel++) {
        const uint32_t opacity = photo->pixels[4 * pixel + 3];
        for (size_t channel = 0; channel < 3; channel++)
            photo->pixels[3 * pixel + channel] =
                (uint8_t)((photo->pixels[4 * pixel + channel] * opacity + 127) / 255);
    }
}

static bool decode(png_structp decoder, png_infop header, photo_source *source, picture *photo) {
    png_read_info(decoder, header);
    photo->width = png_get_image_width(decoder, header);
    photo->height = png_get_image_height(decoder, header);
    if (photo->width > LARGEST_PHOTO_SIDE || photo->height > LARGEST_PHOTO_SIDE)
        return fail(source, "an image has at most 16,384 pixels a side");
    if (!source->may_take(source->data, photo->width, photo->height))
        return false;
    png_set_expand(decoder);
    png_set_scale_16(decoder);
    png_set_gray_to_rgb(decoder);
    png_set_add_alpha(decoder, 255, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(decoder);
    png_read_update_info(decoder, header);
    photo->pixels = calloc((size_t)photo->width * photo->height, 4);
    if (!photo->pixels)
        return fail(source, strerror(ENOMEM));
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < photo->height; y++)
            png_read_row(decoder, photo->pixels + 4 * y * photo->width, NULL);
    lay_on_black(photo);
    return true;
}

static bool try_to_decode(png_structp decoder, png_infop header, photo_source *source,
                          picture *photo) {
    if (setjmp(png_jmpbuf(decoder)))
        return false;
    return decode(decoder, header, source, photo);
}

bool photo_read(photo_source *source, picture *photo) {
    png_byte signature[8] = {0};
    *photo = (picture){.is_full_colour = true};
    if (fread(signature, sizeof signature, 1, source->stream) != 1 ||
        png_sig_cmp(signature, 0, sizeof signature))
        return fail(source, ferror(source->stream) ? strerror(errno) : "this is not a PNG image");
    png_structp decoder = png_create_read_struct(PNG_LIBPNG_VER_STRING, source, give_up, ignore);
    png_infop header = png_create_info_struct(decoder);
    png_init_io(decoder, source->stream);
    png_set_sig_bytes(decoder, sizeof signature);
    const bool ok =
        header ? try_to_decode(decoder, header, source, photo) : fail(source, strerror(ENOMEM));
    png_destroy_read_struct(&decoder, &header, NULL);
    return ok;
}
#else
bool photo_read(photo_source *source, picture *photo) {
    *photo = (picture){0};
    return fail(source, "this program was built without libpng, so it cannot read an image");
}
#endif

/* The pattern of the dither is fixed, so what stands still in a film does not flicker. */
void photo_reduce(const picture *photo, picture *reduced) {
    static const uint32_t levels[3] = {6, 7, 6};
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    for (uint32_t colour = 0; colour < PALETTE_SIZE; colour++)
        for (uint32_t channel = 3, rest = colour; channel-- > 0; rest /= levels[channel])
            reduced->palette[colour][channel] =
                (uint8_t)(rest % levels[channel] * 255 / (levels[channel] - 1));
    for (size_t y = 0, pixel = 0; y < photo->height; y++) {
        for (size_t x = 0; x < photo->width; x++, pixel++) {
            uint32_t colour = 0;
            for (size_t channel = 0; channel < 3; channel++)
                colour = colour * levels[channel] +
                         (photo->pixels[3 * pixel + channel] * (levels[channel] - 1) +
                          16U * bayer[y % 4][x % 4] + 7) /
                             255;
            reduced->pixels[pixel] = (uint8_t)colour;
        }
    }
}
