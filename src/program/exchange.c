#include "program/exchange.h"

#include "program/print.h"

#include <stdlib.h>
#include <string.h>

bool count_argument(const request *asked, const char *key, uint32_t most, uint32_t *count) {
    enum { MOST_DIGITS = 9 };
    const char *const text = argument(asked, key);
    if (!text || !*text || strlen(text) > MOST_DIGITS || text[strspn(text, "0123456789")])
        return false;
    *count = (uint32_t)strtoul(text, NULL, 10);
    return *count <= most;
}

reply json_reply(uint32_t status, json_t *value) {
    char *const text = spell_json(value);
    return (reply){status, "application/json", text, text ? strlen(text) : 0, NULL, 0};
}

reply error_reply(uint32_t status, const char *message) {
    return json_reply(status, json_pack("{so}", "error", json_text(message)));
}
