/* Surveys of soups, and their sums. */
#include "python/session.h"
#include "python/shapes.h"

/* Its fields, and as bytes its uncounted seeds and its ranges. */
static PyObject *survey_of(const hashlife_survey_result *result) {
    return Py_BuildValue("Ny#y#", fields_of(result, survey_shape),
                         (const char *)result->uncounted_seeds,
                         (Py_ssize_t)(result->uncounted_seed_count * sizeof(uint64_t)),
                         result->range_count ? (const char *)result->ranges : "",
                         (Py_ssize_t)(result->range_count * sizeof *result->ranges));
}

FUNCTION(survey) {
    const char *soup = NULL;
    const char *rule = NULL;
    int has_history = 0;
    unsigned long long seeds[2];
    double seconds = 0;
    const hashlife_survey_result *result = NULL;
    if (!PyArg_ParseTuple(given, "szpKKd", &soup, &rule, &has_history, &seeds[0], &seeds[1],
                          &seconds) ||
        !enter(seconds))
        return NULL;
    hashlife_set_history(universe, has_history);
    return leave(RUN(hashlife_survey(universe, soup, rule, seeds[0], seeds[1], &result))
                     ? survey_of(result)
                     : NULL);
}

static bool add_part(hashlife_survey_sum *sum, PyObject *given) {
    hashlife_survey_result part = {0};
    PyObject *list = NULL;
    Py_ssize_t sizes[2];
    if (!PyArg_ParseTuple(given, "ssO!KzKy#y#", &part.soup, &part.rule, &PyList_Type, &list,
                          &part.longest_seed, &part.longest_settles, &part.uncounted,
                          &part.uncounted_seeds, &sizes[0], &part.ranges, &sizes[1]))
        return false;
    const size_t count = (size_t)PyList_GET_SIZE(list);
    hashlife_find *const finds = PyMem_Calloc(count + 1, sizeof *finds);
    const hashlife_find **const census = PyMem_Calloc(count + 1, sizeof(const hashlife_find *));
    bool ok = (finds && census) || PyErr_NoMemory();
    for (size_t index = 0; ok && finds && census && index < count; index++) {
        hashlife_find *const find = &finds[index];
        census[index] = find;
        ok = PyArg_ParseTuple(PyList_GET_ITEM(list, (Py_ssize_t)index), "szKK", &find->apgcode,
                              &find->name, &find->count, &find->seed);
    }
    part.census = census;
    part.uncounted_seed_count = (size_t)sizes[0] / sizeof(uint64_t);
    part.range_count = (size_t)sizes[1] / sizeof *part.ranges;
    ok = ok && RUN(hashlife_survey_sum_add(sum, &part));
    PyMem_Free(finds);
    PyMem_Free(census);
    return ok;
}

/* Each argument is a survey, as Survey._part() gives it. */
FUNCTION(add_surveys) {
    hashlife_survey_sum *sum = NULL;
    const hashlife_survey_result *result = NULL;
    if (!enter(0))
        return NULL;
    bool ok = RUN(hashlife_survey_sum_new(universe, &sum));
    for (Py_ssize_t index = 0; ok && index < PyTuple_GET_SIZE(given); index++)
        ok = add_part(sum, PyTuple_GET_ITEM(given, index));
    PyObject *const total =
        ok && RUN(hashlife_survey_sum_result(sum, &result)) ? survey_of(result) : NULL;
    hashlife_survey_sum_free(sum);
    return leave(total);
}

PyMethodDef survey_functions[] = {LISTED(survey), LISTED(add_surveys), {0}};
