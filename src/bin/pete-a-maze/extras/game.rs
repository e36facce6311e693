//! The main loop. As in the assignment, a control is known by its label.

use graphwin::*;

use super::chooser::Chooser;
use super::dealer::Dealer;
use super::field::Field;
use super::help::HELP;
use super::keyboard;
use super::maze::Maze;
use super::panel::{FullPanel, State};
use super::scorekeeper::{Outcome, Scorekeeper};
use crate::shared::common_controls::{self, CommonControls};
use crate::shared::layout;
use crate::shared::sounds::{FANFARE, Tune};

const STEP: Tune = &[(587, 35)];
const SENSOR: Tune = &[(185, 70), (147, 130)];
const FINISH: Tune = &[(523, 110), (784, 260)];

struct Game {
    panel: FullPanel,
    state: State,
    /// While this is shown, it takes the place of the state's own words.
    chooser: Option<Chooser>,
    /// The latest one. It stays here after its window has closed, for RESET and the best route.
    field: Option<Field>,
    common: CommonControls,
    dealer: Dealer,
    scorekeeper: Scorekeeper,
    player: String,
    outcome: Outcome,
}

/// Opens the Game Panel and plays until EXIT, or until the panel is closed.
pub fn play(dealer: Dealer, scorekeeper: Scorekeeper) {
    let player = scorekeeper.last_player();
    let panel = FullPanel::open(&player);
    let mut game = Game {
        common: CommonControls::new(&panel.plain.win, &HELP),
        panel,
        state: State::Initial,
        chooser: None,
        field: None,
        dealer,
        scorekeeper,
        player,
        outcome: Outcome::default(),
    };
    game.show(State::Initial);

    let mut has_acted = false;
    while game.panel.plain.win.is_open() && !game.common.has_quit {
        game.panel.refresh(game.common.sounds.notice());
        let is_moving = game.field.as_mut().is_some_and(Field::animate);
        // After one input there may be another, and no move must wait for a frame.
        if !has_acted {
            common_controls::rest(is_moving);
        }
        has_acted = game.answer_input();
    }
}

impl Game {
    /// Answers one click, key or close box, and says whether there was one.
    fn answer_input(&mut self) -> bool {
        self.common.check_page();
        let field = self.field.as_ref();
        // A click in either window could take the result away, so it waits until that has been seen.
        let must_wait = field.is_some_and(Field::is_result_fresh);
        if !must_wait && let Some(click) = self.panel.plain.win.check_mouse() {
            self.click_panel(click);
        } else if !must_wait && let Some(click) = field.and_then(|it| it.win.check_mouse()) {
            self.click_field(click);
        } else if let Some(key) = self.common.check_key(&self.panel.plain.win) {
            self.press_key(key);
        } else if let Some(key) = field.and_then(|it| self.common.check_key(&it.win)) {
            self.press_key(key);
        } else if self.state == State::Playing && field.is_some_and(|it| it.win.is_closed()) {
            self.close_field();
        } else {
            return false;
        }
        true
    }

    fn click_panel(&mut self, click: Point) {
        if let Some(chooser) = &mut self.chooser {
            chooser.click(click);
        }
        let control = self.panel.control_at(click);
        // A double click counts once, or it would press both NEW PLAYER and START!, say.
        if !self.panel.plain.win.was_double_click() || control == "EXIT" || control == "RESET" {
            self.press(&control);
        }
    }

    fn click_field(&mut self, click: Point) {
        if self.state == State::Playing {
            self.step(click);
        } else if self.field.as_ref().is_some_and(|field| !field.win.was_double_click()) {
            self.close_field();
        }
    }

    fn press_key(&mut self, key: Key) {
        if let Some(chooser) = &mut self.chooser {
            let control = chooser.press_key(key);
            self.press(control);
        } else if let (Some(step), Some(field)) = (keyboard::step(key, self.state), &self.field) {
            self.step(field.beside_pete(step));
        } else {
            self.press(keyboard::control(key, self.state));
        }
    }

