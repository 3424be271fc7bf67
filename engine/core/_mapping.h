/* Files mapped into memory, and a pointer that one thread publishes for the others.

   Python's mmap would need the GIL, and would hold a descriptor for each of a thousand files. */
#ifndef PAWNSTORM_MAPPING_H
#define PAWNSTORM_MAPPING_H

#include "_platform.h"

/* ps_publish fills an empty place, and says whether it was the first to. */
#if defined(_MSC_VER) && !defined(__clang__)
#define ps_published(place) ReadPointerAcquire(place)
#define ps_publish(place, pointer) (InterlockedCompareExchangePointer(place, pointer, NULL) == NULL)
#else
#define ps_published(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define ps_publish(place, pointer) __sync_bool_compare_and_swap(place, NULL, pointer)
#endif

/* ps_map_file takes a path as os.fsencode writes it, and gives NULL if it cannot. */
#if defined(_WIN32)
static inline void *ps_map_file(const char *path, uint64_t *size) {
    wchar_t wide[4096];
    LARGE_INTEGER length;
    HANDLE file, mapping = NULL;
    void *start;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, sizeof wide / sizeof *wide)) return NULL;
    file = CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_RANDOM_ACCESS, NULL);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    if (GetFileSizeEx(file, &length)) {
        *size = (uint64_t)length.QuadPart;
        mapping = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    }
    CloseHandle(file);
    if (!mapping) return NULL;
    start = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
    CloseHandle(mapping);
    return start;
}
#define ps_unmap_file(start, size) ((void)UnmapViewOfFile(start))
#define ps_expect_random_reads(start, size) ((void)0)

#elif defined(__wasm__)
#define ps_map_file(path, size) NULL
#define ps_unmap_file(start, size) ((void)0)
#define ps_expect_random_reads(start, size) ((void)0)

#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
static inline void *ps_map_file(const char *path, uint64_t *size) {
    struct stat status;
    void *start = MAP_FAILED;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return NULL;
    if (fstat(file, &status) == 0 && (uint64_t)status.st_size == (size_t)status.st_size) {
        *size = (uint64_t)status.st_size;
        start = mmap(NULL, (size_t)*size, PROT_READ, MAP_SHARED, file, 0);
    }
    close(file);
    return start == MAP_FAILED ? NULL : start;
}
#define ps_unmap_file(start, size) ((void)munmap(start, size))
#define ps_expect_random_reads(start, size) ((void)posix_madvise(start, size, POSIX_MADV_RANDOM))
#endif

#endif
