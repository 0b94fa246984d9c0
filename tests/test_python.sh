#!/bin/sh
# Tests the Python package as make has laid it out.
set -eu
if [ ! -f python/hashlife/_native.so ]; then
    echo "SKIP: no Python with NumPy and its headers was found"
    exit 77
fi
# Python itself is not built for the sanitizer, which must be loaded first and would find its leaks.
case $CFLAGS in
*sanitize=address*) runtime="$($CC -print-file-name=libasan.so) $($CC -print-file-name=libstdc++.so)" ;;
*) runtime= ;;
esac
LD_PRELOAD=$runtime ASAN_OPTIONS=detect_leaks=0 PYTHONPATH=$PWD/python \
    "$MODULE_PYTHON" -B "${srcdir:-..}/tests/python_package.py"