    fn press(&mut self, control: &str) {
        // Whichever button goes on from the chooser takes what has been chosen there.
        if let ("Play" | "START!" | "NEW PLAYER", Some(chooser)) = (control, &self.chooser)
            && !chooser.confirm(&mut self.dealer)
        {
            return;
        }
        match (control, self.state) {
            ("EXIT", _) => self.common.has_quit = true,
            ("NEW PLAYER", _) => self.ask_for_name(),
            ("START!", _) => self.start(),
            ("RESET", _) => self.reset(),
            ("Level", _) => self.chooser = Some(self.panel.show_chooser(self.dealer.level)),
            ("Play", State::Initial | State::Naming) => self.show(State::Naming),
            ("Play", _) => self.open_field(Dealer::deal),
            ("New maze", _) => self.open_field(Dealer::deal_another),
            ("Back", state) if self.chooser.is_some() => self.show(state),
            ("Back", State::Naming) if self.field.is_none() => self.show(State::Initial),
            ("Back", State::Naming) => self.show(State::Over),
            ("Back", State::Over) => self.close_field(),
            ("Best route", _) => self.show_best_route(),
            ("Record", _) => self.common.show_page("Record", &self.scorekeeper.page(&self.player)),
            ("Help", _) => self.common.show_help(),
            ("Mute", _) => self.common.sounds.toggle_mute(),
            _ => {}
        }
    }

    /// Draws the panel in a state.
    fn show(&mut self, state: State) {
        (self.state, self.chooser) = (state, None);
        let score_file = &self.scorekeeper.score_file;
        match (state, &self.field) {
            (State::Naming, _) => self.panel.show_naming(&self.dealer.summary(), None),
            (State::Playing, Some(field)) => {
                let is_practice = self.scorekeeper.is_practice(&self.player, &field.maze);
                self.panel.show_playing(&self.player, field, is_practice);
            }
            (State::Over, Some(field)) => self.panel.show_over(field, &self.outcome, score_file),
            _ => self.panel.show_initial(&self.dealer.summary(), score_file),
        }
    }

    fn ask_for_name(&mut self) {
        self.close_field();
        self.panel.plain.name_box.set_text(&self.player);
        self.show(State::Naming);
    }

    fn start(&mut self) {
        let name = self.panel.typed_name();
        if name.is_empty() {
            self.chooser = None;
            self.panel.show_naming("", Some("A name cannot be blank.".into()));
        } else {
            self.player = name;
            self.open_field(Dealer::deal);
        }
    }

    /// A Field opens where the last one stood, and the first beside the panel.
    fn open_field(&mut self, deal: fn(&mut Dealer) -> Maze) {
        let last_place = self.field.as_ref().and_then(|field| field.win.get_position());
        let place = last_place.unwrap_or(layout::beside(&self.panel.plain.win, 400));
        self.field = Some(Field::open(deal(&mut self.dealer), place));
        self.show(State::Playing);
    }

    /// RESET: the same player and the same maze, from the start.
    fn reset(&mut self) {
        let Some(field) = &mut self.field else { return };
        field.reset();
        self.show(State::Playing);
    }

    fn close_field(&mut self) {
        let Some(field) = &self.field else { return };
        field.win.close();
        if self.state == State::Playing {
            self.outcome = Outcome { remark: "Nothing was saved.", place: None, warning: None };
            self.show(State::Over);
        }
    }

    /// Moves Pete toward a point of the Field.
    fn step(&mut self, toward: Point) {
        let Some(field) = &mut self.field else { return };
        let Some(cost) = field.step(toward) else { return };
        if field.score == cost {
            self.scorekeeper.note_first_move(&self.player, &field.maze);
        }
        self.common.sounds.play(if cost > 1 { SENSOR } else { STEP });
        if !field.is_finished() {
            return self.show(State::Playing);
        }
        self.common.sounds.play(if field.score == field.maze.par { FANFARE } else { FINISH });
        self.outcome = self.scorekeeper.finish(&self.player, &field.maze, field.score);
        self.show(State::Over);
        self.field.iter_mut().for_each(Field::hold_result);
    }

    fn show_best_route(&mut self) {
        let Some(field) = self.field.as_mut().filter(|field| field.is_finished()) else { return };
        field.show_best_route();
        self.scorekeeper.note_revealed(&self.player, &field.maze);
    }
}
