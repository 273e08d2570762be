//! Sharing a crowd's work out, so that one piece of code serves one thread and many.

/// Characters that take their quick steps first and their full ones after. Like steps in a row
/// keep the processor's guesses right and its code at hand; this many are still in its cache then.
pub(super) const ROUND: usize = 1 << u8::BITS;
/// Characters that a thread takes at a time: enough to hide the cost of handing them out.
#[cfg(feature = "rayon")]
const TASK: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Threads {
    One,
    /// Those of rayon's current pool.
    #[cfg(feature = "rayon")]
    All,
}

impl Threads {
    /// Calls `work` for each run of characters, with a workspace and the index of the run's first.
    /// `runs` cuts the lists into runs of the length that it is given, which is at most a round.
    #[inline]
    pub fn share<W: Default + Send, I: Iterator + Send>(
        self,
        workspaces: &mut Vec<W>,
        runs: impl FnOnce(usize) -> I,
        work: impl Fn(&mut W, usize, I::Item) + Sync,
    ) {
        match self {
            Self::One => {
                workspaces.resize_with(workspaces.len().max(1), W::default);
                for (number, run) in runs(ROUND).enumerate() {
                    work(&mut workspaces[0], number * ROUND, run);
                }
            }
            #[cfg(feature = "rayon")]
            Self::All => {
                use rayon::prelude::*;

                let count = rayon::current_num_threads();
                workspaces.resize_with(workspaces.len().max(count), W::default);
                let runs = std::sync::Mutex::new(runs(TASK).enumerate());
                let take = || runs.lock().ok()?.next();
                workspaces[..count]
                    .par_iter_mut()
                    .with_max_len(1)
                    .for_each(|workspace| {
                        while let Some((number, run)) = take() {
                            work(workspace, number * TASK, run);
                        }
                    });
            }
        }
    }
}
