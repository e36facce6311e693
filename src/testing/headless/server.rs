//! Answers a judge's requests, on the program's side of a link.

use std::sync::Arc;

use super::frame_history::FrameHistory;
use super::{Host, Player, actions, describe, dump};
use crate::engine::open_windows::OpenWindows;
use crate::engine::runtime::Runtime;
use crate::testing::protocol::{Move, Reply, Request, Setup, Status};

pub(crate) struct Server {
    pub player: Player,
    history: Arc<FrameHistory>,
}

impl Server {
    /// Also gives the runtime that the program must use.
    pub fn new(host: Host, setup: Setup) -> (Server, Arc<Runtime>) {
        let open_windows = Arc::new(OpenWindows::default());
        let player = Player::new(open_windows.clone(), host, setup.timeout);
        let runtime = Runtime::new(open_windows.clone(), player.driver(), setup.seed);
        if setup.takes_answers {
            player.take_over_console();
        }
        if setup.has_one_clock {
            player.ignore_real_time();
        }
        let history = Arc::new(FrameHistory::default());
        if setup.keeps_history {
            let history = history.clone();
            player.on_each_change(move || history.note_changes(&open_windows.list()));
        }
        (Server { player, history }, runtime)
    }

    pub fn answer(&self, request: Request) -> Reply {
        let window = |id| self.player.window(id);
        match request {
            Request::Move(next) => Reply::Status(Status {
                was_read: self.player.ending().is_some() || self.make_move(next),
                since_input: self.player.since_input(),
                windows: self.player.windows().iter().map(|it| describe::window(it)).collect(),
                ending: self.player.ending(),
            }),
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
            Request::Sounds => Reply::Sounds(self.player.sounds()),
            Request::Dump => Reply::Dump(dump::windows(&self.player.open_windows())),
        }
    }

    /// False if the program left an input unread.
    fn make_move(&self, next: Move) -> bool {
        let player = &self.player;
        match next {
            Move::Give { window, action, nowait } => {
                let window = player.window(window);
                return window.is_none_or(|it| actions::perform(player, &it, action, nowait));
            }
            Move::Answer { line, nowait } => return player.answer(&line, nowait),
            Move::Start => player.await_start(),
            Move::PassTime(time) => player.pass_time(time),
            Move::PassPolls(count) => player.pass_polls(count),
            Move::AwaitIdle => player.await_idle(),
            Move::AwaitClose(window) => player.await_close(window),
            Move::AwaitEnd => player.await_end(),
            Move::RestartHistory => self.history.restart(&player.open_windows()),
            Move::Nothing => {}
        }
        true
    }
}
