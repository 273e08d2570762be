//! A whole simulation, saved and restored in one call.

use std::any::TypeId;
use std::ops::DerefMut;

use surefoot::{Error, Save, SaveVisitor};

use crate::*;

/// Names all that a snapshot is to hold. It does not own its members.
#[export]
type Simulation = Roll;

/// A whole simulation at one moment: for rollback, saved games, and finding out whether peers agree.
#[export]
type Snapshot = surefoot::Snapshot;

#[derive(Default)]
pub(crate) struct Roll {
    members: Vec<(u64, Lock)>,
    data: Vec<u8>,
}

type Visited = Result<(), Error>;

/// An object that has state.
pub(crate) trait Stateful {
    fn visit(&mut self, visitor: &mut SaveVisitor) -> Visited;

    /// Forgets what belonged to the ticks that a restore has undone.
    fn forget_tick(&mut self) {}
}

macro_rules! as_in_the_library {
    ($($Type:ident $(<$V:ident>)?),+) => {$(
        impl<$($V: Vector)?> Stateful for $Type<$($V)?> {
            fn visit(&mut self, visitor: &mut SaveVisitor) -> Visited {
                self.visit_state(visitor)
            }
        }
    )+};
}

as_in_the_library! { World<V>, Map<V>, Attention<V>, Journey<V>, TileGrid, Progress, Trip, FixedStep }

impl<V: Vector> Stateful for Home<V> {
    fn visit(&mut self, visitor: &mut SaveVisitor) -> Visited {
        match self {
            Self::Alone(own) => {
                own.0.visit_state(visitor)?;
                own.1.visit_state(visitor)
            }
            Self::In(_) => unreachable!("a crowd's character is refused as a member"),
        }
    }
}

/// A member, for as long as it is locked.
trait Locked {
    fn object(&mut self) -> &mut dyn Stateful;
}

impl<G: DerefMut<Target: Stateful + Sized>> Locked for G {
    fn object(&mut self) -> &mut dyn Stateful {
        &mut **self
    }
}

type Lock = fn(u64) -> Outcome<Box<dyn Locked>>;

fn way_to_lock<T: Object + Stateful>() -> (TypeId, Lock) {
    (TypeId::of::<T>(), |handle| {
        Ok(Box::new(write::<T>(handle)?))
    })
}

fn ways_to_lock<V: Vector>() -> [(TypeId, Lock); 12] {
    [
        way_to_lock::<World<V>>(),
        way_to_lock::<Home<V>>(),
        way_to_lock::<Crowd<V>>(),
        way_to_lock::<Map<V>>(),
        way_to_lock::<Triggers<V>>(),
        way_to_lock::<Senses<V>>(),
        way_to_lock::<Attention<V>>(),
        way_to_lock::<Journey<V>>(),
        way_to_lock::<TileGrid>(),
        way_to_lock::<Progress>(),
        way_to_lock::<Trip>(),
        way_to_lock::<FixedStep>(),
    ]
}

fn lock_for<V: Vector>(handle: u64) -> Outcome<Lock> {
    let (kind, own) = kind_of(handle)?;
    if own == TypeId::of::<Home<V>>() && matches!(*read(handle)?, Home::<V>::In(_)) {
        return Err(Failure::invalid(
            "this character is saved with its crowd: add that".into(),
        ));
    }
    let found = ways_to_lock::<V>().into_iter().find(|way| way.0 == own);
    found.map(|way| way.1).ok_or_else(|| {
        let message = format!("a snapshot holds no {kind}: leave it out");
        Failure::new(SUREFOOT_ERROR_WRONG_KIND, message)
    })
}

/// All members are locked before any is touched, so that a call which is refused has changed none.
struct Game<'a> {
    data: &'a mut Vec<u8>,
    members: Vec<Box<dyn Locked>>,
    refused_by: Option<usize>,
}

impl Roll {
    fn lock(&mut self) -> Outcome<Game<'_>> {
        let each = |(index, &(handle, lock)): (usize, &(u64, Lock))| {
            lock(handle).map_err(|failure| failure.at("members", index))
        };
        let members = self.members.iter().enumerate().map(each);
        Ok(Game {
            members: members.collect::<Outcome<_>>()?,
            data: &mut self.data,
            refused_by: None,
        })
    }
}

/// With no names between them, so that a Rust tuple of the same things has the same bytes.
impl Save for Game<'_> {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Visited {
        self.data.visit_state(visitor)?;
        for (index, member) in self.members.iter_mut().enumerate() {
            let visited = (**member).object().visit(visitor);
            visited.inspect_err(|_| self.refused_by = Some(index))?;
        }
        Ok(())
    }
}

#[export]
impl Simulation {
    /// With no members.
    fn new() -> Self {
        Roll::default()
    }

    /// Adds an object by its handle: a world, a tile grid, a crowd with its characters, motors and agents, a lone character with its motor, a map, triggers,
    /// senses, an attention, a journey, a trip, a progress or a fixed step. Peers must add theirs in the same order. Once one is freed, saving and restoring are refused.
    fn add(self: Handle<Simulation>, member: Key) {
        // Before this is locked, since it may be given itself.
        let lock = if is_flat(member) {
            lock_for::<Vec2>(member)?
        } else {
            lock_for::<Vec3>(member)?
        };
        let members = &mut write::<Simulation>(self)?.members;
        if members.iter().any(|known| known.0 == member) {
            return Err(Failure::invalid("it is a member already".into()));
        }
        members.push((member, lock));
    }

    /// The game's own bytes, as they were last saved or restored.
    fn data(&self) -> Vec<u8> {
        self.data.iter().copied()
    }
}

#[export]
impl Snapshot {
    /// An empty one, to save into.
    fn new() -> Self;

    /// Replaces what it holds by the states and settings of all members, between two ticks, and by `data`: the game's own state, as any bytes.
    /// It changes no member, but needs each alone.
    fn save(&mut self, simulation: &mut Simulation, data: &[u8]) {
        let mut game = simulation.lock()?;
        data.clone_into(game.data);
        self.save(&mut game);
    }

    /// Puts all members and the simulation's data back as they were saved, and forgets the last events and any wish or input for the next step.
    /// It is refused if they are other kinds, if a crowd has another length, or if it came from bytes of another level.
    fn restore(&self, simulation: &mut Simulation) {
        let mut game = simulation.lock()?;
        self.restore(&mut game)
            .map_err(|error| match game.refused_by {
                Some(index) => Failure::from(error).at("members", index),
                None => error.into(),
            })?;
        for member in &mut game.members {
            (**member).object().forget_tick();
        }
    }

    /// One hash of all that it holds, which is the same on every machine: peers whose hashes differ have parted.
    fn hash(&self) -> Key;

    /// Its bytes, for a file or another machine. They name the level's parts and do not hold them.
    fn to_bytes(&self) -> Vec<u8>;

    /// The snapshot that gave these bytes.
    fn from_bytes(bytes: &[u8]) -> Result<Self>;
}
