// surefoot: how game characters walk, face and see. MIT or Apache 2.0.
// Generated from crates/ffi: do not edit. The manual is docs/c.md.
//
// Results     A call returns SUREFOOT_OK or an error, and surefoot_last_error() says why. A refused
//             call changes nothing. Outputs come last, by pointer. The flag `found` says whether the one
//             before it exists.
// Pointers    None is kept after a call. None may be null, except an empty array, and a filter to mean all.
// Handles     are numbers, and never 0. Free each with surefoot_free. One that is stale, or of the
//             wrong kind, is refused.
// 2D          has a 2 in its names. A function with no such twin serves both dimensions, unless it
//             takes a SurefootVec3.
// Sizes       A struct that begins with `size` may grow. Set that to its sizeof, for outputs too,
//             or use SUREFOOT_INIT. In an array, the first one's size counts for all. Fields that a
//             caller's older struct lacks have their defaults. Those that an older library lacks
//             must be 0, and come back as 0. No struct has hidden padding, or holds a pointer.
// Flags       are uint32_t: 0 is no, and anything else yes. The library writes 0 or 1.
// Lists       A function that lists takes (buffer, capacity, count). It sets the count, and fills
//             the buffer if there is room; otherwise it returns SUREFOOT_ERROR_TOO_SMALL.
// Threads     Any thread may make any call. Many may read one object at once, as steps, looks and
//             queries read a world. A call that changes an object needs it alone, and a character
//             in a crowd counts as that crowd. In a clash, the later call gets SUREFOOT_ERROR_BUSY.
// Units       Angles are degrees and times are seconds. Lengths are in any one unit.

#ifndef SUREFOOT_H
#define SUREFOOT_H

#include <stdint.h>

// A struct that is all 0 but for its size: SurefootWish wish = SUREFOOT_INIT(SurefootWish);
#ifdef __cplusplus
#define SUREFOOT_INIT(Type) ([] { Type value{}; value.size = sizeof(Type); return value; }())
#else
#define SUREFOOT_INIT(Type) ((Type){.size = sizeof(Type)})
#endif

// `SUREFOOT_OK`, or a `SUREFOOT_ERROR_...`. Later versions may add errors.
typedef int32_t SurefootResult;

// Names a part of one world; 0 is none. It is no handle: remove the part, and do not free it.
typedef uint64_t SurefootPartId;

@TYPES@
#ifdef __cplusplus
extern "C" {
#endif

// Why this thread's last failed call failed, in UTF-8 that ends with a zero; empty if none has.
// The text is the library's, and stays until this thread's next failure or its end.
const char *surefoot_last_error(void);

// The library's version, such as "0.2.0". The text is the library's, and stays.
const char *surefoot_version(void);

// The `SUREFOOT_ABI_VERSION` of the library that is loaded. It serves any header up to that one.
uint32_t surefoot_abi_version(void);

// Counts the changes that alter the bits of any result. Peers that must agree need the same.
uint32_t surefoot_simulation_version(void);

// The version of the format of saved states.
uint32_t surefoot_save_version(void);

// Frees any object. Its handle is stale from then on. Freeing 0 does nothing.
//
// A mesh may be freed once its parts are added. Freeing a crowd frees its characters. Freeing
// one of those takes it out of its crowd, whose last character then takes its index.
SurefootResult surefoot_free(uint64_t handle);

@FUNCTIONS@
#ifdef __cplusplus
}
#endif

#endif
