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

/// A call that gives one value. The place for it is checked before anything changes.
macro_rules! give {
    ($place:ident, $value:expr) => {
        run!(out!($place).put($value))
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

/// Calls a generic function in the dimension of its first argument, a handle.
macro_rules! either {
    ($function:ident($handle:ident $(, $argument:expr)*)) => {
        if $crate::handles::is_flat($handle) {
            $function::<surefoot::Vec2>($handle $(, $argument)*)?
        } else {
            $function::<surefoot::Vec3>($handle $(, $argument)*)?
        }
    };
}

/// Declares that these `repr(C)` structs hold only numbers, without padding. Those that are
/// `growing` begin with a `size`.
macro_rules! layouts {
    (growing $($Type:ty),+) => {$(
        const _: () = assert!(std::mem::offset_of!($Type, size) == 0);
        unsafe impl $crate::memory::Layout for $Type {
            const GROWS: bool = true;
        }
    )+};
    ($($Type:ty),+) => {$(
        unsafe impl $crate::memory::Layout for $Type {}
    )+};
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

/// Lets handles name values of these types.
macro_rules! objects {
    ($($Type:ty $(where $V:ident)? => $name:literal),+) => {$(
        impl<$($V: surefoot::Vector)?> $crate::handles::Object for $Type {
            fn kind() -> $crate::handles::Kind {
                $crate::handles::Kind($name, 0 $(+ $V::DIMENSIONS)?)
            }
        }
    )+};
}
