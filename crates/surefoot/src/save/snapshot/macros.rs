//! Naming a game's state once.

/// Implements [`Save`](crate::Save) for a struct or an enum of the game's, so that a [`Snapshot`](crate::Snapshot) can hold it.
///
/// Every field and every variant must be named, so one that is added later cannot be forgotten. Fields that never change,
/// or that only serve drawing, go under `except`.
///
/// ```
/// # use surefoot::*;
/// enum Task { Patrol, Search { at: Vec3, seconds: f32 } }
/// surefoot::save!(enum Task { Patrol, Search { at, seconds } });
///
/// struct Guard { body: Character, task: Task, name: String }
/// surefoot::save!(Guard { body, task } except { name });
/// ```
///
/// ```compile_fail
/// struct Game { score: u32, lives: u32 }
/// surefoot::save!(Game { score });
/// ```
#[macro_export]
macro_rules! save {
    (@visit { $($field:ident),+ } { $($left_out:ident),* }) => {
        fn visit_state(&mut self, visitor: &mut $crate::SaveVisitor) -> ::core::result::Result<(), $crate::Error> {
            let Self { $($field,)+ $($left_out: _,)* } = self;
            $(visitor.field(stringify!($field), $field)?;)+
            ::core::result::Result::Ok(())
        }
    };
    (enum $Enum:ty { $($Variant:ident $({ $($field:ident),* $(,)? })?),+ $(,)? }) => {
        impl $crate::Save for $Enum {
            fn visit_state(&mut self, visitor: &mut $crate::SaveVisitor) -> ::core::result::Result<(), $crate::Error> {
                let own = match self {
                    $(Self::$Variant { .. } => stringify!($Variant)),+
                };
                let saved = visitor.variant(own, &[$(stringify!($Variant)),+])?;
                let fields = |value: &mut Self, _visitor: &mut $crate::SaveVisitor| {
                    match value {
                        $(Self::$Variant { $($($field),*)? } => {
                            $($(_visitor.field(stringify!($field), $field)?;)*)?
                        })+
                    }
                    ::core::result::Result::Ok(())
                };
                if saved == own {
                    return fields(self, visitor);
                }
                let blank = || {
                    $(if saved == stringify!($Variant) {
                        return Some(Self::$Variant { $($($field: $crate::Save::blank_state()?),*)? });
                    })+
                    None
                };
                visitor.replace(self, blank(), fields)
            }

            fn blank_state() -> Option<Self> {
                let blanks: &[fn() -> Option<Self>] = &[
                    $(|| Some(Self::$Variant { $($($field: $crate::Save::blank_state()?),*)? })),+
                ];
                blanks.iter().find_map(|blank| blank())
            }
        }
    };
    ($Struct:ty { $($field:ident),+ $(,)? }) => {
        impl $crate::Save for $Struct {
            $crate::save!(@visit { $($field),+ } {});

            fn blank_state() -> Option<Self> {
                Some(Self { $($field: $crate::Save::blank_state()?),+ })
            }
        }
    };
    ($Struct:ty { $($field:ident),+ $(,)? } except { $($left_out:ident),+ $(,)? }) => {
        impl $crate::Save for $Struct {
            $crate::save!(@visit { $($field),+ } { $($left_out),+ });
        }
    };
}
