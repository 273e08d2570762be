//! What every call shares: results, messages, and the net under panics.

use std::cell::Cell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use surefoot::ErrorKind;
use surefoot_export::export;

/// `SUREFOOT_OK`, or a `SUREFOOT_ERROR_...`. Later versions may add errors.
pub type SurefootResult = i32;

/// The call did its work.
#[export]
pub(crate) const SUREFOOT_OK: i32 = 0;
/// A pointer is null, or a handle is 0.
#[export]
pub(crate) const SUREFOOT_ERROR_NULL: i32 = 1;
/// A handle has been freed or never was one, or a part has been removed.
#[export]
pub(crate) const SUREFOOT_ERROR_STALE: i32 = 2;
/// A handle names another kind of thing, or one of the other dimension.
#[export]
pub(crate) const SUREFOOT_ERROR_WRONG_KIND: i32 = 3;
/// An argument is out of range, or at odds with another.
#[export]
pub(crate) const SUREFOOT_ERROR_INVALID: i32 = 4;
/// Another thread is using the object.
#[export]
pub(crate) const SUREFOOT_ERROR_BUSY: i32 = 5;
/// A buffer is too small. The count says what is needed.
#[export]
pub(crate) const SUREFOOT_ERROR_TOO_SMALL: i32 = 6;
/// A bug in surefoot. The objects that the call was changing can now only be freed.
/// For a character in a crowd that is the whole crowd, which is freed by its own handle.
#[export]
pub(crate) const SUREFOOT_ERROR_PANIC: i32 = 7;

/// Stands for no index, or no sector.
#[export]
pub(crate) const SUREFOOT_NO_INDEX: u32 = 0xFFFF_FFFF;

/// Rises when functions or fields are added. None is ever changed or taken away.
#[export]
pub(crate) const SUREFOOT_ABI_VERSION: u32 = 2;

/// The room for a message, with its final zero.
const MESSAGE_BYTES: usize = 512;

thread_local! {
    // It has no destructor, which would keep the library from being unloaded.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

pub(crate) struct Failure {
    code: SurefootResult,
    message: String,
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub(crate) fn new(code: SurefootResult, message: String) -> Self {
        Self { code, message }
    }

    pub(crate) fn invalid(message: String) -> Self {
        Self::new(SUREFOOT_ERROR_INVALID, message)
    }

    /// For a number that should be one of the constants that begin with `prefix`.
    pub(crate) fn unknown(name: &str, value: u32, prefix: &str) -> Self {
        Self::invalid(format!("{name} must be a {prefix}..., but is {value}"))
    }

    /// The same, with its place in an array.
    pub(crate) fn at(self, name: &str, index: usize) -> Self {
        Self::new(self.code, format!("{name}[{index}]: {}", self.message))
    }

    fn publish(self) -> SurefootResult {
        let length = self.message.floor_char_boundary(MESSAGE_BYTES - 1);
        let mut bytes = [0; MESSAGE_BYTES];
        bytes[..length].copy_from_slice(&self.message.as_bytes()[..length]);
        MESSAGE.set(bytes);
        self.code
    }
}

impl From<surefoot::Error> for Failure {
    fn from(error: surefoot::Error) -> Self {
        let code = match error.kind() {
            ErrorKind::Stale => SUREFOOT_ERROR_STALE,
            _ => SUREFOOT_ERROR_INVALID,
        };
        Self::new(code, error.to_string())
    }
}

pub(crate) fn guarded(work: impl FnOnce() -> Outcome) -> SurefootResult {
    // Whatever a panic leaves half changed is behind a lock, which it poisons.
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => SUREFOOT_OK,
        Ok(Err(failure)) => failure.publish(),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref().copied()).unwrap_or("a panic");
            Failure::new(SUREFOOT_ERROR_PANIC, format!("a bug in surefoot: {text}")).publish()
        }
    }
}

/// Why this thread's last failed call failed, in UTF-8 that ends with a zero; empty if none has.
/// The text is the library's, and stays until this thread's next failure or its end.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_last_error() -> *const c_char {
    MESSAGE.with(Cell::as_ptr).cast()
}

/// The library's version, such as "0.2.0". The text is the library's, and stays.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The `SUREFOOT_ABI_VERSION` of the library that is loaded. It serves any header up to that one.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_abi_version() -> u32 {
    SUREFOOT_ABI_VERSION
}

/// Counts the changes that alter the bits of any result. Peers that must agree need the same.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_simulation_version() -> u32 {
    surefoot::SIMULATION_VERSION
}

/// The version of the format of saved states.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_save_version() -> u32 {
    surefoot::SAVE_VERSION.into()
}
