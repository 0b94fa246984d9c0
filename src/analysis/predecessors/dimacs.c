#include "analysis/predecessors/predecessor.h"

static void count_clause(void *count, int literal) {
    *(int64_t *)count += literal == 0;
}

static void write_literal(void *sink, int literal) {
    hl_sink_number(sink, literal);
    hl_sink_text(sink, literal ? " " : "\n");
}

static bool write_legend(const hl_formula *formula, hl_sink *sink) {
    char *const head =
        hl_format(sink->context,
                  "c hashlife formula 1: a predecessor %u generations back, within a margin of %u\n"
                  "c rule %s\nc origin %Zd %Zd\n"
                  "c Each line 'cell V X Y' says: if V is true, the cell at the origin plus (X, Y) "
                  "is alive.\n",
                  formula->generations, formula->margin, formula->engine->rule.name,
                  formula->corner[0], formula->corner[1]);
    if (!head)
        return false;
    hl_sink_text(sink, head);
    hl_free(sink->context, head);
    const size_t unknowns = hl_formula_unknowns(formula);
    for (size_t site = 0; site < unknowns; site++) {
        char line[64];
        snprintf(line, sizeof line, "c cell %zu %d %d\n", site + 1, formula->sites.items[site].x,
                 formula->sites.items[site].y);
        hl_sink_text(sink, line);
    }
    return true;
}

bool hl_write_dimacs(const hl_formula *formula, hl_sink *sink) {
    int64_t clauses = 0;
    if (!hl_formula_emit(formula, (hl_clause_sink){count_clause, &clauses}) ||
        !write_legend(formula, sink))
        return false;
    hl_sink_text(sink, "p cnf ");
    hl_sink_number(sink, hl_formula_variables(formula));
    hl_sink_text(sink, " ");
    hl_sink_number(sink, clauses);
    hl_sink_text(sink, "\n");
    return hl_formula_emit(formula, (hl_clause_sink){write_literal, sink});
}
