#include "python/values.h"

#include <gmp.h>

/* So many characters always fit a long long. */
enum { SHORT_NUMBER = 18 };

PyObject *text_of(const char *text) {
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace") : none_if(true);
}

/* To be freed with PyMem_Free(). */
static char *in_base(const char *text, int32_t from, int32_t to) {
    mpz_t number;
    mpz_init_set_str(number, text, from);
    char *const digits = PyMem_Malloc(mpz_sizeinbase(number, to) + 2);
    if (digits)
        mpz_get_str(digits, to, number);
    mpz_clear(number);
    return digits;
}

PyObject *integer_of(const char *decimal) {
    if (!decimal)
        Py_RETURN_NONE;
    if (strlen(decimal) <= SHORT_NUMBER)
        return PyLong_FromLongLong(strtoll(decimal, NULL, 10));
    char *const digits = in_base(decimal, 10, 16);
    PyObject *const integer = digits ? PyLong_FromString(digits, NULL, 16) : PyErr_NoMemory();
    PyMem_Free(digits);
    return integer;
}

PyObject *decimal_of(PyObject *integer) {
    PyObject *const hexadecimal = PyNumber_ToBase(integer, 16);
    const char *const text = hexadecimal ? PyUnicode_AsUTF8(hexadecimal) : NULL;
    char *const digits = text ? in_base(text, 0, 10) : NULL;
    PyObject *const decimal = digits ? text_of(digits) : text ? PyErr_NoMemory() : NULL;
    PyMem_Free(digits);
    Py_XDECREF(hexadecimal);
    return decimal;
}

void append(PyObject **list, PyObject *item) {
    if (!*list || !item || PyList_Append(*list, item) != 0)
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

PyObject *names_of(const char *(*name_at)(size_t index)) {
    PyObject *names = PyList_New(0);
    for (size_t index = 0; names && name_at(index); index++)
        append(&names, text_of(name_at(index)));
    return names;
}

int to_window(PyObject *tuple, void *place) {
    window *const read = place;
    hashlife_rectangle *const fields = &read->fields;
    read->given = tuple == Py_None ? NULL : fields;
    return !read->given ||
           PyArg_ParseTuple(tuple, "ssss", &fields->x, &fields->y, &fields->width, &fields->height);
}

bool heap_open(heap *pile) {
    *pile = (heap){0};
    pile->stream = open_memstream(&pile->bytes, &pile->size);
    return pile->stream || PyErr_NoMemory();
}

PyObject *heap_close(heap *pile, PyObject *(*convert)(const char *bytes, Py_ssize_t size)) {
    if (!pile->stream)
        return NULL;
    const bool is_whole = !ferror(pile->stream);
    PyObject *const converted = fclose(pile->stream) != 0 || !is_whole ? PyErr_NoMemory()
                                : convert ? convert(pile->bytes, (Py_ssize_t)pile->size)
                                          : NULL;
    free(pile->bytes);
    return converted;
}

PyObject *integers_of(const char *bytes, Py_ssize_t size) {
    PyObject *integers = PyList_New(0);
    for (const char *text = bytes; integers && text < bytes + size; text += strlen(text) + 1)
        append(&integers, integer_of(*text ? text : NULL));
    return integers;
}
