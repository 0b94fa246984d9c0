#include "engine/kernel/lower.h"
#include "base/check.h"
#include "base/macros.h"

#include <string.h>

enum { PARITY = 0x96, MAJORITY = 0xe8, SELECTION = 0xca, OR_NOT = 0xf3, NEGATION = 0x0f };

typedef struct lowering {
    hl_lowered *body;
    bool has_ternary;
} lowering;

/* Equal values are one. */
static uint16_t add(const lowering *work, hl_value value) {
    hl_lowered *const body = work->body;
    for (uint16_t index = body->count; index-- > value.operands[0];) {
        const hl_value *const old = &body->values[index];
        if (old->opcode == value.opcode && old->table == value.table && old->base == value.base &&
            old->offset == value.offset &&
            memcmp(old->operands, value.operands, sizeof value.operands) == 0)
            return index;
    }
    CHECK(body->count < MOST_VALUES);
    body->values[body->count] = value;
    return body->count++;
}

static uint16_t two(const lowering *work, hl_opcode opcode, uint16_t a, uint16_t b) {
    const uint32_t table = opcode == VALUE_AND       ? 0xc0
                           : opcode == VALUE_NOT_AND ? 0x0c
                           : opcode == VALUE_OR      ? 0xfc
                                                     : 0x3c;
    return add(work, (hl_value){(uint8_t)opcode, 2, (uint8_t)table, 0, {a, b, b}, 0});
}

static uint16_t shift(const lowering *work, hl_opcode opcode, uint16_t a) {
    return add(work, (hl_value){(uint8_t)opcode, 1, 0, 0, {a, a, a}, 0});
}

static uint16_t three(const lowering *work, uint8_t table, uint16_t a, uint16_t b, uint16_t c) {
    if (work->has_ternary)
        return add(work, (hl_value){VALUE_TERNARY, 3, table, 0, {a, b, c}, 0});
    if (table == NEGATION || table == OR_NOT)
        return two(work, VALUE_XOR, table == OR_NOT ? two(work, VALUE_NOT_AND, a, b) : a,
                   add(work, (hl_value){.opcode = VALUE_ONES}));
    const uint16_t differ = two(work, VALUE_XOR, b, c);
    if (table == PARITY)
        return two(work, VALUE_XOR, differ, a);
    return two(work, VALUE_XOR,
               two(work, VALUE_AND, differ, table == MAJORITY ? two(work, VALUE_XOR, a, c) : a), c);
}

/* As count_nine() in interpret.h. */
static void count_nine(const lowering *work, const uint16_t *rows, uint16_t *bits) {
    uint16_t sums[2][2];
    for (size_t weight = 0; weight < 2; weight++) {
        const uint16_t down = three(work, weight ? MAJORITY : PARITY, rows[0], rows[1], rows[2]);
        const uint16_t west = shift(work, VALUE_SHIFT_UP, down);
        const uint16_t east = shift(work, VALUE_SHIFT_DOWN, down);
        sums[weight][0] = three(work, PARITY, down, west, east);
        sums[weight][1] = three(work, MAJORITY, down, west, east);
    }
    const uint16_t carry = two(work, VALUE_AND, sums[0][1], sums[1][0]);
    bits[0] = sums[0][0];
    bits[1] = two(work, VALUE_XOR, sums[0][1], sums[1][0]);
    bits[2] = two(work, VALUE_XOR, carry, sums[1][1]);
    bits[3] = two(work, VALUE_AND, carry, sums[1][1]);
}

static uint16_t lower_gate(const lowering *work, hl_operation operation, const uint16_t *in) {
    switch (operation) {
    case GATE_AND:
        return two(work, VALUE_AND, in[0], in[1]);
    case GATE_AND_NOT:
        return two(work, VALUE_NOT_AND, in[1], in[0]);
    case GATE_OR:
        return two(work, VALUE_OR, in[0], in[1]);
    case GATE_OR_NOT:
        return three(work, OR_NOT, in[0], in[1], in[1]);
    case GATE_XOR:
        return two(work, VALUE_XOR, in[0], in[1]);
    case GATE_NOT:
        return three(work, NEGATION, in[0], in[0], in[0]);
    case GATE_SELECT:
        return three(work, SELECTION, in[0], in[1], in[2]);
    default:
        return shift(work, operation == GATE_FROM_WEST ? VALUE_SHIFT_UP : VALUE_SHIFT_DOWN, in[0]);
    }
}

static bool is_boolean(const hl_value *value) {
    return value->opcode >= VALUE_AND && value->opcode <= VALUE_TERNARY;
}

/* Adds the value to the operands, of which there may be three, and gives its table; or 0. */
static uint8_t take_operand(hl_value *merged, uint16_t operand) {
    size_t place = 0;
    while (place < merged->operand_count && merged->operands[place] != operand)
        place++;
    if (place == 3)
        return 0;
    merged->operands[place] = operand;
    merged->operand_count = (uint8_t)MAXIMUM(merged->operand_count, place + 1);
    return hl_operand_table(place);
}

