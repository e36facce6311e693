//! One program's windows, clock and random numbers, and when its frames are shown.

mod changes;
mod ending;
mod handlers;
mod input;
mod pauses;
mod resting;

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

pub(crate) use changes::{Change, Placement, SharedShape};
pub(crate) use ending::LONGEST_UNSEEN;
pub(crate) use resting::note_activity;

use super::console::end_program;
use super::desktop::Desktop;
use super::driver::{Activity, Driver};
use super::hints::Caller;
use super::open_windows::OpenWindows;
use super::rng::Rng;
use super::window_state::{ClosedBy, SharedWindow, WindowState};
use super::{lock, pacing};
use crate::values::Error;

pub(crate) struct Runtime {
    pub open_windows: Arc<OpenWindows>,
    pub driver: Arc<dyn Driver>,
    pub rng: Mutex<Rng>,
    loop_state: Mutex<LoopState>,
}

// A program may catch a mistake's panic and carry on: no lock here is left poisoned or half-done.
impl std::panic::RefUnwindSafe for Runtime {}

/// What the library remembers from one call to the next.
#[derive(Default)]
struct LoopState {
    /// The open windows' generation when `wait_for_input` last returned.
    seen_generation: u64,
    took_input: bool,
    /// Since the program last asked anything of an open window.
    closed_polls: ending::Streak,
    /// Since a window last opened.
    unseen_calls: ending::Streak,
}

/// Makes a driver from the desktop's, the open windows and the seed.
type Wrapper = Box<dyn Fn(Arc<dyn Driver>, Arc<OpenWindows>, u64) -> Arc<dyn Driver> + Send + Sync>;

static AROUND_DESKTOP: OnceLock<Wrapper> = OnceLock::new();
static OF_PROCESS: OnceLock<Arc<Runtime>> = OnceLock::new();
/// Whether any runtime has a driver other than the desktop. Otherwise nobody needs to hear of each call.
static IS_ANY_SERVED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// When this thread's last `update_at` was due. Each thread keeps its own pace.
    static LAST_FRAME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    /// A test's own runtime, which hides the process's from this thread.
    static OF_THREAD: RefCell<Option<Arc<Runtime>>> = const { RefCell::new(None) };
}

impl Runtime {
    pub fn new(open_windows: Arc<OpenWindows>, driver: Arc<dyn Driver>, seed: u64) -> Arc<Runtime> {
        let rng = Mutex::new(Rng::new(seed));
        Arc::new(Runtime { open_windows, driver, rng, loop_state: Mutex::default() })
    }

    pub fn current() -> Arc<Runtime> {
        let of_thread = OF_THREAD.try_with(|runtime| runtime.borrow().clone()).ok().flatten();
        let runtime =
            of_thread.unwrap_or_else(|| OF_PROCESS.get_or_init(Runtime::for_person).clone());
        runtime.driver.enter();
        runtime
    }

    /// Tells the current runtime, if there is one, of a call that has no other use for it.
    #[inline]
    pub fn note_call() {
        if IS_ANY_SERVED.load(Ordering::Relaxed) {
            let _ = OF_THREAD.try_with(|runtime| {
                runtime.borrow().as_ref().or(OF_PROCESS.get()).inspect(|it| it.driver.enter());
            });
        }
    }

    fn for_person() -> Arc<Runtime> {
        let seed = Rng::seed_from_environment()
            .unwrap_or_else(|message| end_program(Error::invalid(message)))
            .unwrap_or_else(Rng::any_seed);
        let open_windows = Arc::new(OpenWindows::default());
        let desktop: Arc<dyn Driver> = Arc::new(Desktop::new(open_windows.clone()));
        let driver = match AROUND_DESKTOP.get() {
            Some(wrap) => wrap(desktop, open_windows.clone(), seed),
            None => desktop,
        };
        Runtime::new(open_windows, driver, seed)
    }

    /// Puts another driver between the program and the desktop. This must come before `main`.
    pub fn wrap_desktop(wrapper: Wrapper) {
        AROUND_DESKTOP.get_or_init(|| wrapper);
    }

    /// Runs the whole process with this runtime, and no desktop. This must come before `main`.
    pub fn serve_process(self: Arc<Runtime>) {
        IS_ANY_SERVED.store(true, Ordering::Relaxed);
        OF_PROCESS.get_or_init(|| self);
    }

    /// Runs `program` on this thread, with this runtime.
    pub fn serve<T>(self: Arc<Runtime>, program: impl FnOnce() -> T) -> T {
        struct Restore(Option<Arc<Runtime>>, Duration);
        impl Drop for Restore {
            fn drop(&mut self) {
                OF_THREAD.set(self.0.take());
                LAST_FRAME.set(self.1);
            }
        }
        IS_ANY_SERVED.store(true, Ordering::Relaxed);
        let _restore = Restore(OF_THREAD.replace(Some(self)), LAST_FRAME.take());
        // Nothing is left over from a test that ran on this thread before.
        pacing::note_pause();
        note_activity();
        program()
    }

