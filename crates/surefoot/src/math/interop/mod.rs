//! Conversions to and from other libraries' vectors and quaternions, each behind a feature.

#[cfg(any(feature = "glam027", feature = "glam032", feature = "glam033"))]
mod glam;
#[cfg(feature = "mint")]
mod mint;

/// `From` both ways between one of our types and another library's, by way of an array.
#[allow(unused_macros, reason = "only the optional features use it")]
macro_rules! convert {
    ($Ours:ty, $Theirs:ty, $parts:literal, $from_array:expr) => {
        impl From<$Theirs> for $Ours {
            #[inline]
            fn from(theirs: $Theirs) -> Self {
                <[f32; $parts]>::from(theirs).into()
            }
        }

        impl From<$Ours> for $Theirs {
            #[inline]
            fn from(ours: $Ours) -> Self {
                $from_array(<[f32; $parts]>::from(ours))
            }
        }
    };
}

#[allow(unused_imports, reason = "only the optional features use it")]
use convert;
