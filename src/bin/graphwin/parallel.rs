//! Work on several threads.

use std::sync::{Condvar, Mutex, OnceLock};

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

/// Lets only so many threads do something at once.
pub struct Semaphore {
    free: Mutex<usize>,
    freed: Condvar,
}

impl Semaphore {
    pub fn new(count: usize) -> Semaphore {
        Semaphore { free: Mutex::new(count), freed: Condvar::new() }
    }

    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        let free = self.free.lock().and_then(|free| self.freed.wait_while(free, |free| *free == 0));
        *free.expect("counting does not panic") -= 1;
        let result = work();
        *self.free.lock().expect("counting does not panic") += 1;
        self.freed.notify_one();
        result
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
