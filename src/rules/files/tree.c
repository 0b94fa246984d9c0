/* @TREE: a decision diagram that looks at every neighbour, and at the centre last. */
#include "rules/files/section.h"

#include <string.h>

#define NOT_YET UINT32_MAX

typedef struct tree {
    hl_section *section;
    uint32_t neighbours, declared_nodes;
    hl_words depths, children;
    hl_branch *converted; /* by node, for the centre at hand */
} tree;

static bool read_node(tree *read, const char *line) {
    hl_section *const section = read->section;
    const uint32_t states = section->file->diagram.states;
    uint32_t depth = 0;
    if (!states || !read->neighbours || !read->declared_nodes)
        return hl_section_fail(section, "num_states, num_neighbors and num_nodes must come first");
    if (!hl_take_number(&line, "", &depth) || depth == 0 || depth > read->neighbours + 1)
        return hl_section_fail(section, "a node starts with its depth, from 1 to %u",
                               read->neighbours + 1);
    for (uint32_t state = 0; state < states; state++) {
        uint32_t child = 0;
        if (!hl_take_number(&line, "", &child))
            return hl_section_fail(section, "expected %u numbers after a node's depth", states);
        if (depth == 1 && child >= states)
            return hl_section_fail(section, "state %u is not among 0 to %u", child, states - 1);
        if (depth > 1 && (child >= read->depths.count || read->depths.items[child] != depth - 1))
            return hl_section_fail(section, "%u is no earlier node of depth %u", child, depth - 1);
        if (!ARRAY_PUSH(section->context, &read->children, child))
            return false;
    }
    return (!*line || hl_section_fail(section, "more than %u numbers follow the depth", states)) &&
           ARRAY_PUSH(section->context, &read->depths, depth);
}

static bool read_line(tree *read, const char *line) {
    hl_section *const section = read->section;
    if (hl_is_digit(*line) || read->depths.count)
        return read_node(read, line);
    if (hl_take_key(&line, "num_states"))
        return hl_section_states(section, line);
    if (hl_take_key(&line, "num_neighbors"))
        return (hl_take_number(&line, "", &read->neighbours) &&
                (read->neighbours == 4 || read->neighbours == 8)) ||
               hl_section_fail(section, "num_neighbors must be 4 or 8");
    if (hl_take_key(&line, "num_nodes"))
        return (hl_take_number(&line, "", &read->declared_nodes) && read->declared_nodes) ||
               hl_section_fail(section, "num_nodes must be a number from 1");
    return hl_section_fail(section, "expected num_states, num_neighbors, num_nodes or a node");
}

static bool convert(tree *read, uint32_t node, uint32_t centre, hl_branch *branch) {
    hl_section *const section = read->section;
    hl_diagram *const diagram = &section->file->diagram;
    const uint32_t *const children = read->children.items + (size_t)node * diagram->states;
    const uint32_t depth = read->depths.items[node];
    *branch = depth == 1 ? children[centre] : read->converted[node];
    if (*branch != NOT_YET)
        return true;
    hl_branch branches[MAXIMUM_STATES];
    for (uint32_t state = 0; state < diagram->states; state++)
        if (!convert(read, children[state], centre, &branches[state]))
            return false;
    if (!hl_section_spend(section, diagram->states) ||
        !hl_diagram_choose(section->context, diagram, CELL_COUNT + 1 - depth, branches, branch))
        return false;
    read->converted[node] = *branch;
    return true;
}

static bool convert_whole(tree *read) {
    hl_section *const section = read->section;
    hl_diagram *const diagram = &section->file->diagram;
    const size_t count = read->depths.count;
    if (count == 0 || count != read->declared_nodes)
        return hl_section_fail(section, "the tree ends after %zu nodes, but num_nodes is %u", count,
                               read->declared_nodes);
    if (read->depths.items[count - 1] != read->neighbours + 1)
        return hl_section_fail(section, "the last node must be the root, of depth %u",
                               read->neighbours + 1);
    read->converted = hl_allocate_raw(section->context, count, sizeof *read->converted);
    if (!read->converted)
        return false;
    hl_branch branches[MAXIMUM_STATES];
    for (uint32_t centre = 0; centre < diagram->states; centre++) {
        memset(read->converted, UINT8_MAX, count * sizeof *read->converted);
        if (!convert(read, (uint32_t)count - 1, centre, &branches[centre]))
            return false;
    }
    return hl_diagram_choose(section->context, diagram, CELL_CENTRE, branches, &diagram->root);
}

bool hl_read_tree(hl_section *section) {
    tree read = {.section = section};
    bool ok = true;
    for (const char *line = NULL; ok && (line = hl_section_line(section)) != NULL;)
        ok = read_line(&read, line);
    ok = ok && !hl_failed(section->context) && convert_whole(&read);
    ARRAY_FREE(section->context, &read.depths);
    ARRAY_FREE(section->context, &read.children);
    hl_free(section->context, read.converted);
    return ok;
}
