#include "analysis/objects/apgcode.h"

const hl_named_object hl_named_objects[] = {
    {"xs4_33", "block"},
    {"xs6_696", "beehive"},
    {"xp2_7", "blinker"},
    {"xs7_2596", "loaf"},
    {"xs5_253", "boat"},
    {"xs6_356", "ship"},
    {"xs4_252", "tub"},
    {"xs8_6996", "pond"},
    {"xq4_153", "glider"},
    {"xs7_25ac", "long boat"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xs6_25a4", "barge"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs8_69ic", "mango"},
    {"xs7_178c", "eater 1"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xs8_25ak8", "long barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs6_bd", "snake"},
    {"xs14_69bqic", "paperclip"},
    {"xs8_35ac", "long ship"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xp2_2a54", "clock"},
    {"xs9_31ego", "integral sign"},
    {"xs14_g88b96z123", "big S"},
    {"xs16_g88m996z1221", "bi-pond"},
    {"xs9_4aar", "hat"},
    {NULL, NULL},
};

const char *hl_common_name(const hl_engine *engine, const char *code) {
    const char *const rule = engine->rule.name;
    const hl_named_object *entry = hl_named_objects;
    if (strcspn(rule, ":") != strlen(DEFAULT_RULE) ||
        strncmp(rule, DEFAULT_RULE, strlen(DEFAULT_RULE)) != 0)
        return NULL;
    while (entry->code && strcmp(entry->code, code) != 0)
        entry++;
    return entry->name;
}
