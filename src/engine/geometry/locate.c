#include "engine/geometry/locate.h"

typedef struct tour {
    const hl_node *nodes;
    const hl_viewport *view;
    hl_square_visitor visit;
    void *data;
} tour;

/* The recursion is at most 33 levels deep. */
static bool descend(const tour *work, hl_square square, uint32_t level, int64_t x, int64_t y) {
    const hl_viewport *const view = work->view;
    const int64_t side = INT64_C(1) << (level - MINIMUM(level, view->scale));
    if (square == EMPTY || x >= view->width || y >= view->height || x + side <= 0 || y + side <= 0)
        return true;
    if (level <= MAXIMUM(view->scale, (uint32_t)LEAF_LEVEL))
        return work->visit(work->data, square, level, x, y);
    const hl_quad children = work->nodes[square].children;
    for (uint32_t part = 0; part < 4; part++)
        if (!descend(work, children.part[part], level - 1, x + part % 2 * side / 2,
                     y + part / 2 * side / 2))
            return false;
    return true;
}

/* Columns and rows count squares of this level, from the tree's centre. */
static hl_square square_at(const hl_node *nodes, hl_tree tree, uint32_t level, const mpz_t column,
                           const mpz_t row) {
    const uint32_t depth = tree.level - 1 - level;
    uint32_t part = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const mpz_srcptr index = axis ? row : column;
        const bool is_before = mpz_sgn(index) < 0;
        if ((is_before ? mpz_scan0(index, depth) : mpz_scan1(index, depth)) != ~(mp_bitcnt_t)0)
            return EMPTY;
        part |= (uint32_t)!is_before << axis;
    }
    hl_square square = nodes[tree.root].children.part[part];
    for (uint32_t bit = depth; square != EMPTY && bit-- > 0;)
        square = nodes[square].children.part[mpz_tstbit(column, bit) + 2 * mpz_tstbit(row, bit)];
    return square;
}

/* Two by two squares of one level cover the viewport, or else the whole tree. */
bool hl_visit_viewport(const hl_node *nodes, hl_tree tree, const hl_viewport *view,
                       hl_square_visitor visit, void *data) {
    const tour work = {nodes, view, visit, data};
    const uint32_t pixels_log = 32 - (uint32_t)__builtin_clz(view->width | view->height | 1);
    const uint32_t level =
        MINIMUM(MAXIMUM(view->scale + pixels_log, (uint32_t)LEAF_LEVEL), tree.level - 1);
    const bool is_whole = level == tree.level - 1;
    const uint32_t side_log = level - MINIMUM(level, view->scale);
    mpz_t pixel[2];
    mpz_t index[2];
    mpz_inits(pixel[0], pixel[1], index[0], index[1], NULL);
    mpz_sub_ui(pixel[1], view->y, ROOT_CENTRE_Y);
    mpz_fdiv_q_2exp(pixel[0], view->x, view->scale);
    mpz_fdiv_q_2exp(pixel[1], pixel[1], view->scale);
    bool ok = true;
    for (uint32_t part = 0; ok && part < 4; part++) {
        int64_t corner[2];
        for (uint32_t axis = 0; axis < 2; axis++) {
            mpz_set_si(index[axis], -1);
            if (!is_whole)
                mpz_fdiv_q_2exp(index[axis], pixel[axis], side_log);
            mpz_add_ui(index[axis], index[axis], part >> axis & 1);
            mpz_t offset;
            mpz_init(offset);
            mpz_mul_2exp(offset, index[axis], side_log);
            mpz_sub(offset, offset, pixel[axis]);
            corner[axis] = hl_number_fits(offset, 40) ? hl_number_get(offset)
                                                      : view->width + (int64_t)view->height;
            mpz_clear(offset);
        }
        ok = descend(&work, square_at(nodes, tree, level, index[0], index[1]), level, corner[0],
                     corner[1]);
    }
    mpz_clears(pixel[0], pixel[1], index[0], index[1], NULL);
    return ok;
}
