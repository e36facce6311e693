//! How time passes between a script's lines.

use std::time::Duration;

use super::executor::Executor;
use super::interpreter::Outcome;
use super::program::Program;
use crate::testing::awake::Moment;
use crate::testing::protocol::{Drawn, Ending, Move, Shape, WindowInfo};
use crate::testing::script::Claim;

/// The program's clock runs this long between two tries of a line.
pub(super) const TRY_EVERY: Duration = Duration::from_millis(100);
/// And this long between two looks at something that is watched, which is less than a frame.
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// `wait until` gives up after so long on the program's clock.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// `wait until still` also gives up after so much real time.
const LONGEST_WAIT_FOR_STILLNESS: Duration = Duration::from_secs(10);
/// A move itself may take this long, in a loop with no pause.
const LONGEST_MOVE: Duration = Duration::from_millis(50);
/// A `wait` that begins later than this after its move has missed an animation.
const LATE: Duration = Duration::from_millis(250);

/// Where a test stands with the program.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    /// A move has just been made.
    Moved,
    /// The program may still be busy with it, so the next move must wait.
    Watching,
    Settled,
    /// The script has named this moment, so a check looks once.
    Named,
    /// The same, by a `wait` that began so long after the move.
    NamedLate(Duration),
}

impl Executor<'_> {
    /// Follows each line of a test. After a move, it lets the program run until it asks for input,
    /// unless the coming lines watch what it does meanwhile.
    pub fn settle(
        &mut self,
        outcome: Outcome,
        is_watched: impl Fn() -> bool,
    ) -> Result<Outcome, Ending> {
        if self.timing == Timing::Moved {
            self.timing = Timing::Watching;
            if !is_watched() {
                self.await_idle();
            }
        }
        self.unless_ended(outcome)
    }

    pub(super) fn await_idle(&mut self) {
        if self.rules.is_test && self.timing == Timing::Watching {
            self.program.make_move(Move::AwaitIdle);
        }
        self.timing = Timing::Settled;
    }

    pub(super) fn wait(&mut self, wait: Move) {
        self.timing = match (self.timing, self.program.since_input) {
            (Timing::Settled, delay) if self.rules.is_test && delay > LATE => {
                Timing::NamedLate(delay)
            }
            (late @ Timing::NamedLate(_), _) => late,
            _ => Timing::Named,
        };
        self.program.make_move(wait);
    }

    pub(super) fn run_until(&mut self, time: Duration) -> Result<(), String> {
        let now = self.program.since_input;
        if now > time + LONGEST_MOVE {
            return Err(format!("{} ms had passed already since the last input", now.as_millis()));
        }
        self.timing = Timing::Named;
        self.program.make_move(Move::PassTime(time.saturating_sub(now)));
        Ok(())
    }

    /// Lets the program run until one of the claims holds, and gives that. `None` if the time ran out.
    pub(super) fn watch<'c>(
        &mut self,
        claims: &'c [Claim],
        mut left: Duration,
    ) -> Option<&'c Claim> {
        loop {
            let claim = self.first_that_holds(claims, true);
            if claim.is_some() || left.is_zero() || !self.program.is_running() {
                return claim;
            }
            self.program.make_move(Move::PassTime(left.min(LOOK_EVERY)));
            left = left.saturating_sub(LOOK_EVERY);
        }
    }

    pub(super) fn await_stillness(&mut self) {
        self.timing = Timing::Settled;
        let (program, began) = (&mut self.program, Moment::now());
        let scenes = |program: &Program| -> Vec<Vec<Drawn>> {
            let scene =
                |it: &WindowInfo| program.shapes(it.id).iter().map(Shape::to_drawn).collect();
            program.open_windows().map(scene).collect()
        };
        let mut before = scenes(program);
        for _ in 0..LONGEST_WAIT.as_millis() / TRY_EVERY.as_millis() {
            program.make_move(Move::PassTime(TRY_EVERY));
            program.make_move(Move::AwaitIdle);
            let now = scenes(program);
            if now == before || began.elapsed() > LONGEST_WAIT_FOR_STILLNESS {
                return;
            }
            before = now;
        }
    }
}
