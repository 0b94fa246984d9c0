#include "formats/archive.h"

#ifdef HAVE_LIBARCHIVE

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>

typedef struct walk {
    hl_context *context;
    struct archive *archive;
    struct archive_entry *entry;
    locale_t utf8, outer; /* libarchive gives names in the thread's character set, or not at all */
} walk;

static bool fail_damaged(const walk *files) {
    const char *const cause = archive_error_string(files->archive);
    return hl_fail(files->context, HASHLIFE_ERROR_INPUT, "cannot read the zip file: %s",
                   cause ? cause : "it is damaged or cut off");
}

/* The walk must be closed either way. */
static bool open_walk(hl_context *context, const hl_text *zip, walk *files) {
    *files = (walk){.context = context};
    files->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    files->outer = uselocale(files->utf8);
    files->archive = archive_read_new();
    if (!files->archive)
        return hl_fail_system_memory(context);
    archive_read_support_format_zip(files->archive);
    return archive_read_open_memory(files->archive, zip->items, zip->count) == ARCHIVE_OK ||
           fail_damaged(files);
}

static bool close_walk(walk *files) {
    if (files->archive)
        archive_read_free(files->archive);
    if (files->utf8) {
        uselocale(files->outer);
        freelocale(files->utf8);
    }
    return !hl_failed(files->context);
}

/* NULL at the end, or on failure. */
static const char *next_path(walk *files) {
    while (hl_add_work(files->context, 1)) {
        const int outcome = archive_read_next_header(files->archive, &files->entry);
        if (outcome == ARCHIVE_EOF || (outcome < ARCHIVE_WARN && !fail_damaged(files)))
            break;
        if (archive_entry_filetype(files->entry) == AE_IFREG &&
            archive_entry_pathname(files->entry))
            return archive_entry_pathname(files->entry);
    }
    return NULL;
}

bool hl_archive_list(hl_context *context, const hl_text *zip, hl_text *paths) {
    walk files;
    bool ok = open_walk(context, zip, &files);
    for (const char *path = NULL; ok && (path = next_path(&files)) != NULL;)
        ok = hl_text_append(context, paths, path, strlen(path) + 1);
    return close_walk(&files);
}

static bool read_entry(walk *files, uint64_t most, hl_text *contents) {
    char chunk[1 << 14];
    for (uint64_t size = (uint64_t)archive_entry_size(files->entry); size <= most;
         size = contents->count) {
        const la_ssize_t count = archive_read_data(files->archive, chunk, sizeof chunk);
        if (count <= 0)
            return count == 0 || fail_damaged(files);
        if (!hl_text_append(files->context, contents, chunk, (size_t)count) ||
            !hl_poll(files->context))
            return false;
    }
    return hl_fail(files->context, HASHLIFE_ERROR_INPUT,
                   "%.200s unpacks to more than the limit of %d MiB",
                   archive_entry_pathname(files->entry), (int)(most >> 20));
}

bool hl_archive_extract(hl_context *context, const hl_text *zip, const char *path, uint64_t most,
                        hl_text *contents) {
    walk files;
    const char *next = open_walk(context, zip, &files) ? next_path(&files) : NULL;
    while (next && strcmp(next, path) != 0)
        next = next_path(&files);
    if (next)
        read_entry(&files, most, contents);
    return close_walk(&files);
}

#else
bool hl_archive_list(hl_context *context, const hl_text *zip, hl_text *paths) {
    (void)zip, (void)paths;
    return hl_fail(context, HASHLIFE_ERROR_INPUT,
                   "this is a zip file, and hashlife was built without libarchive; unzip it first");
}

bool hl_archive_extract(hl_context *context, const hl_text *zip, const char *path, uint64_t most,
                        hl_text *contents) {
    (void)path, (void)most;
    return hl_archive_list(context, zip, contents);
}
#endif
