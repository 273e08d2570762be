//! Memory for JavaScript, which has none of its own inside the module.

use std::alloc::{Layout, alloc_zeroed, dealloc};

fn layout(bytes: u32) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1) as usize, align_of::<u64>()).ok()
}

/// So many zeroed bytes, aligned for any struct; null if there is no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_wasm_alloc(bytes: u32) -> *mut u8 {
    layout(bytes).map_or(std::ptr::null_mut(), |layout| alloc_zeroed(layout))
}

/// Gives back what `surefoot_wasm_alloc` gave for the same number of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_wasm_dealloc(pointer: *mut u8, bytes: u32) {
    if let Some(layout) = layout(bytes).filter(|_| !pointer.is_null()) {
        dealloc(pointer, layout);
    }
}
