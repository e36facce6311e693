//! One program's windows, clock and dice, and the rules for waiting that every driver shares.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use crate::chance::Chance;
use crate::driver::{Activity, Desk, Desktop, Driver, Reader, Recorder, Source};
use crate::pane::{Closer, Pane, PaneState};
use crate::scene::{Event, Input};
use crate::values::{Error, ErrorKind, Point, end_program, lock};

/// A program that polls for this long, and this often, with no window left is ended.
const LAST_POLLS: (Duration, u32) = (Duration::from_secs(1), 3);

pub(crate) struct Runtime {
    pub desk: Arc<Desk>,
    pub driver: Arc<dyn Driver>,
    pub chance: Mutex<Chance>,
    habits: Mutex<Habits>,
}

/// What the library remembers from one call to the next.
#[derive(Default)]
struct Habits {
    /// When the last `update_at` was due.
    last_frame: Duration,
    /// The desk's news count when `wait_for_input` last returned.
    seen_news: u64,
    took_input: bool,
    /// When polling with no window began, and how many polls there have been.
    lonely_polls: Option<(Duration, u32)>,
}

type MouseHandler = Rc<RefCell<dyn FnMut(Point)>>;

static OF_PROCESS: OnceLock<Arc<Runtime>> = OnceLock::new();

thread_local! {
    /// A test's own runtime, which hides the process's from this thread.
    static OF_THREAD: RefCell<Option<Arc<Runtime>>> = const { RefCell::new(None) };
    /// Kept by the thread that set them, so that they need not be `Send`.
    static HANDLERS: RefCell<Vec<(Arc<Pane>, MouseHandler)>> = const { RefCell::new(Vec::new()) };
}

impl Runtime {
    pub fn new(desk: Arc<Desk>, driver: Arc<dyn Driver>, seed: u64) -> Arc<Runtime> {
        let chance = Mutex::new(Chance::new(seed));
        Arc::new(Runtime { desk, driver, chance, habits: Mutex::default() })
    }

    pub fn current() -> Arc<Runtime> {
        let of_thread = OF_THREAD.try_with(|runtime| runtime.borrow().clone()).ok().flatten();
        of_thread.unwrap_or_else(|| OF_PROCESS.get_or_init(Runtime::on_desktop).clone())
    }

    fn on_desktop() -> Arc<Runtime> {
        let seed = Chance::seed_from_environment()
            .unwrap_or_else(|message| end_program(Error::invalid(message)))
            .unwrap_or_else(Chance::any_seed);
        let desk = Arc::new(Desk::default());
        let driver: Arc<dyn Driver> = match std::env::var_os("GRAPHWIN_RECORD") {
            Some(path) if !path.is_empty() => {
                Arc::new(Recorder::new(desk.clone(), path.into(), seed))
            }
            _ => Arc::new(Desktop::new(desk.clone())),
        };
        Runtime::new(desk, driver, seed)
    }

    /// Only a script does this, before `main` has had the chance to start another runtime.
    pub fn serve_process(self: Arc<Runtime>) {
        OF_PROCESS.get_or_init(|| self);
    }

    /// Runs `program` on this thread, with this runtime.
    pub fn serve<T>(self: Arc<Runtime>, program: impl FnOnce() -> T) -> T {
        struct Restore(Option<Arc<Runtime>>);
        impl Drop for Restore {
            fn drop(&mut self) {
                OF_THREAD.set(self.0.take());
            }
        }
        let _restore = Restore(OF_THREAD.replace(Some(self)));
        program()
    }

