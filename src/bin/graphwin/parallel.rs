//! Work on several threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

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
