/* The gates for a rule that is a decision diagram. */
#ifndef HASHLIFE_ENGINE_KERNEL_CHOICES_H
#define HASHLIFE_ENGINE_KERNEL_CHOICES_H

#include "engine/kernel/circuit.h"
#include "rules/diagram.h"

/* Gives the bits of a cell's next state, or fills the netlist. */
void hl_build_choices(hl_netlist *net, const hl_diagram *diagram, uint32_t bits, hl_signal *next);

#endif
