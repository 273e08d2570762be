// surefoot: how game characters walk, face and see. MIT or Apache 2.0.
// Generated from crates/ffi: do not edit. The manual is docs/c.md.
//
// Results     A call returns SUREFOOT_OK or an error, and surefoot_last_error() says why. A refused
//             call changes nothing. Outputs come last, by pointer.
// Pointers    None is kept after a call. None may be null, except a filter and an empty array.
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
