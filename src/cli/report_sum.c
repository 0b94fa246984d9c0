#include "cli/report_sum.h"

#include "base/text.h"
#include "cli/print.h"
#include "cli/report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MOST_UNCOUNTED_SEEDS = 100 };

typedef struct ledger {
    json_t *documents; /* own the texts */
    hashlife_survey_result totals;
    uint64_t longest;
    hashlife_find *finds; /* of each document in turn */
    seed_range *ranges;
    uint64_t *uncounted;
    size_t find_count, range_count, uncounted_count;
} ledger;

static bool read_count(const json_t *value, uint64_t *count) {
    const char *const text = json_string_value(value);
    char *end = NULL;
    errno = 0;
    *count = text && hl_is_digit(*text) ? strtoull(text, &end, 10) : 0;
    return end && !*end && errno == 0;
}

static bool make_room(ledger *sum, size_t finds, size_t ranges, size_t seeds) {
    void *larger = reallocarray(sum->finds, sum->find_count + finds + 1, sizeof *sum->finds);
    sum->finds = larger ? larger : sum->finds;
    larger = larger ? reallocarray(sum->ranges, sum->range_count + ranges + 1, sizeof *sum->ranges)
                    : NULL;
    sum->ranges = larger ? larger : sum->ranges;
    larger = larger
                 ? reallocarray(sum->uncounted, sum->uncounted_count + seeds + 1, sizeof(uint64_t))
                 : NULL;
    sum->uncounted = larger ? larger : sum->uncounted;
    return larger != NULL;
}

static bool read_lists(ledger *sum, const json_t *document) {
    json_t *const census = json_object_get(document, "census");
    const json_t *const seeds = json_object_get(document, "seeds");
    const json_t *const uncounted = json_object_get(document, "uncounted_seeds");
    bool ok = json_is_object(census) && json_is_array(seeds) && json_is_array(uncounted) &&
              make_room(sum, json_object_size(census), json_array_size(seeds),
                        json_array_size(uncounted));
    for (void *entry = json_object_iter(census); ok && entry;
         entry = json_object_iter_next(census, entry)) {
        const char *const code = json_object_iter_key(entry);
        hashlife_find *const find = &sum->finds[sum->find_count++];
        find->apgcode = code;
        find->name = json_string_value(json_object_get(json_object_get(document, "names"), code));
        ok = read_count(json_object_iter_value(entry), &find->count) &&
             read_count(json_object_get(json_object_get(document, "first_seeds"), code),
                        &find->seed);
    }
    for (size_t index = 0; ok && index < json_array_size(seeds); index++) {
        seed_range *const range = &sum->ranges[sum->range_count++];
        ok = read_count(json_array_get(json_array_get(seeds, index), 0), &range->first) &&
             read_count(json_array_get(json_array_get(seeds, index), 1), &range->last) &&
             range->first <= range->last;
        sum->totals.soups += ok ? range->last - range->first + 1 : 0;
    }
    for (size_t index = 0; ok && index < json_array_size(uncounted); index++)
        ok = read_count(json_array_get(uncounted, index), &sum->uncounted[sum->uncounted_count++]);
    return ok;
}

/* Returns NULL, or else the fault. */
static const char *add_document(ledger *sum, const json_t *document) {
    hashlife_survey_result *const totals = &sum->totals;
    const char *const soup = json_string_value(json_object_get(document, "soup"));
    const char *const rule = json_string_value(json_object_get(document, "rule"));
    const json_t *const longest = json_object_get(document, "longest");
    const json_t *const settles = json_object_get(longest, "settles");
    uint64_t uncounted = 0;
    uint64_t seed = 0;
    uint64_t generation = 0;
    if (!soup || !rule || !read_count(json_object_get(document, "uncounted"), &uncounted) ||
        !read_lists(sum, document) ||
        !(json_is_null(longest) || (read_count(json_object_get(longest, "seed"), &seed) &&
                                    read_count(settles, &generation))))
        return "this is not a result of 'hashlife survey --json'";
    if (totals->soup && (strcmp(soup, totals->soup) != 0 || strcmp(rule, totals->rule) != 0))
        return "its soup or its rule is not that of the results before it";
    totals->soup = soup;
    totals->rule = rule;
    totals->uncounted += uncounted;
    if (settles && (!totals->longest_settles || generation > sum->longest ||
                    (generation == sum->longest && seed < totals->longest_seed))) {
        sum->longest = generation;
        totals->longest_seed = seed;
        totals->longest_settles = json_string_value(settles);
    }
    return NULL;
}

