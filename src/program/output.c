#include "program/output.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"
#include "program/print.h"

enum { LARGEST_SIDE = 16384 };

int output_refuse(const output *out, const char *failure) {
    if (!failure)
        return 0;
    complain("%s: %s", out->path ? out->path : "standard output", failure);
    return EXIT_BAD_DATA;
}

static int refuse_error(const output *out, int error) {
    return output_refuse(out, error ? strerror(error) : NULL);
}

int output_check(const char *path) {
    return refuse_error(&(output){.path = path}, hl_output_file_check(path));
}

int output_plan(session *current, const char *const *formats, output *out) {
    const char *const path = option_value(current, OPTION_OUTPUT);
    const char *name = option_value(current, OPTION_FORMAT);
    *out = (output){.path = path && strcmp(path, "-") != 0 ? path : NULL, .session = current};
    if (out->path && name)
        return usage_error(current->arguments,
                           "--format is for standard output; a file's extension picks its format");
    if (out->path)
        name = strrchr(out->path, '.') ? strrchr(out->path, '.') + 1 : "";
    char choices[128] = "";
    for (; name && *formats; formats++) {
        out->format = hl_same_words(name, *formats) ? *formats : out->format;
        const size_t length = strlen(choices);
        snprintf(choices + length, sizeof choices - length, "%s%s",
                 !length      ? ""
                 : formats[1] ? ", "
                              : " or ",
                 *formats);
    }
    if (name && !out->format)
        return usage_error(current->arguments, "%s: the %s must be %s", out->path ? path : name,
                           out->path ? "extension" : "format", choices);
    return out->path ? output_check(path) : 0;
}

int output_open(output *out) {
    monitor *const watch = &out->session->monitor;
    monitor_bound_waits(watch);
    signal(SIGPIPE, SIG_IGN);
    const int error = out->path ? hl_output_file_open(&out->file, out->path) : 0;
    out->drawn = (outlet){error       ? NULL
                          : out->path ? out->file.stream
                                      : stdout,
                          monitor_goes_on, watch, false};
    if (error == EINTR)
        return session_report(out->session, HASHLIFE_CANCELLED, NULL);
    if (error)
        let_waits_last();
    return refuse_error(out, error);
}

int output_close(output *out, int status, const char *failure) {
    FILE *const stream = out->drawn.stream;
    if (!stream)
        return status;
    if (status == 0 && (fflush(stream) != 0 || ferror(stream))) {
        out->drawn.is_stopped |= errno == EINTR;
        /* A reader that has seen enough, such as head, is no failure. */
        failure = errno == EPIPE && !out->path ? NULL : strerror(errno ? errno : EIO);
        if (!failure)
            clearerr(stream);
    }
    let_waits_last();
    if (status == 0 && (out->drawn.is_stopped || caught_signal()))
        status = session_report(out->session, HASHLIFE_CANCELLED, NULL);
    status = status ? status : output_refuse(out, failure);
    if (out->path && status)
        hl_output_file_abandon(&out->file);
    else if (out->path)
        status = refuse_error(out, hl_output_file_commit(&out->file));
    return status;
}

int output_size(session *current, uint32_t *width, uint32_t *height) {
    const char *const text = option_value(current, OPTION_SIZE);
    if (!text)
        return 0;
    char *end = NULL;
    const long across = strtol(text, &end, 10);
    const long down = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : across;
    if (*end || across < 1 || down < 1 || across > LARGEST_SIDE || down > LARGEST_SIDE)
        return usage_error(current->arguments,
                           "--size '%s': expected WIDTHxHEIGHT, each from 1 to %d", text,
                           LARGEST_SIDE);
    *width = (uint32_t)across;
    *height = (uint32_t)down;
    return 0;
}

void terminal_size(uint32_t *columns, uint32_t *rows) {
    struct winsize size = {0};
    const bool known =
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row > 2;
    *columns = known ? size.ws_col : 80;
    *rows = known ? size.ws_row - 1U : 24;
}

bool terminal_has_colours(void) {
    const char *const refusal = getenv("NO_COLOR");
    const char *const terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && terminal &&
           strcmp(terminal, "dumb") != 0;
}
