//! The rule against models of winit's loops, after `platform_impl/macos/app_state.rs` and
//! `platform_impl/linux/x11/mod.rs`, on a clock of their own.

use std::cell::Cell;

use super::*;

const MS: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    MacOs,
    X11,
}

struct Model {
    order: Order,
    began: Instant,
    elapsed: Duration,
    flow: ControlFlow,
    progress: Cell<Progress>,
    has_launched: bool,
    is_woken: Cell<bool>,
    /// A request to present is met by this many calls of `about_to_wait`, as a new window is.
    turns_needed: u32,
    click_at: Option<Duration>,
    /// The click is already in the system's queue, and so comes with no wake-up.
    is_click_queued: bool,
    timeouts: Vec<Duration>,
}

fn models() -> [Model; 2] {
    [Order::MacOs, Order::X11].map(|order| Model {
        order,
        began: Instant::now(),
        elapsed: Duration::ZERO,
        flow: ControlFlow::Wait,
        progress: Cell::new(0),
        has_launched: true,
        is_woken: Cell::new(false),
        turns_needed: 0,
        click_at: None,
        is_click_queued: false,
        timeouts: Vec::new(),
    })
}

impl Model {
    fn advance(&self) {
        self.progress.set(self.progress.get() + 1);
    }

    fn wake(&self) {
        self.is_woken.set(self.order == Order::X11);
    }

    fn request(&mut self, turns_needed: u32) {
        self.turns_needed = turns_needed;
        self.wake();
    }

    fn dispatch(&mut self) {
        let has_come = self.click_at.take_if(|at| *at <= self.elapsed).is_some();
        if has_come || std::mem::take(&mut self.is_click_queued) {
            self.advance();
        }
    }

    fn about_to_wait(&mut self, seen: Option<Progress>) {
        if self.turns_needed == 1 {
            self.advance();
        }
        self.turns_needed = self.turns_needed.saturating_sub(1);
        let next_work = (self.turns_needed > 0).then(|| self.now() + MS);
        self.flow = control_flow(seen, self.progress(), next_work);
    }

    fn sleep(&mut self, timeout: Duration) {
        let asked = match self.flow {
            _ if self.is_woken.take() || self.is_click_queued => Some(self.elapsed),
            ControlFlow::Poll => Some(self.elapsed),
            ControlFlow::WaitUntil(time) => Some(time - self.began),
            ControlFlow::Wait => None,
        };
        let ends = [Some(self.elapsed + timeout), asked, self.click_at];
        self.elapsed = ends.into_iter().flatten().min().unwrap().max(self.elapsed);
    }

    fn pump(&mut self, timeout: Duration, seen: Option<Progress>) {
        self.timeouts.push(timeout);
        assert!(self.timeouts.len() < 1000, "{:?} spins", self.order);
        match self.order {
            Order::MacOs if !self.has_launched => self.has_launched = true,
            Order::MacOs => {
                self.dispatch();
                self.about_to_wait(seen);
                // What ends the sleep is dispatched only by the next pump.
                self.sleep(timeout);
            }
            Order::X11 => {
                self.sleep(timeout);
                self.dispatch();
                self.about_to_wait(seen);
            }
        }
    }

    /// Waits for the next progress, and gives the time on the model's clock.
    fn wait(&mut self, limit: Option<Duration>) -> Duration {
        let (seen, deadline) = (self.progress(), limit.map(|limit| self.now() + limit));
        run_until(self, deadline, |model| model.progress() != seen);
        self.elapsed
    }
}

impl Pumpable for Model {
    fn now(&self) -> Instant {
        self.began + self.elapsed
    }

    fn progress(&self) -> Progress {
        self.progress.get()
    }

    fn run(&mut self, timeout: Duration, seen: Progress) {
        self.pump(timeout, Some(seen));
    }
}

#[test]
fn without_the_rule_only_macos_sleeps_on_a_frame_that_it_has_shown() {
    let slept = models().map(|mut model| {
        model.request(1);
        model.pump(60_000 * MS, None);
        (model.progress(), model.elapsed)
    });
    assert_eq!(slept, [(1, 60_000 * MS), (1, Duration::ZERO)]);
}

#[test]
fn a_frame_is_shown_by_one_pump_that_does_not_sleep() {
    for mut model in models() {
        for _ in 0..3 {
            model.request(1);
            assert_eq!(model.wait(None), Duration::ZERO, "{:?}", model.order);
        }
        assert_eq!(model.timeouts, [Duration::ZERO; 3]);
    }
}

#[test]
fn a_first_window_is_waited_for_through_the_launch_and_no_longer() {
    for mut model in models() {
        model.has_launched = false;
        model.request(4);
        assert!(model.wait(None) <= 3 * MS, "{:?}", model.order);
        assert_eq!(model.progress(), 1);
    }
}

#[test]
fn a_click_ends_a_wait_as_it_comes() {
    for mut model in models() {
        model.is_click_queued = true;
        assert_eq!(model.wait(None), Duration::ZERO, "{:?}", model.order);
        model.click_at = Some(1234 * MS);
        assert_eq!(model.wait(None), 1234 * MS, "{:?}", model.order);
    }
}

#[test]
fn a_sleep_ends_on_time_in_a_few_limited_pumps() {
    for mut model in models() {
        model.request(1);
        model.wait(None);
        assert_eq!(model.wait(Some(20_001 * MS)), 20_001 * MS, "{:?}", model.order);
        assert!(model.timeouts.len() <= 15, "{:?}", model.timeouts);
        assert!(model.timeouts.iter().all(|timeout| *timeout <= PUMP_LIMITS.1));
    }
}

#[test]
fn a_sleep_of_no_time_still_collects_input() {
    for mut model in models() {
        model.is_click_queued = true;
        model.wait(Some(Duration::ZERO));
        assert_eq!(model.progress(), 1);
    }
}

#[test]
fn what_another_thread_does_just_before_a_pump_is_not_slept_on() {
    for mut model in models() {
        let asked = Cell::new(0);
        run_until(&mut model, None, |model| {
            let is_done = model.progress() > 0;
            if asked.replace(asked.get() + 1) == 1 {
                model.advance();
                model.wake();
            }
            is_done
        });
        assert_eq!(model.elapsed, Duration::ZERO, "{:?}", model.order);
    }
}

#[test]
fn a_loop_on_its_own_thread_never_polls() {
    let soon = Instant::now();
    assert_eq!(control_flow(None, 7, None), ControlFlow::Wait);
    assert_eq!(control_flow(None, 7, Some(soon)), ControlFlow::WaitUntil(soon));
}
