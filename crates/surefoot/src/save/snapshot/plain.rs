//! Numbers, vectors, and whatever holds other values.

use super::visitor::cannot_be_made;
use super::{Save, SaveVisitor};
use crate::blend::Motion;
use crate::math::{Quat, Vec2, Vec3, Vector};
use crate::route::LinkId;
use crate::save::pass::Done;
use crate::steer::{Side, Status};
use crate::{Error, MotorMode, Pose};

/// A game's own numbers may have any bits.
macro_rules! numbers {
    ($($Number:ty: $tag:literal),+) => {$(
        impl Save for $Number {
            fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
                visitor.tag($tag, stringify!($Number))?;
                let saved = Self::from_le_bytes(visitor.pass.bytes(self.to_le_bytes())?);
                if visitor.is_restoring() {
                    *self = saved;
                }
                Ok(())
            }

            fn blank_state() -> Option<Self> {
                Some(Self::default())
            }
        }
    )+};
}

numbers!(u8: 1, u16: 2, u32: 3, u64: 4, i8: 5, i16: 6, i32: 7, i64: 8, f32: 9, f64: 10);

impl Save for bool {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let mut saved = *self;
        visitor.tag(11, "bool")?;
        visitor.pass.flag("flag", &mut saved)?;
        if visitor.is_restoring() {
            *self = saved;
        }
        Ok(())
    }

    fn blank_state() -> Option<Self> {
        Some(false)
    }
}

/// As 64 bits, so that the bytes are the same on every machine.
impl Save for usize {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let mut wide = *self as u64;
        visitor.tag(12, "usize")?;
        visitor.pass.u64(&mut wide)?;
        let saved =
            Self::try_from(wide).map_err(|_| Error::invalid("it is too large for this machine"))?;
        if visitor.is_restoring() {
            *self = saved;
        }
        Ok(())
    }

    fn blank_state() -> Option<Self> {
        Some(0)
    }
}

crate::save!(Vec2 { x, y });
crate::save!(Vec3 { x, y, z });
crate::save!(Quat { x, y, z, w });
crate::save!(Motion { direction, speed });
crate::save!(
    enum Side {
        Left,
        Right,
        Nearer,
    }
);
crate::save!(
    enum Status {
        Walking,
        Arrived,
        Blocked,
        NoWay,
    }
);
crate::save!(
    enum MotorMode {
        Normal,
        Dashing,
        Mantling,
        Climbing,
        Swimming,
    }
);

impl Save for LinkId {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        self.0.visit_state(visitor)
    }

    fn blank_state() -> Option<Self> {
        Some(Self(0))
    }
}

impl<V: Vector + Save> Save for Pose<V> {
    crate::save!(@visit { position, rotation } {});

    fn blank_state() -> Option<Self> {
        Some(Self::default())
    }
}

impl<T: Save + ?Sized> Save for &mut T {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        T::visit_state(self, visitor)
    }
}

impl<T: Save> Save for Box<T> {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        T::visit_state(self, visitor)
    }

    fn blank_state() -> Option<Self> {
        T::blank_state().map(Self::new)
    }
}

fn item(index: usize, value: &mut impl Save, visitor: &mut SaveVisitor) -> Done {
    let done = value.visit_state(visitor);
    done.map_err(|cause| Error::invalid(format!("at index {index}, {cause}")))
}

fn items<T: Save>(list: &mut [T], visitor: &mut SaveVisitor) -> Done {
    let mut all = list.iter_mut().enumerate();
    all.try_for_each(|(index, value)| item(index, value, visitor))
}

impl<T: Save> Save for [T] {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let (count, own) = (visitor.count(self.len())?, self.len());
        if count != own {
            return Err(Error::invalid(format!(
                "it holds {count}, and the game has {own}"
            )));
        }
        items(self, visitor)
    }
}

impl<T: Save, const N: usize> Save for [T; N] {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        self.as_mut_slice().visit_state(visitor)
    }

    fn blank_state() -> Option<Self> {
        let blanks = [(); N].map(|()| T::blank_state());
        let are_all_made = blanks.iter().all(Option::is_some);
        are_all_made.then(|| blanks.map(|blank| blank.expect("each has just been looked at")))
    }
}

/// It grows and shrinks to the length that was saved.
impl<T: Save> Save for Vec<T> {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let (count, own) = (visitor.count(self.len())?, self.len());
        // What is left out of each would end up with another.
        if count != own && T::blank_state().is_none() {
            return Err(cannot_be_made());
        }
        items(&mut self[..count.min(own)], visitor)?;
        for index in own..count {
            let mut new = T::blank_state().ok_or_else(cannot_be_made)?;
            item(index, &mut new, visitor)?;
            if visitor.is_restoring() {
                self.push(new);
            }
        }
        if visitor.is_restoring() {
            self.truncate(count);
        }
        Ok(())
    }

    fn blank_state() -> Option<Self> {
        Some(Self::new())
    }
}

impl<T: Save> Save for Option<T> {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let mut is_some = self.is_some();
        visitor.tag(b'?', "option")?;
        visitor.pass.flag("mark of an option", &mut is_some)?;
        let fields = |own: &mut Self, visitor: &mut SaveVisitor| {
            own.as_mut()
                .map_or(Ok(()), |value| value.visit_state(visitor))
        };
        if is_some == self.is_some() {
            return fields(self, visitor);
        }
        let blank = if is_some {
            T::blank_state().map(Some)
        } else {
            Some(None)
        };
        visitor.replace(self, blank, fields)
    }

    fn blank_state() -> Option<Self> {
        Some(None)
    }
}

macro_rules! tuples {
    ($(($($T:ident $index:tt),+))+) => {$(
        impl<$($T: Save),+> Save for ($($T,)+) {
            fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
                $(item($index, &mut self.$index, visitor)?;)+
                Ok(())
            }

            fn blank_state() -> Option<Self> {
                Some(($($T::blank_state()?,)+))
            }
        }
    )+};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
