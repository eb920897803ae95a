/* Hints for inner loops. */
#ifndef GR_CORE_COMPILER_H
#define GR_CORE_COMPILER_H

#include <stdint.h> /* which defines __GLIBC__ */

/* For the functions that hold the inner loops: where it can, the compiler builds each a second time
 * for newer processors, and the loader chooses. Sanitizer builds test the plain ones. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 &&                                 \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define GR_CLONED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define GR_CLONED
#endif

/* For functions whose callers give them constants, to get a loop for each case. */
#define GR_SPECIALISED static inline __attribute__((always_inline))

#endif