    pub fn open(&self, title: String, size: (i32, i32)) -> Result<Arc<SharedWindow>, Error> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let window =
            Arc::new(SharedWindow::new(NEXT_ID.fetch_add(1, Ordering::Relaxed), title, size));
        self.driver.open(&window)?;
        let now = self.driver.players_time();
        window.lock().input.queues.iter_mut().for_each(|queue| queue.note_listening(now));
        self.open_windows.add(&window);
        lock(&self.loop_state).unseen_calls = Default::default();
        self.note_attention();
        self.driver.opened();
        let failure = window.lock().failure.clone();
        failure.map_or(Ok(window), Err)
    }

    pub fn close(&self, window: &SharedWindow, is_dropped: bool) {
        self.driver.enter();
        if window.lock().is_open() {
            self.driver.before_close(is_dropped);
        }
        window.lock().close(ClosedBy::Program);
        self.open_windows.remove(window, ClosedBy::Program);
        self.driver.present(false);
    }

    /// The program has dropped its last handle to a window, which it opened at this time and place.
    pub fn let_go(self: &Arc<Runtime>, window: &SharedWindow, opened_at: (Instant, Caller)) {
        // Nobody is meant to see a test's windows.
        let is_in_test = OF_PROCESS.get().is_none_or(|runtime| !Arc::ptr_eq(runtime, self));
        if !is_in_test && !std::thread::panicking() {
            let state = window.lock();
            state.watch.note_dropped(&state.title, state.is_open(), opened_at);
        }
        self.close(window, true);
    }

    /// Changes a window, and sees that the change reaches the screen if autoflush is on.
    #[inline]
    pub fn edit<T>(&self, window: &SharedWindow, change: impl FnOnce(&mut WindowState) -> T) -> T {
        self.driver.enter();
        let mut state = window.lock();
        let result = change(&mut state);
        let autoflush = state.scene.autoflush();
        drop(state);
        if autoflush {
            self.driver.changed();
        }
        result
    }

    /// Makes a frame for each window that has changed and is `wanted`, and starts it on its way.
    fn show(&self, wait: bool, wanted: impl Fn(&SharedWindow, &WindowState) -> bool) {
        self.driver.enter();
        let (mut has_frames, mut must_wait) = (false, wait);
        for window in self.open_windows.list().iter() {
            let mut state = window.lock();
            state.watch.was_given_time |= !wait;
            let is_wanted = wanted(window, &state);
            if is_wanted && !state.scene.autoflush() {
                state.watch.note_flush();
            }
            if state.scene.has_changes() && is_wanted {
                state.render();
                has_frames = true;
                // The event loop renders a first frame, and the scene must hold still until then.
                must_wait |= state.frame_wanted && !state.scene.autoflush();
            }
        }
        if has_frames || wait {
            self.driver.present(must_wait);
        }
    }

    /// Shows one window, or all, and returns once the frame is on the screen.
    pub fn update(&self, only: Option<&SharedWindow>) {
        self.before_pause(Duration::ZERO);
        self.show(true, |window, _| only.is_none_or(|only| only.id == window.id));
        self.driver.observe(Activity::Tick);
        self.note_idle_call(resting::CALLS_IN_AN_UPDATE);
        self.run_mouse_handlers();
        self.end_if_display_lost();
    }

    pub fn update_at(&self, period: Duration) {
        note_activity();
        self.update(None);
        // Counting from when the last frame was due keeps the rate true; a late one starts afresh.
        let due = LAST_FRAME.get().saturating_add(period).max(self.driver.now());
        LAST_FRAME.set(due);
        self.sleep_until(due);
    }

    pub fn sleep(&self, time: Duration) {
        self.driver.observe(Activity::Tick);
        self.before_pause(time);
        self.note_sleep(time);
        self.sleep_until(self.driver.now().saturating_add(time));
    }

    pub fn read_clock(&self) -> Duration {
        self.driver.observe(Activity::Tick);
        self.driver.now()
    }

    fn sleep_until(&self, end: Duration) {
        loop {
            let seen = self.open_windows.generation();
            self.run_mouse_handlers();
            self.show(false, |_, state| state.scene.autoflush());
            self.driver.block_until(seen, Some(end));
            self.end_if_display_lost();
            if self.driver.now() >= end {
                return self.run_mouse_handlers();
            }
        }
    }

    fn end_if_display_lost(&self) {
        if let Some(error) = self.open_windows.lost().filter(|_| !std::thread::panicking()) {
            end_program(error.clone());
        }
    }
}
