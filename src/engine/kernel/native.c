/* For x86-64 with AVX2 or AVX-512, under the System V convention. */
#include "engine/kernel/native.h"

#if defined(__x86_64__) && defined(HAVE_AVX2) && !defined(__ILP32__)
#include "base/memory.h"
#include "engine/kernel/lower.h"

#include <string.h>
#include <sys/mman.h>

enum {
    /* For an operation, with the spills, loads and copy before it. */
    MOST_BYTES = 96,
    NOWHERE = UINT16_MAX,
    MOST_VECTORS = 32,
    /* Prefixes and opcode maps. */
    WITH_66 = 1,
    WITH_F3 = 2,
    MAP_0F = 1,
    MAP_0F3A = 3
};

typedef struct assembler {
    hl_lowered body;
    bool is_wide;
    uint8_t *next;
    uint16_t step;                    /* in the body's order */
    uint16_t occupants[MOST_VECTORS]; /* by register */
    uint16_t slots[MOST_VALUES];      /* in the scratch, of a value that was spilled */
    uint16_t slot_count;
} assembler;

/* A register, or else a place in memory. */
typedef struct operand {
    uint32_t number;
    bool is_memory;
    int32_t offset;
} operand;

static void emit(assembler *code, const void *bytes, size_t size) {
    code->next = (uint8_t *)memcpy(code->next, bytes, size) + size;
}

static void emit_byte(assembler *code, uint32_t byte) {
    *code->next++ = (uint8_t)byte;
}

/* VEX.256 or EVEX.512. `extra` is the operand in the prefix, or 0. */
static void emit_vector(assembler *code, uint32_t prefix, uint32_t map, uint32_t opcode,
                        uint32_t first, uint32_t extra, operand last) {
    const uint32_t high_bits = (first >> 3 & 1) << 7 | (last.number >> 4) << 6 |
                               (last.number >> 3 & 1) << 5 | (first >> 4) << 4;
    emit_byte(code, code->is_wide ? 0x62 : 0xc4);
    emit_byte(code, (~high_bits & (code->is_wide ? 0xf0 : 0xe0)) | map);
    emit_byte(code, (code->is_wide ? 0x84 : 0x04) | (~extra & 15) << 3 | prefix);
    if (code->is_wide)
        emit_byte(code, 0x40 | (~extra >> 4 & 1) << 3);
    emit_byte(code, opcode);
    emit_byte(code, (last.is_memory ? 0x80 : 0xc0) | (first & 7) << 3 | (last.number & 7));
    emit(code, &last.offset, last.is_memory ? sizeof last.offset : 0);
}

static operand in_register(uint32_t number) {
    return (operand){number, false, 0};
}

static operand in_memory(hl_base base, int32_t offset) {
    enum { RAX = 0, RCX = 1, RDX = 2, R10 = 10 };
    static const uint8_t registers[] = {
        [BASE_OLD] = RAX, [BASE_NEW] = R10, [BASE_DIFFERENCES] = RDX, [BASE_SCRATCH] = RCX};
    return (operand){registers[base], true, offset};
}

static void move(assembler *code, bool is_store, uint32_t number, operand other) {
    emit_vector(code, WITH_F3, MAP_0F, is_store ? 0x7f : 0x6f, number, 0, other);
}

/* ---- Registers ---- */

static uint32_t vector_count(const assembler *code) {
    return code->is_wide ? MOST_VECTORS : MOST_VECTORS / 2;
}

static uint32_t vector_size(const assembler *code) {
    return code->is_wide ? 64 : 32;
}

/* The first step from this one on that reads the value; NOWHERE if none does. */
static uint32_t next_use(const assembler *code, uint16_t value, uint32_t step) {
    for (; value != NOWHERE && code->body.uses[value] && step < code->body.length; step++) {
        const hl_value *const user = &code->body.values[code->body.order[step]];
        for (size_t index = 0; index < user->operand_count; index++)
            if (user->operands[index] == value)
                return step;
    }
    return NOWHERE;
}

static operand home_of(const assembler *code, uint16_t value) {
    const hl_value *const own = &code->body.values[value];
    return own->opcode == VALUE_LOAD
               ? in_memory(own->base, own->offset)
               : in_memory(BASE_SCRATCH, (int32_t)(code->slots[value] * vector_size(code)));
}

/* Empties the register whose value is needed last, and which is not among `kept`. */
static uint32_t vacate(assembler *code, uint32_t kept) {
    uint32_t chosen = 0;
    uint32_t latest = 0;
    for (uint32_t number = 0; number < vector_count(code) && latest <= NOWHERE; number++) {
        const uint32_t use =
            kept >> number & 1 ? 0 : 1 + next_use(code, code->occupants[number], code->step);
        chosen = use > latest ? number : chosen;
        latest = MAXIMUM(latest, use);
    }
    const uint16_t value = code->occupants[chosen];
    if (latest <= NOWHERE && code->body.values[value].opcode != VALUE_LOAD &&
        code->slots[value] == NOWHERE) {
        code->slots[value] = code->slot_count++;
        move(code, true, chosen, home_of(code, value));
    }
    return chosen;
}

static uint32_t fetch(assembler *code, uint16_t value, uint32_t kept) {
    for (uint32_t number = 0; number < vector_count(code); number++)
        if (code->occupants[number] == value)
            return number;
    const uint32_t number = vacate(code, kept);
    move(code, false, number, home_of(code, value));
    code->occupants[number] = value;
    return number;
}

/* ---- Operations ---- */

