#include "program/commands/curve_dips.h"

#include <math.h>
#include <stdlib.h>

/* Beside the bottom of a V, one neighbour is twice as high as the lowest sample. As a logarithm. */
static const double least_rise = 0.2;

void dips_open(dips *found, chart *sheet) {
    *found = (dips){.sheet = sheet};
    for (size_t index = 0; index < DIP_SAMPLES; index++)
        mpz_init(found->generations[index]);
}

void dips_close(dips *found) {
    for (size_t index = 0; index < DIP_SAMPLES; index++)
        mpz_clear(found->generations[index]);
    for (size_t index = 0; index < found->count && index < MOST_DIPS; index++)
        mpz_clears(found->brackets[index][0], found->brackets[index][1], found->brackets[index][2],
                   NULL);
}

static bool ends_dip(const dips *found) {
    double heights[DIP_SAMPLES];
    bool is_dip = found->seen >= DIP_SAMPLES;
    for (size_t index = 0; is_dip && index < DIP_SAMPLES; index++) {
        heights[index] = found->heights[(found->seen + index) % DIP_SAMPLES];
        is_dip = index == 0 || (index <= DIP_FLANK ? heights[index] < heights[index - 1]
                                                   : heights[index] >= heights[index - 1]);
    }
    return is_dip &&
           fmax(heights[DIP_FLANK - 1], heights[DIP_FLANK + 1]) > heights[DIP_FLANK] + least_rise;
}

bool dips_add_sample(const hashlife_sample *sample, void *data) {
    dips *const found = data;
    mpz_set_str(found->generations[found->seen % DIP_SAMPLES], sample->generation, 10);
    found->heights[found->seen++ % DIP_SAMPLES] = logarithm_of_text(sample->population);
    const bool is_dip = ends_dip(found);
    for (size_t index = 0; is_dip && found->count < MOST_DIPS && index < 3; index++)
        mpz_init_set(found->brackets[found->count][index],
                     found->generations[(found->seen + DIP_FLANK - 1 + index) % DIP_SAMPLES]);
    found->count += is_dip;
    return chart_add_sample(sample, found->sheet);
}

typedef struct sounding {
    chart *sheet;
    plot_point point;
} sounding;

static bool keep_point(const hashlife_sample *sample, void *data) {
    sounding *const depth = data;
    depth->point =
        chart_point(depth->sheet, sample->generation, logarithm_of_text(sample->population));
    return monitor_is_in_time(&depth->sheet->session->monitor);
}

static hashlife_status sound(hashlife_pattern *pattern, const mpz_t generation, sounding *depth) {
    char *const text = mpz_get_str(NULL, 10, generation);
    const hashlife_status status = hashlife_curve_within(pattern, depth->sheet->session->window,
                                                         text, text, NULL, 2, 0, keep_point, depth);
    free(text);
    return status;
}

/* Tries a round generation in the middle of the wider side, since that is the quickest to reach. */
static hashlife_status find_bottom(hashlife_pattern *pattern, mpz_t bracket[3], sounding *lowest) {
    mpz_t gaps[2];
    mpz_t probe;
    mpz_inits(gaps[0], gaps[1], probe, NULL);
    hashlife_status status = sound(pattern, bracket[1], lowest);
    while (status == HASHLIFE_OK) {
        mpz_sub(gaps[0], bracket[1], bracket[0]);
        mpz_sub(gaps[1], bracket[2], bracket[1]);
        const size_t side = mpz_cmp(gaps[1], gaps[0]) > 0;
        const size_t bits = mpz_sizeinbase(gaps[side], 2);
        if (bits < 2)
            break;
        const size_t dropped = bits > 3 ? bits - 3 : 0;
        mpz_add(probe, bracket[side], bracket[side + 1]);
        mpz_fdiv_q_2exp(probe, probe, dropped + 1);
        mpz_mul_2exp(probe, probe, dropped);
        sounding next = *lowest;
        status = sound(pattern, probe, &next);
        const bool is_lower = next.point.y < lowest->point.y;
        if (is_lower) {
            *lowest = next;
            mpz_swap(probe, bracket[1]);
        }
        mpz_swap(probe, bracket[side != is_lower ? 2 : 0]);
    }
    mpz_clears(gaps[0], gaps[1], probe, NULL);
    return status;
}

hashlife_status dips_deepen(dips *found, hashlife_pattern *pattern, series *curve) {
    hashlife_status status = HASHLIFE_OK;
    for (size_t index = 0; !status && found->count <= MOST_DIPS && index < found->count; index++) {
        sounding lowest = {.sheet = found->sheet};
        status = find_bottom(pattern, found->brackets[index], &lowest);
        if (status == HASHLIFE_OK)
            series_insert(curve, lowest.point);
    }
    return status;
}
