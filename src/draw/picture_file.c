/* Pictures as PNG and GIF. */
#include "draw/picture.h"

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

const char *picture_as_png(const picture *image, FILE *stream) {
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = image->width,
                        .height = image->height,
                        .format = PNG_FORMAT_RGB_COLORMAP,
                        .colormap_entries = PALETTE_SIZE};
    return png_image_write_to_stdio(&header, stream, 0, image->pixels, 0, image->palette)
               ? NULL
               : "libpng could not encode the picture";
}
#else
const char *picture_as_png(const picture *image, FILE *stream) {
    (void)image, (void)stream;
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
    GifFileType *const encoder = EGifOpen(animation->stream, write_bytes, NULL);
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
        ok = EGifPutLine(animation->encoder, image->pixels + y * image->width, width);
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
