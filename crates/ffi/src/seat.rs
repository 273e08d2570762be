//! Where a character and its motor are kept: by themselves, or in a crowd.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use crate::*;

pub(crate) enum Home<V: Vector> {
    Alone(Box<(Character<V>, Motor<V>)>),
    In(u64),
}

impl<V: Vector> Object for Home<V> {
    fn kind() -> Kind {
        Kind("character", V::DIMENSIONS)
    }

    fn release(&mut self, handle: u64) -> Outcome {
        if let Self::In(crowd) = *self {
            Crowd::<V>::get_mut(crowd)?.remove(handle);
        }
        Ok(())
    }
}

/// The locks on a home and on the crowd that it names, with the index there. It shows a `T` of what they guard.
pub(crate) struct Seat<H, C, T>(H, Option<(C, usize)>, PhantomData<T>);

impl<V: Vector, H: Deref<Target = Home<V>>, C: Deref<Target = Crowd<V>>, T> Seat<H, C, T> {
    fn new(handle: u64, home: H, lock: impl FnOnce(u64) -> Outcome<C>) -> Outcome<Self> {
        let Home::In(crowd) = *home else {
            return Ok(Self(home, None, PhantomData));
        };
        let crowd = lock(crowd)?;
        let index = crowd.index_of(handle)?;
        Ok(Self(home, Some((crowd, index)), PhantomData))
    }

    fn both(&self) -> (&Character<V>, &Motor<V>) {
        match (&*self.0, &self.1) {
            (Home::Alone(own), _) => (&own.0, &own.1),
            (_, Some((crowd, index))) => (&crowd.characters[*index], &crowd.motors[*index]),
            _ => unreachable!("a member's crowd is locked with it"),
        }
    }
}

impl<V: Vector, H: DerefMut<Target = Home<V>>, C: DerefMut<Target = Crowd<V>>, T> Seat<H, C, T> {
    fn both_mut(&mut self) -> (&mut Character<V>, &mut Motor<V>) {
        match (
            &mut *self.0,
            self.1.as_mut().map(|(crowd, index)| (&mut **crowd, *index)),
        ) {
            (Home::Alone(own), _) => (&mut own.0, &mut own.1),
            (_, Some((crowd, index))) => (&mut crowd.characters[index], &mut crowd.motors[index]),
            _ => unreachable!("a member's crowd is locked with it"),
        }
    }
}

/// Works on a character and its motor at once.
pub(crate) fn with_motor<V: Vector, T>(
    handle: u64,
    work: impl FnOnce(&mut Character<V>, &mut Motor<V>) -> T,
) -> Outcome<T> {
    let mut seat = Seat::<_, _, ()>::new(handle, write(handle)?, Crowd::get_mut)?;
    let (character, motor) = seat.both_mut();
    Ok(work(character, motor))
}

macro_rules! seated {
    ($Type:ident, $place:tt, |$new:ident| $insert:expr) => {
        impl<V: Vector, H: Deref<Target = Home<V>>, C: Deref<Target = Crowd<V>>> Deref
            for Seat<H, C, $Type<V>>
        {
            type Target = $Type<V>;

            fn deref(&self) -> &$Type<V> {
                self.both().$place
            }
        }

        impl<V: Vector, H: DerefMut<Target = Home<V>>, C: DerefMut<Target = Crowd<V>>> DerefMut
            for Seat<H, C, $Type<V>>
        {
            fn deref_mut(&mut self) -> &mut $Type<V> {
                self.both_mut().$place
            }
        }

        impl<V: Vector> Access for $Type<V> {
            fn get(handle: u64) -> Outcome<impl Deref<Target = Self>> {
                Seat::<_, _, Self>::new(handle, read(handle)?, Crowd::get)
            }

            fn get_mut(handle: u64) -> Outcome<impl DerefMut<Target = Self>> {
                Seat::<_, _, Self>::new(handle, write(handle)?, Crowd::get_mut)
            }

            fn insert(self) -> Outcome<u64> {
                let $new = self;
                $insert
            }
        }
    };
}

seated!(Character, 0, |new| insert(Home::Alone(Box::new((
    new,
    Motor::default()
)))));
seated!(Motor, 1, |_new| unreachable!(
    "a motor comes with its character"
));
