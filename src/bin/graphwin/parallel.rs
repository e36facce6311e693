//! Work on several threads.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, OnceLock};

/// Does `count` jobs, begun in order, on some threads. A job may wait for an earlier one.
pub fn in_parallel<T: Send + Sync>(
    count: usize,
    threads: usize,
    job: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let (results, next): (Vec<_>, _) =
        ((0..count).map(|_| OnceLock::new()).collect(), AtomicUsize::new(0));
    std::thread::scope(|scope| {
        for _ in 0..threads.min(count) {
            scope.spawn(|| {
                let places = std::iter::repeat_with(|| next.fetch_add(1, SeqCst));
                for place in places.take_while(|place| *place < count) {
                    results[place].get_or_init(|| job(place));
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
