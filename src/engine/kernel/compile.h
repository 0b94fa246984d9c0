/* From a rule to its circuit. */
#ifndef HASHLIFE_ENGINE_KERNEL_COMPILE_H
#define HASHLIFE_ENGINE_KERNEL_COMPILE_H

#include "engine/kernel/circuit.h"
#include "rules/rule.h"

/* For leaving an odd or an even generation. False if it would be too large. */
bool hl_compile_circuit(const hl_rule *rule, uint32_t state_planes, uint32_t planes, bool odd,
                        hl_circuit *circuit);

#endif
