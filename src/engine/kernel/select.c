#include "engine/kernel/kernel.h"

const hl_kernel *hl_kernel_at(size_t index) {
    /* __builtin_cpu_supports also checks that the system saves the wider registers. */
    const hl_kernel *usable[3];
    size_t count = 0;
#ifdef HAVE_AVX512
    if (__builtin_cpu_supports("avx512f"))
        usable[count++] = &hl_kernel_avx512;
#endif
#ifdef HAVE_AVX2
    if (__builtin_cpu_supports("avx2"))
        usable[count++] = &hl_kernel_avx2;
#endif
    usable[count++] = &hl_kernel_plain;
    return index < count ? usable[index] : NULL;
}
