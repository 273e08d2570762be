//! The table of all objects. A handle is a slot and a generation, and each slot has a lock that is
//! only ever tried, so stale handles and clashing threads get errors.

use std::any::{Any, TypeId};
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{
    Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError,
};

use crate::call::*;

// From the lowest bit, a handle holds its slot, whether it is 2D, its generation and a mark.
const SLOT: u64 = FLAT - 1;
const FLAT: u64 = 1 << 31;
const GENERATION: u64 = 1 << 32;
/// Keeps handles apart from small numbers and from parts' ids.
const MARK: u64 = 0x5F << 56;
const LAST_GENERATION: u64 = MARK | 0xFF_FFFF << 32;

/// A type's name, and its dimensions or 0.
#[derive(Clone, Copy)]
pub(crate) struct Kind(pub(crate) &'static str, pub(crate) usize);

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(name, 0) => f.write_str(name),
            Self(name, dimensions) => write!(f, "{dimensions}D {name}"),
        }
    }
}

pub(crate) trait Object: Any + Send + Sync {
    fn kind() -> Kind
    where
        Self: Sized;

    /// Cuts its ties to other objects, just before it is freed.
    fn release(&mut self, _handle: u64) -> Outcome {
        Ok(())
    }
}

type Entry = Option<(Kind, Box<dyn Object>)>;

// A cache line each, so that threads with objects of their own do not slow each other.
#[derive(Default)]
#[repr(align(64))]
struct Slot {
    /// Its object's handle, or 0. It changes only under the lock.
    handle: AtomicU64,
    entry: RwLock<Entry>,
}

/// Chunk n has 2ⁿ slots. They never move, so finding one takes no lock.
static CHUNKS: [OnceLock<Box<[Slot]>>; 31] = [const { OnceLock::new() }; 31];
/// The next handle of each free slot, and the number of slots ever used.
static UNUSED: Mutex<(Vec<u64>, u64)> = Mutex::new((Vec::new(), 0));

/// The chunk of a handle's slot, and the index there. Slots count from 1.
fn place(handle: u64) -> Option<(usize, usize)> {
    let number = (handle & SLOT) as usize;
    let chunk = number.checked_ilog2()? as usize;
    Some((chunk, number - (1 << chunk)))
}

pub(crate) fn is_flat(handle: u64) -> bool {
    handle & FLAT != 0
}

pub(crate) fn insert<T: Object>(object: T) -> Outcome<u64> {
    let mut unused = UNUSED.lock().unwrap_or_else(PoisonError::into_inner);
    let (free, used) = &mut *unused;
    let fresh = || {
        *used += 1;
        (*used <= SLOT).then_some(MARK | *used)
    };
    let found = free.pop().or_else(fresh).and_then(|h| Some((h, place(h)?)));
    drop(unused);
    let (handle, (chunk, index)) =
        found.ok_or_else(|| Failure::invalid("there are too many objects".into()))?;
    let handle = handle | if T::kind().1 == 2 { FLAT } else { 0 };
    let slots = || (0..1_usize << chunk).map(|_| Slot::default()).collect();
    let slot = &CHUNKS[chunk].get_or_init(slots)[index];
    let mut entry = slot.entry.write().unwrap_or_else(PoisonError::into_inner);
    *entry = Some((T::kind(), Box::new(object)));
    slot.handle.store(handle, Ordering::Release);
    Ok(handle)
}

