/* Fitting samples to pixels of another size. */
#include "program/draw/picture.h"

#include <float.h>
#include <math.h>

/* The samples that a pixel covers along an axis. One that is smaller than a sample takes that at
 * its middle, so that cells stay sharp. */
typedef struct span {
    double begin, end;
} span;

static span span_of(size_t pixel, double zoom, uint32_t count) {
    const double middle = floor(((double)pixel + 0.5) / zoom);
    return zoom > 1 ? (span){middle, fmin(middle + 1, count)}
                    : (span){(double)pixel / zoom, fmin((double)(pixel + 1) / zoom, count)};
}

static double share_of(span covered, size_t sample) {
    return (fmin(covered.end, (double)sample + 1) - fmax(covered.begin, (double)sample)) /
           (covered.end - covered.begin);
}

void picture_resample(picture *image, const float *densities, const uint8_t *states,
                      uint32_t columns, uint32_t rows, double zoom) {
    for (size_t pixel = 0; pixel < (size_t)image->columns * image->rows; pixel++) {
        const span across = span_of(pixel % image->columns, zoom, columns);
        const span down = span_of(pixel / image->columns, zoom, rows);
        double sum = 0;
        double heaviest = 0;
        for (size_t y = (size_t)down.begin; (double)y < down.end; y++) {
            for (size_t x = (size_t)across.begin; (double)x < across.end; x++) {
                if (densities[y * columns + x] <= 0)
                    continue;
                const double weight =
                    densities[y * columns + x] * share_of(across, x) * share_of(down, y);
                image->states[pixel] =
                    weight > heaviest ? states[y * columns + x] : image->states[pixel];
                heaviest = fmax(heaviest, weight);
                sum += weight;
            }
        }
        image->densities[pixel] = sum > 0 ? (float)fmax(sum, FLT_MIN) : 0;
    }
}
