#include "program/graphics/functions.h"

#ifdef HAVE_LIBMICROHTTPD

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    LARGEST_BODY = 256 * 1024 * 1024,
    /* For a request's line and headers: room for two coordinates of any size. */
    CONNECTION_BYTES = 160 * 1024,
    MOST_CONNECTIONS = 32,
    IDLE_SECONDS = 120,
    STACK_BYTES = 2 * 1024 * 1024
};

/* Another site can point a name of its own at this machine, but it cannot make a browser send one
 * of these. Tunnels change the port. */
static bool is_loopback_name(const char *host) {
    static const char *const names[] = {"localhost", "127.0.0.1", "[::1]"};
    for (size_t index = 0; host && index < sizeof names / sizeof *names; index++) {
        if (strncasecmp(host, names[index], strlen(names[index])) != 0)
            continue;
        const char *const port = host + strlen(names[index]);
        return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
    }
    return false;
}

/* What follows the token; NULL without it. The time does not tell how much of it was right. */
static const char *after_token(const server *own, const char *path) {
    const size_t length = sizeof own->token - 1;
    if (strlen(path) <= length)
        return NULL;
    uint32_t difference = 0;
    for (size_t index = 0; index < length; index++)
        difference |= (uint8_t)(path[1 + index] ^ own->token[index]);
    const char *const rest = path + 1 + length;
    return !difference && (*rest == '/' || !*rest) ? rest : NULL;
}

static struct MHD_Response *response_of(reply answer) {
    if (!answer.file)
        return answer.bytes ? MHD_create_response_from_buffer(answer.size, answer.bytes,
                                                              MHD_RESPMEM_MUST_FREE)
                            : NULL;
    const int descriptor = dup(fileno(answer.file));
    const off_t size = lseek(descriptor, 0, SEEK_END);
    fclose(answer.file);
    return size < 0 ? NULL : MHD_create_response_from_fd((size_t)size, descriptor);
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, reply answer, const char *key,
                                  const char *value) {
    const char *const headers[][2] = {{"Content-Type", answer.type},
                                      {"Content-Security-Policy",
                                       "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
                                       "form-action 'none'; frame-ancestors 'none'"},
                                      {"X-Content-Type-Options", "nosniff"},
                                      {"Referrer-Policy", "no-referrer"},
                                      {"Cache-Control", "no-store"},
                                      {key, value}};
    struct MHD_Response *const response = response_of(answer);
    if (!response)
        return MHD_NO;
    for (size_t index = 0; index < sizeof headers / sizeof *headers && headers[index][0]; index++)
        MHD_add_response_header(response, headers[index][0], headers[index][1]);
    const enum MHD_Result result = MHD_queue_response(connection, answer.status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(const server *own, struct MHD_Connection *connection, uint32_t status,
                              const char *why) {
    return send_reply(connection, own->refuse(status, why), NULL, NULL);
}

/* A body waits in a temporary file, outside the memory limit. */
typedef struct upload {
    FILE *file;
    size_t size;
} upload;

/* The page's own addresses are relative, so its path must end in a slash. */
static enum MHD_Result admit(const server *own, struct MHD_Connection *connection, const char *path,
                             void **state) {
    const char *const rest = after_token(own, path);
    const char *const length =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
    if (!rest ||
        !is_loopback_name(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host")))
        return refuse(own, connection, STATUS_FORBIDDEN,
                      "use the address that 'hashlife view' printed");
    if (length && strtoull(length, NULL, 10) > LARGEST_BODY)
        return refuse(own, connection, STATUS_TOO_LARGE, "the viewer takes at most 256 MiB");
    char folder[sizeof own->token + 2];
    snprintf(folder, sizeof folder, "/%s/", own->token);
    if (!*rest)
        return send_reply(connection, own->refuse(MHD_HTTP_FOUND, "the address ends in a slash"),
                          "Location", folder);
    *state = calloc(1, sizeof(upload));
    return *state ? MHD_YES : MHD_NO;
}

static const char *look_up(void *connection, const char *key) {
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, key);
}

static enum MHD_Result serve(void *data, struct MHD_Connection *connection, const char *path,
                             const char *method, const char *version, const char *bytes,
                             size_t *size, void **state) {
    const server *const own = data;
    upload *const body = *state;
    (void)version;
    if (!body)
        return admit(own, connection, path, state);
    if (*size) {
        body->file = body->size ? body->file : tmpfile();
        body->size += *size;
        if (body->file)
            fwrite(bytes, 1, *size, body->file);
        *size = 0;
        return body->size > LARGEST_BODY ? MHD_NO : MHD_YES;
    }
    if (body->size && (!body->file || ferror(body->file) || fseek(body->file, 0, SEEK_SET) != 0))
        return refuse(own, connection, STATUS_FAILED, "there is no room for a temporary file");
    const reply answer =
        own->handle(own->data, &(request){after_token(own, path) + 1, strcmp(method, "POST") == 0,
                                          body->file, look_up, connection});
    char timing[48];
    snprintf(timing, sizeof timing, "work;dur=%.3f", 1000 * answer.seconds);
    return send_reply(connection, answer, "Server-Timing", timing);
}

static void finish(void *data, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode reason) {
    upload *const body = *state;
    (void)data, (void)connection, (void)reason;
    if (body && body->file)
        fclose(body->file);
    free(body);
}

/* Returns a descriptor, or -1 with errno set. */
static int listen_on(server *own, uint16_t port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener >= 0 && fcntl(listener, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 &&
        listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        own->port = ntohs(address.sin_port);
        return listener;
    }
    const int error = errno;
    if (listener >= 0)
        close(listener);
    errno = error;
    return -1;
}

const char *start_server(server *own, uint16_t port) {
    uint8_t secret[TOKEN_BYTES];
    if (getentropy(secret, sizeof secret) != 0)
        return "the system gives no random token";
    for (size_t index = 0; index < sizeof secret; index++)
        snprintf(own->token + 2 * index, 3, "%02x", secret[index]);
    const int listener = listen_on(own, port);
    if (listener < 0)
        return strerror(errno);
    /* Its threads inherit a mask that leaves every signal to this one. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    own->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL, NULL,
        serve, own, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, finish, NULL,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_BYTES, MHD_OPTION_END);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return own->daemon ? NULL : "the viewer's server did not start";
}

void stop_server(server *own) {
    MHD_stop_daemon(own->daemon);
}
#endif
