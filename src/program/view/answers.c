/* The actions that tell of the pattern: its curve, what it is, and its files. */
#include "program/view/requests.h"

#include "program/explain.h"
#include "program/identity.h"
#include "program/print.h"
#include "program/verdict.h"

#include <stdlib.h>

enum { CURVE_POINTS = 400, CURVE_SECONDS = 1, SEARCH_SECONDS = 60 };

static bool add_sample(const hashlife_sample *sample, void *samples) {
    return json_array_append_new(samples,
                                 json_pack("[ss]", sample->generation, sample->population)) == 0;
}

/* From the start to now, or as far as a second allows. */
reply trace_curve(viewer *own, const request *asked) {
    const version *const current = viewer_version(own);
    json_t *const samples = json_array();
    viewer_limit_time(own, CURVE_SECONDS);
    hashlife_curve(current->start, NULL, hashlife_generation(current->now), NULL, CURVE_POINTS,
                   argument(asked, "log") ? HASHLIFE_CURVE_LOGARITHMIC : 0, add_sample, samples);
    return json_reply(STATUS_OK, samples);
}

/* What the program would print. */
typedef struct words {
    FILE *stream;
    char *text;
    size_t size;
} words;

static bool open_words(words *said) {
    *said = (words){0};
    said->stream = open_memstream(&said->text, &said->size);
    return said->stream != NULL;
}

static json_t *close_words(words *said) {
    json_t *const text = fclose(said->stream) == 0 ? json_text(said->text) : NULL;
    free(said->text);
    return text;
}

static void limit_search(viewer *own) {
    if (own->deadline <= 0)
        viewer_limit_time(own, SEARCH_SECONDS);
}

reply prove(viewer *own, const request *asked) {
    hashlife_pattern *const start = viewer_version(own)->start;
    words said;
    (void)asked;
    hashlife_growth_free(own->growth);
    own->growth = NULL;
    own->proved_version = viewer_version(own)->number;
    limit_search(own);
    const hashlife_status status = hashlife_find_growth(start, &own->growth);
    if (status || own->is_cancelled)
        return viewer_outcome(own, status ? status : HASHLIFE_CANCELLED);
    if (!open_words(&said))
        return (reply){0};
    const hashlife_growth *const growth = own->growth;
    print_verdict(said.stream, growth);
    const hashlife_identity *what = NULL;
    viewer_limit_time(own, EXPLAINING_SECONDS);
    if (is_worth_identifying(growth))
        hashlife_identify(start, NULL, &what);
    print_explanation(said.stream, growth, what);
    const bool has_theorem = growth->proved && hashlife_check_theorem(start) == HASHLIFE_OK;
    return json_reply(STATUS_OK, json_pack("{so sb sb}", "words", close_words(&said), "certificate",
                                           growth->proved, "theorem", has_theorem));
}

reply identify(viewer *own, const request *asked) {
    const hashlife_identity *what = NULL;
    words said;
    (void)asked;
    limit_search(own);
    const hashlife_status status = hashlife_identify(viewer_version(own)->start, NULL, &what);
    if (status || own->is_cancelled)
        return viewer_outcome(own, status ? status : HASHLIFE_CANCELLED);
    if (!open_words(&said))
        return (reply){0};
    print_identity(said.stream, what, NULL);
    return json_reply(STATUS_OK, json_pack("{so}", "words", close_words(&said)));
}

reply save_as(viewer *own, const request *asked) {
    const char *const given = argument(asked, "format");
    const char *const format = given ? given : "rle";
    const bool is_theorem = strcmp(format, "v") == 0;
    const bool is_proof = is_theorem || strcmp(format, "proof") == 0;
    if (is_proof && (!own->growth || own->proved_version != viewer_version(own)->number))
        return error_reply(STATUS_UNPROCESSABLE, "this pattern has no proof yet");
    if (is_proof) {
        reply answer = {.status = STATUS_OK, .type = "application/octet-stream"};
        const hashlife_status status =
            (is_theorem ? hashlife_theorem_to_bytes
                        : hashlife_certificate_to_bytes)(own->growth, &answer.bytes, &answer.size);
        return status ? viewer_outcome(own, status) : answer;
    }
    FILE *const file = tmpfile();
    if (!file)
        return error_reply(STATUS_FAILED, "there is no room for a temporary file");
    const hashlife_status status =
        hashlife_write(viewer_version(own)->now, file, viewer_version(own)->name, format);
    if (status == HASHLIFE_OK)
        return (reply){STATUS_OK, "application/octet-stream", NULL, 0, file, 0};
    fclose(file);
    return viewer_outcome(own, status);
}
