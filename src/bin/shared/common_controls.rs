//! What works alike in all three games: quitting, help, muting, and the time for which a result stays.

use graphwin::*;

use super::help::Help;
use super::page::{self, Part};
use super::sounds::Sounds;

/// A result stays up for this many seconds. A game leaves a click that would dismiss it unread until
/// then, and does not throw it away, so a script that clicks at once just waits.
pub const RESULT_TIME: f64 = 1.0;
pub const FRAME_RATE: u64 = 60;

pub struct CommonControls {
    pub sounds: Sounds,
    pub has_quit: bool,
    help: &'static Help,
    main_window: GraphWin,
    /// The help, or another page that the game has opened.
    page: Option<GraphWin>,
}

impl CommonControls {
    pub fn new(main_window: &GraphWin, help: &'static Help) -> CommonControls {
        let (sounds, main_window) = (Sounds::default(), main_window.handle());
        CommonControls { sounds, has_quit: false, help, main_window, page: None }
    }

    /// Reads one key of a window, and gives it if it is for the game.
    pub fn check_key(&mut self, win: &GraphWin) -> Option<Key> {
        let key = win.check_key()?;
        self.pass_on(key, win.get_modifier())
    }

    /// Throws away the game's keys that are waiting in a window.
    pub fn forget_keys(&mut self, win: &GraphWin) {
        while let Some(key) = win.check_key() {
            self.pass_on(key, win.get_modifier());
        }
    }

    /// Acts on a key that every game has, and gives back any other that is play. A plain M is left to
    /// the game, in which it may be a letter.
    fn pass_on(&mut self, key: Key, modifier: Option<Key>) -> Option<Key> {
        match (modifier, key) {
            (Some(Key::Control), Key::Char('q' | 'Q')) => self.has_quit = true,
            (Some(Key::Control), Key::Char('m' | 'M')) => self.sounds.toggle_mute(),
            (Some(_), _) => {}
            (None, Key::F(1) | Key::Char('?')) => self.show_help(),
            // The page need not have the focus: the second half of a double click takes that back.
            (None, Key::Escape) if self.page.is_some() => self.page = None,
            (None, key) => return Some(key),
        }
        None
    }

    pub fn show_help(&mut self) {
        self.show_page("Help", &self.help.page());
    }

    pub fn show_page(&mut self, title: &str, parts: &[Part]) {
        self.page = Some(page::open(title, parts, &self.main_window));
    }

    pub fn is_showing_page(&self) -> bool {
        self.page.is_some()
    }

    /// Answers the page's own input. Any click, or any plain key but M, closes it.
    pub fn check_page(&mut self) {
        let Some(page) = self.page.take().filter(GraphWin::is_open) else { return };
        let is_clicked = page.check_mouse().is_some();
        match (page.check_key(), page.get_modifier()) {
            (Some(Key::Char('m' | 'M')), None) => self.sounds.toggle_mute(),
            (Some(_), None) => return page.close(),
            (Some(key), modifier) => _ = self.pass_on(key, modifier),
            (None, _) if is_clicked => return page.close(),
            (None, _) => {}
        }
        self.page = Some(page);
    }
}

/// Waits for the next frame while something moves, and otherwise rests until the player acts.
pub fn rest(is_moving: bool) {
    if is_moving { update_at(FRAME_RATE) } else { wait_for_input() }
}