    pub fn open(&self, title: String, size: (i32, i32)) -> Result<Arc<Pane>, Error> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let pane = Arc::new(Pane::new(NEXT_ID.fetch_add(1, Ordering::Relaxed), title, size));
        self.driver.open(&pane)?;
        self.desk.add(&pane);
        lock(&self.habits).lonely_polls = None;
        self.driver.changed();
        Ok(pane)
    }

    pub fn close(&self, pane: &Pane) {
        pane.lock().close(Closer::Program);
        self.desk.remove(pane);
        self.driver.present(false);
    }

    /// Changes a window, and sees that the change reaches the screen if autoflush is on.
    #[inline]
    pub fn edit<T>(&self, pane: &Pane, change: impl FnOnce(&mut PaneState) -> T) -> T {
        let mut state = pane.lock();
        let result = change(&mut state);
        let autoflush = state.autoflush;
        drop(state);
        if autoflush {
            self.driver.changed();
        }
        result
    }

    /// Makes a frame for each window that has changed and is `wanted`, and starts it on its way.
    /// Says whether any window had changed.
    fn show(&self, wait: bool, wanted: impl Fn(&Pane, &PaneState) -> bool) -> bool {
        let (mut has_changes, mut has_frames, mut must_wait) = (false, false, wait);
        for pane in self.desk.panes().iter() {
            let mut state = pane.lock();
            has_changes |= state.scene.has_changes();
            if state.scene.has_changes() && wanted(pane, &state) {
                state.render();
                has_frames = true;
                // The event loop renders a first frame, and the scene must hold still until then.
                must_wait |= state.frame_wanted && !state.autoflush;
            }
        }
        if has_frames || wait {
            self.driver.present(must_wait);
        }
        has_changes
    }

    /// Shows one window, or all, and returns once the frame is on the screen.
    pub fn update(&self, only: Option<&Pane>) {
        self.show(true, |pane, _| only.is_none_or(|only| only.id == pane.id));
        self.driver.observe(Activity::Glanced);
        self.run_mouse_handlers();
        self.end_if_display_lost();
    }

    pub fn update_at(&self, period: Duration) {
        self.update(None);
        let now = self.driver.now();
        let mut habits = lock(&self.habits);
        // Counting from when the last frame was due keeps the rate true; a late one starts afresh.
        let due = habits.last_frame.saturating_add(period).max(now);
        habits.last_frame = due;
        drop(habits);
        self.sleep_until(due);
    }

    pub fn sleep_until(&self, end: Duration) {
        loop {
            let seen = self.desk.news();
            self.run_mouse_handlers();
            self.show(false, |_, state| state.autoflush);
            self.driver.rest(seen, Some(end));
            self.end_if_display_lost();
            if self.driver.now() >= end {
                return self.run_mouse_handlers();
            }
        }
    }

    /// Looks at a window's input without waiting. `read` gives its answer, and whether that was
    /// some input to act on.
    pub fn poll<T>(
        &self,
        pane: &Pane,
        source: Source,
        read: impl FnOnce(&mut Input) -> (T, Option<Event>),
    ) -> T {
        let has_changes = self.show(false, |_, state| !state.autoflush);
        self.driver.collect_input();
        self.run_mouse_handlers();
        self.end_if_display_lost();
        let mut state = pane.lock();
        let (answer, event) = read(&mut state.input);
        let is_open = state.is_open();
        drop(state);
        if !is_open {
            self.end_if_polling_in_vain();
        }
        let is_queue = matches!(source, Source::Clicks | Source::Keys);
        let is_found = event.is_some();
        if let Some(event) = event {
            self.took(pane, source, event, Reader::Check);
        }
        if !(is_found && is_queue) {
            self.driver.observe(Activity::FoundNothing {
                pane: pane.id,
                source,
                idle: !has_changes,
            });
        }
        answer
    }

    /// Drops what is in one of a window's queues, and waits for something new there.
    pub fn wait_for<T>(
        &self,
        pane: &Pane,
        source: Source,
        read: impl Fn(&mut Input) -> Option<(T, Event)>,
    ) -> Result<T, Error> {
        self.driver.collect_input();
        let protected = self.driver.protected_input(pane.id, source);
        match source {
            Source::Clicks => pane.lock().input.clicks.keep_newest(protected),
            _ => pane.lock().input.keys.keep_newest(protected),
        }
        loop {
            let seen = self.desk.news();
            self.run_mouse_handlers();
            self.show(false, |_, _| true);
            let mut state = pane.lock();
            let (found, closed) =
                (read(&mut state.input), state.closed_by.map(|_| state.closed_error()));
            drop(state);
            if let Some((value, event)) = found {
                self.took(pane, source, event, Reader::Get);
                return Ok(value);
            }
            if let Some(error) = self.desk.lost().cloned().or(closed) {
                self.desk.lock().unnoticed_close = false;
                return Err(error);
            }
            self.driver.rest(seen, None);
        }
    }

    pub fn wait_for_input(&self) {
        self.driver.collect_input();
        let mut had_window = std::mem::take(&mut self.desk.lock().unnoticed_close);
        loop {
            let seen = self.desk.news();
            self.show(false, |_, _| true);
            self.end_if_display_lost();
            let has_window = !self.desk.panes().is_empty();
            had_window |= has_window;
            if !had_window {
                let message = "wait_for_input was called with no window open";
                end_program(Error::new(ErrorKind::Closed, message));
            }
            self.run_mouse_handlers();
            let mut habits = lock(&self.habits);
            if std::mem::take(&mut habits.took_input) || habits.seen_news != seen || !has_window {
                habits.seen_news = seen;
                drop(habits);
                self.desk.lock().unnoticed_close = false;
                return;
            }
            drop(habits);
            self.driver.rest(seen, None);
        }
    }

    pub fn is_open(&self, pane: &Pane) -> bool {
        self.driver.collect_input();
        self.run_mouse_handlers();
        self.end_if_display_lost();
        let source = Source::Openness;
        self.driver.observe(Activity::FoundNothing { pane: pane.id, source, idle: false });
        let is_open = pane.lock().is_open();
        if !is_open && self.desk.panes().is_empty() {
            self.desk.lock().unnoticed_close = false;
        }
        is_open
    }

    pub fn set_mouse_handler(&self, pane: &Arc<Pane>, handler: MouseHandler) {
        pane.lock().input.handler_clicks.get_or_insert_default();
        let mut handlers = HANDLERS.take();
        handlers.retain(|(other, _)| other.id != pane.id);
        handlers.push((pane.clone(), handler));
        HANDLERS.set(handlers);
    }

    fn run_mouse_handlers(&self) {
        // A copy, because a handler may set another.
        let handlers = HANDLERS.try_with(|handlers| handlers.borrow().clone()).unwrap_or_default();
        for (pane, handler) in &handlers {
            // A handler that is itself making this library call gets its next click afterwards.
            let Ok(mut handler) = handler.try_borrow_mut() else { continue };
            let next_click = || pane.lock().input.handler_clicks.as_mut()?.pop();
            while let Some(click) = next_click() {
                self.took(pane, Source::Clicks, Event::click(click), Reader::MouseHandler);
                handler(click);
            }
            if !pane.lock().is_open() {
                HANDLERS.with_borrow_mut(|all| all.retain(|(other, _)| other.id != pane.id));
            }
        }
    }

    fn took(&self, pane: &Pane, source: Source, event: Event, reader: Reader) {
        if !matches!(source, Source::Held(_)) {
            lock(&self.habits).took_input = true;
        }
        self.driver.observe(Activity::Took { pane, source, event, reader });
    }

    fn end_if_display_lost(&self) {
        if let Some(error) = self.desk.lost().filter(|_| !std::thread::panicking()) {
            end_program(error.clone());
        }
    }

    fn end_if_polling_in_vain(&self) {
        if !self.desk.panes().is_empty() || std::thread::panicking() {
            return;
        }
        let now = self.driver.now();
        let mut habits = lock(&self.habits);
        let (since, count) = habits.lonely_polls.get_or_insert((now, 0));
        *count = count.saturating_add(1);
        if now - *since >= LAST_POLLS.0 && *count >= LAST_POLLS.1 {
            drop(habits);
            let message = "every window is closed, but the program was still checking for input";
            end_program(Error::new(ErrorKind::Closed, message));
        }
    }
}