/// A live handle's slot, locked by `attempt`.
fn lock<G>(
    handle: u64,
    kind: Kind,
    attempt: impl FnOnce(&'static RwLock<Entry>) -> Result<G, TryLockError<G>>,
) -> Outcome<(&'static Slot, G)> {
    let refuse = |code, why| Failure::new(code, format!("the {kind} {why}"));
    if handle == 0 {
        return Err(refuse(SUREFOOT_ERROR_NULL, "is 0, which is no handle"));
    }
    let stale = || {
        refuse(
            SUREFOOT_ERROR_STALE,
            "has been freed, or never was a handle",
        )
    };
    let is_live = |slot: &&Slot| slot.handle.load(Ordering::Acquire) == handle;
    let slot = place(handle).and_then(|(chunk, index)| CHUNKS[chunk].get()?.get(index));
    // Asked before locking too, or a stale handle could make the slot's new owner find it busy.
    let slot = slot.filter(is_live).ok_or_else(stale)?;
    match attempt(&slot.entry) {
        Ok(guard) if is_live(&slot) => Ok((slot, guard)),
        Ok(_) => Err(stale()),
        Err(TryLockError::WouldBlock) => {
            Err(refuse(SUREFOOT_ERROR_BUSY, "is in use by another thread"))
        }
        Err(TryLockError::Poisoned(_)) => {
            Err(refuse(SUREFOOT_ERROR_PANIC, "was broken by an earlier bug"))
        }
    }
}

/// An object, locked until this is dropped.
pub(crate) struct Held<G, T>(G, PhantomData<T>);

pub(crate) type Shared<T> = Held<RwLockReadGuard<'static, Entry>, T>;

impl<G: Deref<Target = Entry>, T: Object> Held<G, T> {
    fn new(guard: G) -> Outcome<Self> {
        match &*guard {
            Some((found, object)) if !(&**object as &dyn Any).is::<T>() => Err(Failure::new(
                SUREFOOT_ERROR_WRONG_KIND,
                format!("the handle of the {} is that of a {found}", T::kind()),
            )),
            _ => Ok(Self(guard, PhantomData)),
        }
    }
}

impl<G: Deref<Target = Entry>, T: Object> Deref for Held<G, T> {
    type Target = T;

    fn deref(&self) -> &T {
        let object = self.0.as_ref().map(|entry| &*entry.1 as &dyn Any);
        object
            .and_then(<dyn Any>::downcast_ref)
            .expect("a checked kind")
    }
}

impl<G: DerefMut<Target = Entry>, T: Object> DerefMut for Held<G, T> {
    fn deref_mut(&mut self) -> &mut T {
        let object = self.0.as_mut().map(|entry| &mut *entry.1 as &mut dyn Any);
        object
            .and_then(<dyn Any>::downcast_mut)
            .expect("a checked kind")
    }
}

pub(crate) fn read<T: Object>(handle: u64) -> Outcome<Shared<T>> {
    Held::new(lock(handle, T::kind(), RwLock::try_read)?.1)
}

pub(crate) fn write<T: Object>(handle: u64) -> Outcome<Held<RwLockWriteGuard<'static, Entry>, T>> {
    // The kind is checked as a reader, or one handle in two places would look like two threads.
    read::<T>(handle)?;
    Held::new(lock(handle, T::kind(), RwLock::try_write)?.1)
}

/// What a handle of any kind names.
pub(crate) fn kind_of(handle: u64) -> Outcome<(Kind, TypeId)> {
    let (_, entry) = lock(handle, Kind("object", 0), RwLock::try_read)?;
    let (kind, object) = entry.as_ref().expect("a live handle");
    Ok((*kind, (&**object as &dyn Any).type_id()))
}

/// How a call gets at what a handle names.
pub(crate) trait Access: Sized {
    fn get(handle: u64) -> Outcome<impl Deref<Target = Self>>;

    fn get_mut(handle: u64) -> Outcome<impl DerefMut<Target = Self>>;

    fn insert(self) -> Outcome<u64>;
}

/// An object that is simply in the table.
pub(crate) trait Plain: Object {}

impl<T: Plain> Access for T {
    fn get(handle: u64) -> Outcome<impl Deref<Target = Self>> {
        read(handle)
    }

    fn get_mut(handle: u64) -> Outcome<impl DerefMut<Target = Self>> {
        write(handle)
    }

    fn insert(self) -> Outcome<u64> {
        insert(self)
    }
}

fn vacate(handle: u64, slot: &Slot, mut entry: RwLockWriteGuard<Entry>) {
    slot.handle.store(0, Ordering::Release);
    *entry = None;
    slot.entry.clear_poison();
    drop(entry);
    // A slot that has used up its generations is never used again.
    if handle < LAST_GENERATION {
        let mut unused = UNUSED.lock().unwrap_or_else(PoisonError::into_inner);
        unused.0.push((handle & !FLAT) + GENERATION);
    }
}

/// Frees an object along with its owner. It waits, which is safe because no holder of a lock
/// waits for the owner's.
pub(crate) fn discard(handle: u64) {
    let wait =
        |lock: &'static RwLock<Entry>| Ok(lock.write().unwrap_or_else(PoisonError::into_inner));
    if let Ok((slot, entry)) = lock(handle, Kind("object", 0), wait) {
        vacate(handle, slot, entry);
    }
}

/// Frees any object. Its handle is stale from then on. Freeing 0 does nothing.
///
/// A mesh may be freed once its parts are added. Freeing a crowd frees its characters. Freeing
/// one of those takes it out of its crowd, whose last character then takes its index.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_free(handle: u64) -> SurefootResult {
    let even_if_broken = |lock: &'static RwLock<Entry>| match lock.try_write() {
        Err(TryLockError::Poisoned(poison)) => Ok(poison.into_inner()),
        other => other,
    };
    run!(if handle != 0 {
        let (slot, mut entry) = lock(handle, Kind("object", 0), even_if_broken)?;
        if let Some((_, object)) = &mut *entry {
            object.release(handle)?;
        }
        vacate(handle, slot, entry);
    })
}
