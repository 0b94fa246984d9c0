#include "engine3d/rule.h"

#include <stdlib.h>
#include <string.h>

static const char *const touch_letters[] = {"", "F", "E", "C", "H"};
static const uint32_t neighbour_counts[] = {MOST_NEIGHBOURS, 6, 12, 8, 12};

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

static bool is_four_digits(const char *text) {
    return strspn(text, "0123456789") == 4 && !*skip_blanks(text + 4);
}

bool hl_is_space_rule(const char *text) {
    text = skip_blanks(text);
    if (!hl_starts_with(text, "3D"))
        return is_four_digits(text);
    text = skip_blanks(text + 2);
    return hl_is_digit(*text) || *text == '/';
}

/* A count that is too large stays so. */
static uint32_t take_count(const char **text) {
    char *end = NULL;
    const unsigned long count = strtoul(*text, &end, 10);
    *text = skip_blanks(end);
    return (uint32_t)MINIMUM(count, MOST_NEIGHBOURS + 1UL);
}

static bool add_range(uint32_t least, uint32_t most, uint32_t *counts) {
    *counts |= (2U << most) - (1U << least);
    return least <= most;
}

static bool take_counts(const char **text, uint32_t *counts) {
    for (*text = skip_blanks(*text); hl_is_digit(**text);) {
        const uint32_t least = take_count(text);
        const bool is_range = hl_starts_with(*text, "..") && hl_is_digit((*text)[2]);
        *text += is_range ? 2 : 0;
        if (!add_range(least, is_range ? take_count(text) : least, counts))
            return false;
        if (**text == ',' && hl_is_digit(*skip_blanks(*text + 1)))
            *text = skip_blanks(*text + 1);
        else
            break;
    }
    return true;
}

/* Returns the fault, or NULL. */
static const char *read_rule(const char *text, hl_space_rule *rule) {
    static const char backwards[] = "a range runs backwards";
    static const char form[] =
        "in three dimensions, expected a form such as 3D4,5/5, 3D5..7/6, 3D0..6/1,3F or 4555";
    if (is_four_digits(text))
        return add_range((uint8_t)text[0] & 15U, (uint8_t)text[1] & 15U, &rule->survivals) &&
                       add_range((uint8_t)text[2] & 15U, (uint8_t)text[3] & 15U, &rule->births)
                   ? NULL
                   : backwards;
    if (!hl_starts_with(text, "3D"))
        return form;
    text += 2;
    if (!take_counts(&text, &rule->survivals))
        return backwards;
    if (*text++ != '/')
        return form;
    if (!take_counts(&text, &rule->births))
        return backwards;
    for (hl_touch touch = TOUCH_FACE; touch <= TOUCH_HEXAHEDRAL; touch++)
        rule->touch = hl_starts_with(text, touch_letters[touch]) ? touch : rule->touch;
    if (hl_starts_with(text, "V"))
        rule->touch = TOUCH_FACE;
    return *skip_blanks(text + (rule->touch != TOUCH_ANY)) ? form : NULL;
}

static char *spell_counts(char *out, uint32_t counts) {
    for (const char *comma = ""; counts; comma = ",") {
        const int least = __builtin_ctz(counts);
        const int run = __builtin_ctz(~(counts >> least));
        out += run > 2 ? snprintf(out, 8, "%s%d..%d", comma, least & 31, (least + run - 1) & 31)
                       : snprintf(out, 8, "%s%d", comma, least);
        counts &= ~0U << (least + (run > 2 ? run : 1));
    }
    return out;
}

bool hl_parse_space_rule(hl_context *context, const char *text, hl_space_rule *rule) {
    *rule = (hl_space_rule){.name = "3D"};
    const char *fault = read_rule(skip_blanks(text), rule);
    if (!fault && rule->births & 1)
        fault = "birth on 0 would fill all space";
    if (fault)
        return hl_fail(context, HASHLIFE_ERROR_ARGUMENT, "rule '%.100s': %s", text, fault);
    if ((rule->survivals | rule->births) >> neighbour_counts[rule->touch] > 1)
        return hl_fail(context, HASHLIFE_ERROR_ARGUMENT,
                       "rule '%.100s': a cell has only %u neighbours", text,
                       neighbour_counts[rule->touch]);
    char *const slash = spell_counts(rule->name + 2, rule->survivals);
    *slash = '/';
    *spell_counts(slash + 1, rule->births) = *touch_letters[rule->touch];
    return true;
}