/* A file may hold several results, one after another. */
static int add_stream(ledger *sum, FILE *stream, const char *name) {
    for (int line = 1, count = 0;; count++) {
        int next = 0;
        while (hl_is_space(next = fgetc(stream)))
            line += next == '\n';
        if (ferror(stream)) {
            if (errno != EINTR)
                complain("%s: %s", name, strerror(errno));
            return errno == EINTR ? EXIT_LIMIT : EXIT_BAD_DATA;
        }
        if (next == EOF && count)
            return 0;
        ungetc(next, stream);
        json_error_t error;
        json_t *const document =
            json_loadf(stream, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
        if (!document) {
            complain("%s:%d: expected a result of 'hashlife survey --json': %s", name,
                     line + error.line - 1, error.text);
            return EXIT_BAD_DATA;
        }
        if (json_array_append_new(sum->documents, document) != 0)
            return report_no_memory();
        const char *const fault = add_document(sum, document);
        if (fault) {
            complain("%s:%d: %s", name, line, fault);
            return EXIT_BAD_DATA;
        }
    }
}

static int add_file(session *current, ledger *sum, const char *path) {
    const bool is_input = strcmp(path, "-") == 0;
    monitor_start(&current->monitor, path);
    monitor_bound_waits(&current->monitor);
    FILE *const stream = is_input ? stdin : fopen(path, "re");
    int status = stream           ? add_stream(sum, stream, is_input ? "standard input" : path)
                 : errno == EINTR ? EXIT_LIMIT
                                  : EXIT_BAD_DATA;
    if (!stream && status == EXIT_BAD_DATA)
        complain("%s: %s; expected soup:WxH, or a file with a survey's result", path,
                 strerror(errno));
    if (stream && !is_input)
        fclose(stream);
    let_waits_last();
    return status == EXIT_LIMIT ? session_report(current, HASHLIFE_CANCELLED, path) : status;
}

static int by_first_number(const void *first, const void *second) {
    const uint64_t one = *(const uint64_t *)first;
    const uint64_t other = *(const uint64_t *)second;
    return (one > other) - (one < other);
}

static int by_code(const void *first, const void *second) {
    return strcmp(((const hashlife_find *)first)->apgcode,
                  ((const hashlife_find *)second)->apgcode);
}

static int commonest_first(const void *first, const void *second) {
    const int order = by_first_number(&((const hashlife_find *)second)->count,
                                      &((const hashlife_find *)first)->count);
    return order ? order : by_code(first, second);
}

static int join_ranges(ledger *sum) {
    seed_range *const ranges = sum->ranges;
    size_t kept = 0;
    qsort(ranges, sum->range_count, sizeof *ranges, by_first_number);
    for (size_t index = 0; index < sum->range_count; index++) {
        if (kept && ranges[index].first <= ranges[kept - 1].last) {
            complain("seed %" PRIu64 " is in two of the results, so it would count twice",
                     ranges[index].first);
            return EXIT_BAD_DATA;
        }
        if (kept && ranges[index].first - 1 == ranges[kept - 1].last)
            ranges[kept - 1].last = ranges[index].last;
        else
            ranges[kept++] = ranges[index];
    }
    sum->range_count = kept;
    return 0;
}

static void join_finds(ledger *sum) {
    hashlife_find *const finds = sum->finds;
    size_t kept = 0;
    qsort(finds, sum->find_count, sizeof *finds, by_code);
    for (size_t index = 0; index < sum->find_count; index++) {
        if (!kept || by_code(&finds[index], &finds[kept - 1]) != 0) {
            finds[kept++] = finds[index];
            continue;
        }
        hashlife_find *const same = &finds[kept - 1];
        same->count += finds[index].count;
        same->seed = finds[index].seed < same->seed ? finds[index].seed : same->seed;
    }
    sum->find_count = kept;
    qsort(finds, kept, sizeof *finds, commonest_first);
}

static int print_sum(session *current, ledger *sum) {
    join_finds(sum);
    qsort(sum->uncounted, sum->uncounted_count, sizeof *sum->uncounted, by_first_number);
    const hashlife_find **const census = calloc(sum->find_count + 1, sizeof(const hashlife_find *));
    if (!census)
        return report_no_memory();
    for (size_t index = 0; index < sum->find_count; index++)
        census[index] = &sum->finds[index];
    report whole = {sum->totals, sum->ranges, sum->range_count};
    whole.totals.census = census;
    whole.totals.uncounted_seeds = sum->uncounted;
    whole.totals.uncounted_seed_count =
        sum->uncounted_count < MOST_UNCOUNTED_SEEDS ? sum->uncounted_count : MOST_UNCOUNTED_SEEDS;
    const int status = print_report(&whole, option_value(current, OPTION_JSON) != NULL);
    free(census);
    return status;
}

int add_up_reports(session *current) {
    ledger sum = {.documents = json_array()};
    int status = make_room(&sum, 0, 0, 0) ? 0 : (report_no_memory(), EXIT_LIMIT);
    for (size_t index = 0; status == 0 && index < current->arguments->operand_count; index++)
        status = add_file(current, &sum, current->arguments->operands[index]);
    status = status ? status : join_ranges(&sum);
    status = status ? status : print_sum(current, &sum);
    free(sum.finds);
    free(sum.ranges);
    free(sum.uncounted);
    json_decref(sum.documents);
    return status;
}
