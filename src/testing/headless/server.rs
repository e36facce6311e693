//! Answers a judge's requests, on the program's side of a link.

use std::sync::Arc;

use super::{Headless, describe, dump};
use crate::engine::gif_recorder::Stay;
use crate::engine::lock;
use crate::engine::runtime::LONGEST_UNSEEN;
use crate::engine::window_state::SharedWindow;
use crate::testing::protocol::{Move, Reply, Request, Status, WindowId};
use crate::testing::turn::{BUSY_LIMIT, GRACE, PendingInput, StopWhen, UNREAD_LIMIT};

impl Headless {
    pub fn reply(&self, request: Request) -> Reply {
        let window = |id| self.window(id);
        match request {
            Request::Move(next) => {
                let was_read = self.ending().is_some() || self.make_move(next);
                let state = lock(&self.state);
                let since_input = state.clock.now.saturating_sub(state.input_time);
                let windows = state.windows.iter().map(|it| describe::window(it)).collect();
                let status =
                    Status { was_read, since_input, windows, ending: state.ending.clone() };
                drop(state);
                // The judge may end the process after any move, so the GIF must be up to date.
                self.add_to_gif(Stay::ForGood);
                Reply::Status(status)
            }
            Request::Shapes(id) => Reply::Shapes(
                window(id).map(|it| describe::shapes(&it.lock().scene)).unwrap_or_default(),
            ),
            Request::Texts(id) => {
                Reply::Texts(window(id).map(|it| describe::texts(&it)).unwrap_or_default())
            }
            Request::IsVisible(id, depths) => {
                Reply::IsVisible(window(id).is_some_and(|it| describe::is_visible(&it, &depths)))
            }
            Request::Picture(id) => {
                Reply::Picture(window(id).and_then(|it| describe::picture(&it)))
            }
            Request::History(id) => Reply::History(self.history.of_window(id)),
            Request::Sounds => Reply::Sounds(lock(&self.state).sounds.names()),
            Request::Dump => Reply::Dump(dump::windows(&self.open_windows.list())),
        }
    }

    /// False if the program left an input unread.
    pub fn make_move(&self, next: Move) -> bool {
        match next {
            Move::Give { window, action, nowait } => {
                return self.window(window).is_none_or(|it| self.perform(&it, action, nowait));
            }
            Move::Answer { line, nowait } => return self.answer(line, nowait),
            Move::Start => self.await_start(),
            Move::PassTime(time) => self.run_for(StopWhen::Time, time),
            Move::PassPolls(count) => self.run_for(StopWhen::Polls(count), UNREAD_LIMIT),
            // A program with a mouse handler takes input all the time.
            Move::AwaitIdle if self.has_mouse_handler() => {}
            Move::AwaitIdle => {
                self.run_for(StopWhen::Idle(PendingInput::read(0, None)), BUSY_LIMIT)
            }
            Move::AwaitClose(id) if self.is_closed(id) => {}
            Move::AwaitClose(id) => self.run_for(StopWhen::Closed(id), GRACE),
            // The library itself may be about to end it.
            Move::AwaitEnd if self.is_abandoned() => {
                self.run_for(StopWhen::End, LONGEST_UNSEEN + GRACE)
            }
            Move::AwaitEnd => self.run_for(StopWhen::End, GRACE),
            Move::RestartHistory => self.history.restart(&self.open_windows.list()),
            Move::Nothing => {}
        }
        true
    }

    fn window(&self, id: WindowId) -> Option<Arc<SharedWindow>> {
        lock(&self.state).windows.iter().find(|window| window.id == id).cloned()
    }

    fn has_mouse_handler(&self) -> bool {
        self.open_windows.list().iter().any(|it| it.lock().input.handler_clicks.is_some())
    }

    fn is_abandoned(&self) -> bool {
        self.open_windows.list().is_empty() && self.open_windows.lock().player_closed_last
    }
}
