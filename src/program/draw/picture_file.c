/* Pictures as PNG and GIF. */
#include "program/draw/picture.h"

#include <string.h>

const char *picture_check_format(const char *format) {
#ifndef HAVE_LIBPNG
    if (strcmp(format, "png") == 0)
        return "this program was built without libpng, so it cannot render a PNG";
#endif
#ifndef HAVE_GIFLIB
    if (strcmp(format, "gif") == 0)
        return "this program was built without giflib, so it cannot render a GIF";
#endif
    (void)format;
    return NULL;
}

#ifdef HAVE_LIBPNG
#include <png.h>

/* libpng's own handler would print. */
static void give_up(png_structp encoder, png_const_charp message) {
    (void)message;
    png_longjmp(encoder, 1);
}

static bool encode_png(png_structp encoder, png_infop header, const picture *image, outlet *out) {
    png_color colours[PALETTE_SIZE];
    memcpy(colours, image->palette, sizeof colours);
    if (setjmp(png_jmpbuf(encoder)))
        return false;
    png_init_io(encoder, out->stream);
    png_set_IHDR(encoder, header, image->width, image->height, 8,
                 image->is_full_colour ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (!image->is_full_colour)
        png_set_PLTE(encoder, header, colours, PALETTE_SIZE);
    png_set_sRGB(encoder, header, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(encoder, header);
    for (size_t y = 0; y < image->height; y++) {
        if (!outlet_goes_on(out))
            return false;
        png_write_row(encoder, image->pixels + y * png_get_rowbytes(encoder, header));
    }
    png_write_end(encoder, header);
    return true;
}

const char *picture_as_png(const picture *image, outlet *out) {
    png_structp encoder = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop header = png_create_info_struct(encoder);
    const bool ok = header && encode_png(encoder, header, image, out);
    png_destroy_write_struct(&encoder, &header);
    return ok ? NULL : "libpng could not encode the picture";
}

#else
const char *picture_as_png(const picture *image, outlet *out) {
    (void)image, (void)out;
    return picture_check_format("png");
}
#endif

#ifdef HAVE_GIFLIB
#include <gif_lib.h>

static const char encoding_failure[] = "giflib could not encode the picture";

static int write_bytes(GifFileType *encoder, const GifByteType *bytes, int count) {
    return (int)fwrite(bytes, 1, (size_t)count, encoder->UserData);
}

static bool start_film(film *animation, const picture *image) {
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    GifColorType colours[PALETTE_SIZE];
    memcpy(colours, image->palette, sizeof colours);
    const ColorMapObject palette = {PALETTE_SIZE, 8, false, colours};
    GifFileType *const encoder = EGifOpen(animation->out->stream, write_bytes, NULL);
    animation->encoder = encoder;
    if (!encoder)
        return false;
    EGifSetGifVersion(encoder, true);
    return EGifPutScreenDesc(encoder, (int)image->width, (int)image->height, 8, BACKGROUND,
                             &palette) &&
           EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(encoder, sizeof application - 1, application) &&
           EGifPutExtensionBlock(encoder, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(encoder);
}

const char *film_add(film *animation, const picture *image) {
    const GraphicsControlBlock timing = {DISPOSE_DO_NOT, false, (int)animation->delay,
                                         NO_TRANSPARENT_COLOR};
    const int width = (int)image->width;
    GifByteType extension[4];
    bool ok = (animation->encoder || start_film(animation, image)) &&
              EGifPutExtension(animation->encoder, GRAPHICS_EXT_FUNC_CODE,
                               (int)EGifGCBToExtension(&timing, extension), extension) &&
              EGifPutImageDesc(animation->encoder, 0, 0, width, (int)image->height, false, NULL);
    for (size_t y = 0; ok && y < image->height; y++)
        ok = outlet_goes_on(animation->out) &&
             EGifPutLine(animation->encoder, image->pixels + y * image->width, width);
    return ok ? NULL : encoding_failure;
}

const char *film_end(film *animation) {
    return !animation->encoder || EGifCloseFile(animation->encoder, NULL) ? NULL : encoding_failure;
}
#else
const char *film_add(film *animation, const picture *image) {
    (void)image;
    return film_end(animation);
}

const char *film_end(film *animation) {
    (void)animation;
    return picture_check_format("gif");
}
#endif
