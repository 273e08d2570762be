//! Counts the bytes that a value holds on the heap.

use std::alloc::System;

use cap::Cap;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// What dropping it frees. No other thread may allocate meanwhile.
pub fn held_by<T>(value: T) -> usize {
    let before = HEAP.allocated();
    drop(value);
    before - HEAP.allocated()
}