/* The instruction overwrites its first operand, so that is made the one in `target`. */
static void emit_ternary(assembler *code, uint8_t table, const uint32_t *in, uint32_t target) {
    const size_t first = in[1] == target ? 1 : in[2] == target ? 2 : 0;
    uint8_t tables[3];
    for (size_t index = 0; index < 3; index++)
        tables[(first + index) % 3] = hl_operand_table(index);
    if (in[first] != target)
        move(code, false, target, in_register(in[first]));
    emit_vector(code, WITH_66, MAP_0F3A, 0x25, target, in[(first + 1) % 3],
                in_register(in[(first + 2) % 3]));
    emit_byte(code, hl_compose(table, tables[0], tables[1], tables[2]));
}

static void emit_operation(assembler *code, const hl_value *value, const uint32_t *in,
                           uint32_t target) {
    /* All ones by comparing a register with itself, and a shift up by adding it to itself. */
    static const uint8_t opcodes[] = {
        [VALUE_ONES] = 0x76, [VALUE_AND] = 0xdb, [VALUE_NOT_AND] = 0xdf,
        [VALUE_OR] = 0xeb,   [VALUE_XOR] = 0xef, [VALUE_SHIFT_UP] = 0xd4};
    if (value->opcode == VALUE_TERNARY) {
        emit_ternary(code, value->table, in, target);
    } else if (value->opcode == VALUE_SHIFT_DOWN) {
        emit_vector(code, WITH_66, MAP_0F, 0x73, 2, target, in_register(in[0]));
        emit_byte(code, 1);
    } else {
        emit_vector(code, WITH_66, MAP_0F, opcodes[value->opcode], target, in[0],
                    in_register(in[value->operand_count > 1]));
    }
}

static void emit_step(assembler *code) {
    const uint16_t index = code->body.order[code->step];
    const hl_value *const value = &code->body.values[index];
    uint32_t in[3] = {0};
    uint32_t kept = 0;
    uint32_t target = NOWHERE;
    for (size_t place = 0; place < value->operand_count; place++) {
        in[place] = fetch(code, value->operands[place], kept);
        kept |= 1U << in[place];
    }
    for (size_t place = 0; place < value->operand_count; place++)
        target = --code->body.uses[value->operands[place]] ? target : in[place];
    if (value->opcode == VALUE_STORE) {
        move(code, true, in[0], in_memory(value->base, value->offset));
        return;
    }
    target = target == NOWHERE ? vacate(code, kept) : target;
    emit_operation(code, value, in, target);
    code->occupants[target] = index;
}

/* False if the scratch would not hold all that is spilled. */
static bool emit_function(assembler *code) {
    emit(code, "\xf3\x0f\x1e\xfa", 4); /* endbr64 */
    const uint8_t *const loop = code->next;
    /* rax = *rdi; r10 = rax + r9; rax += r8 */
    emit(code, "\x48\x8b\x07\x4e\x8d\x14\x08\x4c\x01\xc0", 10);
    memset(code->occupants, UINT8_MAX, sizeof code->occupants);
    memset(code->slots, UINT8_MAX, sizeof code->slots);
    code->slot_count = 0;
    for (code->step = 0; code->step < code->body.length; code->step++)
        emit_step(code);
    emit(code, "\x48\x83\xc7\x08\x48\x83\xc2", 7); /* rdi += 8; rdx += a vector */
    emit_byte(code, vector_size(code));
    emit(code, "\x48\x39\xf7\x0f\x82", 5); /* again if rdi < rsi */
    const int32_t back = (int32_t)(loop - code->next) - (int32_t)sizeof back;
    emit(code, &back, sizeof back);
    emit(code, "\xc5\xf8\x77\xc3", 4); /* vzeroupper; ret */
    return code->slot_count * vector_size(code) <= SCRATCH_SIZE;
}

bool hl_native_compile(hl_context *context, const hl_circuit *circuit, uint32_t state_planes,
                       uint32_t planes, hl_native *native) {
    assembler *const code = hl_allocate_raw(context, 1, sizeof *code);
    size_t starts[4] = {0};
    size_t size = 0;
    for (size_t kind = 0; code && kind < 4; kind++) {
        code->is_wide = kind / 2;
        hl_lower(circuit, state_planes, planes, code->is_wide, kind % 2, &code->body);
        if (!hl_region_resize(context, &native->code,
                              size + (code->body.length + 1U) * (size_t)MOST_BYTES))
            break;
        code->next = (uint8_t *)native->code.start + size;
        starts[kind] = emit_function(code) ? size : SIZE_MAX;
        size = (size_t)(code->next - (uint8_t *)native->code.start);
    }
    hl_free(context, code);
    if (hl_failed(context))
        return false;
    /* The memory is never writable and executable at once. A system may forbid even this. */
    const bool may_run =
        mprotect(native->code.start, native->code.size, PROT_READ | PROT_EXEC) == 0;
    for (size_t kind = 0; may_run && kind < 4; kind++) {
        const void *const entry =
            starts[kind] == SIZE_MAX ? NULL : (char *)native->code.start + starts[kind];
        memcpy(&native->steps[kind / 2][kind % 2], &entry, sizeof entry);
    }
    return true;
}

#else
bool hl_native_compile(hl_context *context, const hl_circuit *circuit, uint32_t state_planes,
                       uint32_t planes, hl_native *native) {
    (void)context, (void)circuit, (void)state_planes, (void)planes, (void)native;
    return true;
}
#endif

void hl_native_free(hl_context *context, hl_native *native) {
    hl_region_resize(context, &native->code, 0);
}
