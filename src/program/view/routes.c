#include "program/view/routes.h"

#include "program/view/requests.h"

#include <stdlib.h>

static const struct {
    const char *name;
    const uint8_t *text;
} files[] = {
#include "base/machine.h"
#include "viewer_page.inc"
};

static const struct {
    const char *name;
    bool is_post, is_action;
    reply (*answer)(viewer *own, const request *asked);
} routes[] = {{"state", false, false, viewer_state},
              {"progress", false, false, viewer_progress},
              {"frame", false, false, draw_frame},
              {"cancel", true, false, viewer_cancel},
              {"open", true, true, open_pattern},
              {"go", true, true, go_to},
              {"draw", true, true, draw_cells},
              {"rule", true, true, change_rule},
              {"undo", true, true, undo},
              {"redo", true, true, redo},
              {"gallery", false, false, list_gallery},
              {"wait", true, true, wait_for_turn},
              {"curve", true, true, trace_curve},
              {"prove", true, true, prove},
              {"identify", true, true, identify},
              {"save", true, true, save_as},
              {"clear", true, true, clear}};

static reply file_reply(const char *name, const char *text) {
    const char *const extension = strrchr(name, '.');
    return (reply){STATUS_OK,
                   strcmp(extension, ".js") == 0    ? "text/javascript; charset=utf-8"
                   : strcmp(extension, ".css") == 0 ? "text/css; charset=utf-8"
                                                    : "text/html; charset=utf-8",
                   strdup(text),
                   strlen(text),
                   NULL,
                   0};
}

static reply answer_request(void *viewer_given, const request *asked) {
    const char *const name = *asked->name ? asked->name : "index.html";
    for (size_t index = 0; index < sizeof routes / sizeof *routes; index++)
        if (strcmp(name, routes[index].name) == 0 && asked->is_post == routes[index].is_post)
            return routes[index].is_action ? viewer_act(viewer_given, routes[index].answer, asked)
                                           : routes[index].answer(viewer_given, asked);
    for (size_t index = 0; !asked->is_post && index < sizeof files / sizeof *files; index++)
        if (strcmp(name, files[index].name) == 0)
            return file_reply(name, (const char *)files[index].text);
    return error_reply(STATUS_NOT_FOUND, "the viewer has no such page");
}

reply route(void *viewer_given, const request *asked) {
    const double started = hl_seconds_now();
    reply answer = answer_request(viewer_given, asked);
    answer.seconds = hl_seconds_now() - started;
    return answer;
}
