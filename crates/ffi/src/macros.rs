//! Shorthands that pass an argument's own name on to its error message.

/// Runs a block as a whole call: its errors and panics become a result and a message.
macro_rules! run {
    ($work:expr) => {
        $crate::call::guarded(|| {
            $work;
            Ok(())
        })
    };
}

/// The Rust value of an input.
macro_rules! get {
    ($pointer:ident) => {
        $crate::memory::Inputs::new($pointer, 1, stringify!($pointer))?.first()?
    };
}

/// The place for one output.
macro_rules! out {
    ($pointer:ident) => {
        $crate::memory::Outputs::new($pointer, 1, stringify!($pointer))?
    };
}

/// An array of plain values.
macro_rules! slice {
    ($pointer:ident, $count:expr) => {
        $crate::memory::slice($pointer, $count as usize, stringify!($pointer))?
    };
}

/// Repeats the same `impl`s for a struct's 3D and 2D forms, as `C`, with their vector as `V`.
macro_rules! in_both {
    ($Three:ty, $Two:ty; $($item:item)+) => {
        const _: () = {
            type C = $Three;
            type V = surefoot::Vec3;
            $($item)+
        };
        const _: () = {
            type C = $Two;
            type V = surefoot::Vec2;
            $($item)+
        };
    };
}
