//! Work on several threads.

use std::sync::{Mutex, OnceLock};

/// Does a job for each item, begun in order, on some threads. A job may wait for an earlier one.
pub fn in_parallel<I: Sync, T: Send + Sync>(
    items: &[I],
    threads: usize,
    job: impl Fn(&I) -> T + Sync,
) -> Vec<T> {
    let results = Vec::from_iter(items.iter().map(|_| OnceLock::new()));
    let waiting = Mutex::new(items.iter().zip(&results));
    let next = || waiting.lock().expect("taking one does not panic").next();
    std::thread::scope(|scope| {
        for _ in 0..threads.min(items.len()) {
            scope.spawn(|| {
                while let Some((item, result)) = next() {
                    result.get_or_init(|| job(item));
                }
            });
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// How many programs are built and tested at once. Each compiler takes some 300 MB of memory.
pub fn usual_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(8)
}
