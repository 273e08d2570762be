//! Sharing out the work of a build, so that one piece of code serves one thread and many.

#[cfg(feature = "rayon")]
use rayon::prelude::*;

/// Fewer boxes than this are not worth another thread's while.
#[cfg(feature = "rayon")]
const LEAST_SHARED: usize = 1 << 12;

/// Where work is done. It changes no result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cores {
    One,
    /// The threads of rayon's current pool.
    #[cfg(feature = "rayon")]
    All,
}

impl Cores {
    /// Those that are worth using for so many boxes.
    #[inline]
    pub fn for_count(self, _count: usize) -> Self {
        #[cfg(feature = "rayon")]
        if _count < LEAST_SHARED {
            return Self::One;
        }
        self
    }

    pub fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        match self {
            Self::One => (first(), second()),
            #[cfg(feature = "rayon")]
            Self::All => rayon::join(first, second),
        }
    }

    /// What `make` gives for each number below `count`, in order.
    pub fn list<T: Send>(self, count: usize, make: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
        match self {
            Self::One => (0..count).map(make).collect(),
            #[cfg(feature = "rayon")]
            Self::All => (0..count).into_par_iter().map(make).collect(),
        }
    }

    /// What `make` gives for each item, in order.
    pub fn map<I: Send, T: Send>(
        self,
        items: Vec<I>,
        make: impl Fn(I) -> T + Send + Sync,
    ) -> Vec<T> {
        match self {
            Self::One => items.into_iter().map(make).collect(),
            #[cfg(feature = "rayon")]
            Self::All => items.into_par_iter().map(make).collect(),
        }
    }

    /// `sum` of all items. `add` joins the sums of an earlier and a later run, and must give just that.
    #[inline]
    pub fn sum<I: Sync, T: Send>(
        self,
        items: &[I],
        sum: &(impl Fn(&[I]) -> T + Sync),
        add: &(impl Fn(T, T) -> T + Sync),
    ) -> T {
        if self.for_count(items.len() / 2) == Self::One {
            return sum(items);
        }
        let (earlier, later) = items.split_at(items.len() / 2);
        let (earlier, later) =
            self.join(|| self.sum(earlier, sum, add), || self.sum(later, sum, add));
        add(earlier, later)
    }
}
