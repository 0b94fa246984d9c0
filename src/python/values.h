/* The library's values as Python's. All return NULL with an exception set if they fail. */
#ifndef HASHLIFE_PYTHON_VALUES_H
#define HASHLIFE_PYTHON_VALUES_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <hashlife.h>

/* These two give None for NULL. Numbers cross by way of hexadecimal, which Python converts at any
 * length. */
PyObject *text_of(const char *text);
PyObject *integer_of(const char *decimal);
PyObject *decimal_of(PyObject *integer);

static inline PyObject *none_if(bool ok) {
    return ok ? Py_NewRef(Py_None) : NULL;
}

/* Appends an item and releases it. If that fails, or either is NULL, so is the list afterwards. */
void append(PyObject **list, PyObject *item);

/* The names up to the first NULL. */
PyObject *names_of(const char *(*name_at)(size_t index));

/* A converter for "O&": None, or a tuple of four texts, which must outlive it. */
typedef struct window {
    hashlife_rectangle fields;
    const hashlife_rectangle *given; /* or NULL */
} window;

int to_window(PyObject *tuple, void *place);

/* Bytes that callbacks gather while the GIL is released. */
typedef struct heap {
    FILE *stream;
    char *bytes;
    size_t size;
} heap;

bool heap_open(heap *pile);

/* Converts them unless `convert` is NULL, and frees them. */
PyObject *heap_close(heap *pile, PyObject *(*convert)(const char *bytes, Py_ssize_t size));

/* A list of decimal numbers that each end in a zero. An empty one is None. */
PyObject *integers_of(const char *bytes, Py_ssize_t size);

#endif