/* Has a value compute `inner` itself, if together they have at most three operands. */
static bool absorb(const hl_lowered *body, hl_value *outer, uint16_t inner) {
    hl_value merged = {.opcode = VALUE_TERNARY};
    uint8_t tables[3];
    bool fits = true;
    for (size_t index = 0; index < 3; index++) {
        uint8_t parts[3];
        const bool is_inner = outer->operands[index] == inner;
        for (size_t part = 0; part < 3; part++) {
            parts[part] = take_operand(&merged, is_inner ? body->values[inner].operands[part]
                                                         : outer->operands[index]);
            fits = fits && parts[part];
        }
        tables[index] = is_inner
                            ? hl_compose(body->values[inner].table, parts[0], parts[1], parts[2])
                            : parts[0];
    }
    merged.table = hl_compose(outer->table, tables[0], tables[1], tables[2]);
    for (; merged.operand_count < 3; merged.operand_count++)
        merged.operands[merged.operand_count] = merged.operands[0];
    *outer = fits ? merged : *outer;
    return fits;
}

static bool reads(const hl_value *value, uint16_t operand) {
    for (size_t index = 0; index < value->operand_count; index++)
        if (value->operands[index] == operand)
            return true;
    return false;
}

/* A value disappears if all its users can absorb it. Later ones go first, so those are all alive.
 */
static void fuse(hl_lowered *body) {
    for (uint16_t inner = body->count; inner-- > 0;) {
        bool fits = is_boolean(&body->values[inner]);
        for (uint16_t user = inner + 1; fits && user < body->count; user++) {
            hl_value trial = body->values[user];
            fits = !body->uses[user] || !reads(&trial, inner) ||
                   (is_boolean(&trial) && absorb(body, &trial, inner));
        }
        for (uint16_t user = inner + 1; fits && user < body->count; user++)
            if (body->uses[user] && reads(&body->values[user], inner))
                absorb(body, &body->values[user], inner);
        body->uses[inner] = fits ? 0 : body->uses[inner];
    }
}

/* Depth first, so that few values wait at once. */
static void schedule(hl_lowered *body, uint16_t index) {
    const hl_value *const value = &body->values[index];
    if (body->uses[index]++ || value->opcode == VALUE_LOAD)
        return;
    for (size_t operand = value->operand_count; operand-- > 0;)
        schedule(body, value->operands[operand]);
    body->order[body->length++] = index;
}

/* The old rows of the new half are loaded before they are stored over. */
static void schedule_stores(hl_lowered *body, uint16_t first_store) {
    memset(body->uses, 0, sizeof body->uses);
    body->length = 0;
    for (uint16_t store = first_store; store < body->count; store++)
        schedule(body, store);
}

static uint16_t transfer(const lowering *work, hl_opcode opcode, uint16_t stored, hl_base base,
                         uint32_t plane, int32_t row) {
    return add(work,
               (hl_value){(uint8_t)opcode,
                          opcode == VALUE_STORE,
                          0,
                          (uint8_t)base,
                          {stored, stored, stored},
                          (2 * (int32_t)plane * SHEET_ROWS + row) * (int32_t)sizeof(uint64_t)});
}

void hl_lower(const hl_circuit *circuit, uint32_t state_planes, uint32_t planes, bool has_ternary,
              bool compares, hl_lowered *body) {
    const lowering work = {body, has_ternary};
    uint16_t held[MOST_REGISTERS] = {0};
    body->count = 0;
    for (uint32_t input = 0; input < planes * INPUT_ROWS; input++)
        held[input] = transfer(&work, VALUE_LOAD, 0, BASE_OLD, input / INPUT_ROWS,
                               (int32_t)(input % INPUT_ROWS) - ROW_OWN);
    for (uint32_t index = 0; index < circuit->length; index++) {
        const hl_instruction *const gate = &circuit->instructions[index];
        const uint16_t in[] = {held[gate->operands[0]], held[gate->operands[1]],
                               held[gate->operands[2]]};
        uint16_t out[COUNT_BITS];
        if (gate->operation == GATE_COUNT)
            count_nine(&work, in, out);
        else
            out[0] = lower_gate(&work, gate->operation, in);
        for (size_t bit = 0; bit < (gate->operation == GATE_COUNT ? COUNT_BITS : 1); bit++)
            held[gate->outputs[bit]] = out[bit];
    }
    uint16_t changed = 0;
    for (uint32_t plane = 0; plane < state_planes; plane++) {
        const uint16_t own = two(&work, VALUE_XOR, held[circuit->results[plane]],
                                 transfer(&work, VALUE_LOAD, 0, BASE_NEW, plane, 0));
        changed = plane ? two(&work, VALUE_OR, changed, own) : own;
    }
    const uint16_t first_store = body->count;
    if (compares)
        transfer(&work, VALUE_STORE, changed, BASE_DIFFERENCES, 0, 0);
    for (uint32_t plane = 0; plane < state_planes; plane++)
        transfer(&work, VALUE_STORE, held[circuit->results[plane]], BASE_NEW, plane, 0);
    schedule_stores(body, first_store);
    if (has_ternary) {
        fuse(body);
        schedule_stores(body, first_store);
    }
}
