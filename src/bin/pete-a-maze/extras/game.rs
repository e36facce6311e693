//! The full game's main loop.

use graphwin::*;

use super::chooser::Answer;
use super::dealer::Dealer;
use super::field::Field;
use super::field_window::FieldWindow;
use super::help::HELP;
use super::keyboard::{self, Shortcut};
use super::maze::{self, Maze};
use super::panel::{Control, Panel, State};
use super::par::Cell;
use super::record::Record;
use super::scorekeeper::{Outcome, Scorekeeper};
use crate::shared::common_controls::{self, CommonControls};
use crate::shared::page::Part;
use crate::shared::sounds::{FANFARE, Tune};

const STEP: Tune = &[(587, 35)];
const SENSOR: Tune = &[(185, 70), (147, 130)];
const FINISH: Tune = &[(523, 110), (784, 260)];

struct Game {
    panel: Panel,
    window: FieldWindow,
    common: CommonControls,
    dealer: Dealer,
    scorekeeper: Scorekeeper,
    player: String,
    maze: Option<Maze>,
    /// The way that Pete took, if the last run reached the goal.
    finished_route: Option<Vec<Cell>>,
    outcome: Outcome,
}

/// Opens the Game Panel and plays until EXIT, or until the panel is closed.
pub fn play(dealer: Dealer, scorekeeper: Scorekeeper) {
    let panel = Panel::open();
    let mut game = Game {
        common: CommonControls::new(&panel.win, &HELP),
        panel,
        window: FieldWindow::default(),
        dealer,
        scorekeeper,
        player: String::new(),
        maze: None,
        finished_route: None,
        outcome: Outcome::default(),
    };
    game.show(State::Initial);

    let mut has_acted = false;
    while game.panel.win.is_open() && !game.common.has_quit {
        game.panel.refresh(game.common.sounds.notice());
        // After one input there may be another, and no move must wait for a frame.
        if !has_acted {
            common_controls::rest(game.window.field.as_ref().is_some_and(Field::is_moving));
        }
        has_acted = game.answer_input();
        game.window.field.iter_mut().for_each(Field::animate);
    }
}

impl Game {
    /// Answers one click, key or close box, and says whether there was one.
    fn answer_input(&mut self) -> bool {
        self.common.check_page();
        let field = self.window.field.as_ref();
        if let Some(click) = self.check_click(&self.panel.win) {
            self.click_panel(click);
        } else if let Some(click) = field.and_then(|field| self.check_click(&field.win)) {
            self.click_field(click);
        } else if let Some(key) = self.check_key() {
            self.press_key(key);
        } else if self.window.field.as_ref().is_some_and(|field| field.win.is_closed()) {
            self.close_field();
        } else {
            return false;
        }
        true
    }

    /// A click in either window could take the result away, so it waits until that has had its time.
    fn check_click(&self, win: &GraphWin) -> Option<Point> {
        let must_wait = self.window.field.as_ref().is_some_and(Field::is_result_fresh);
        if must_wait { None } else { win.check_mouse() }
    }

    /// Keys count whichever window has the focus.
    fn check_key(&mut self) -> Option<Key> {
        let key = self.common.check_key(&self.panel.win);
        key.or_else(|| self.common.check_key(&self.window.field.as_ref()?.win))
    }

    fn click_panel(&mut self, click: Point) {
        let control = self.panel.control_at(click);
        // A double click counts once, or it would press both NEW PLAYER and START!, say.
        if self.panel.win.was_double_click()
            && !matches!(control, Some(Control::Exit | Control::Reset))
        {
            return;
        }
        if let Some(control) = control {
            self.press(control);
        } else if let Some(answer) = self.panel.click_chooser(click) {
            self.choose(answer);
        }
    }

    fn click_field(&mut self, click: Point) {
        let Some(field) = &self.window.field else { return };
        if !field.is_finished() {
            self.step(click);
        } else if !field.win.was_double_click() {
            self.close_field();
        }
    }

    fn press_key(&mut self, key: Key) {
        if let Some(chooser) = &mut self.panel.chooser {
            if let Some(answer) = chooser.press(key) {
                self.choose(answer);
            }
            return;
        }
        match keyboard::shortcut(key, self.panel.state) {
            Some(Shortcut::Press(control)) => self.press(control),
            Some(Shortcut::Mute) => self.common.sounds.toggle_mute(),
            Some(Shortcut::LeaveNaming) if self.maze.is_none() => self.show(State::Initial),
            Some(Shortcut::LeaveNaming) => self.show(State::Over),
            Some(Shortcut::Step { right, down }) => {
                let from = self.window.field.as_ref().map(Field::pete_cell);
                let to = from.map(|(column, row)| (column + right, row + down));
                if let Some(cell) = to.filter(maze::is_inside) {
                    self.step(maze::center(cell));
                }
            }
            None => {}
        }
    }

    fn press(&mut self, control: Control) {
        match control {
            Control::Exit => self.common.has_quit = true,
            Control::Green => self.press_green(),
            Control::Reset => self.reset(),
            Control::Level => self.panel.show_chooser(&self.dealer),
            Control::NewMaze => {
                let maze = self.dealer.deal_another();
                self.begin(maze);
            }
            Control::BestRoute => self.reveal_best_route(),
            Control::Record => self.show_record(),
            Control::Help => self.common.show_help(),
        }
    }

    /// Draws the panel in a state. Naming keeps what has been typed.
    fn show(&mut self, state: State) {
        let (panel, score_file) = (&mut self.panel, &self.scorekeeper.score_file);
        match (state, &self.maze) {
            (State::Naming, _) => panel.show_naming(&panel.typed_name(), &self.dealer),
            (State::Playing, Some(maze)) => {
                let score = self.window.field.as_ref().map_or(0, |field| field.score);
                let is_practice = self.scorekeeper.is_practice(&self.player, maze);
                panel.show_playing(&self.player, maze, score, is_practice);
            }
            (State::Over, Some(maze)) => {
                panel.show_over(maze, &self.outcome, self.finished_route.is_some(), score_file);
            }
            _ => panel.show_initial(&self.dealer, score_file),
        }
    }

    /// NEW PLAYER or START!. What has been chosen or typed in the chooser counts.
    fn press_green(&mut self) {
        if let Some(chooser) = &mut self.panel.chooser {
            let Some(answer) = chooser.confirm() else { return };
            self.tell_dealer(answer);
        }
        if self.panel.state == State::Naming { self.start() } else { self.ask_for_name() }
    }

    fn ask_for_name(&mut self) {
        self.close_field();
        self.panel.show_naming(&self.player, &self.dealer);
    }

    fn start(&mut self) {
        let name = self.panel.typed_name();
        if name.is_empty() {
            self.show(State::Naming);
            return self.panel.refuse_blank_name();
        }
        self.player = name;
        let maze = self.dealer.deal();
        self.begin(maze);
    }

    fn tell_dealer(&mut self, answer: Answer) {
        match answer {
            Answer::Choice(choice) => {
                (self.dealer.choice, self.dealer.typed_number) = (choice, None)
            }
            Answer::Number(number) => self.dealer.typed_number = Some(number),
            Answer::Back => {}
        }
    }

    fn choose(&mut self, answer: Answer) {
        self.tell_dealer(answer);
        match self.panel.state {
            state if answer == Answer::Back => self.show(state),
            State::Initial | State::Naming => self.show(State::Naming),
            State::Playing | State::Over => {
                let maze = self.dealer.deal();
                self.begin(maze);
            }
        }
    }

    fn begin(&mut self, maze: Maze) {
        self.window.open(self.maze.insert(maze), &self.panel.win);
        self.begin_run();
    }

    /// RESET: the same player and the same maze, from the start.
    fn reset(&mut self) {
        let Some(maze) = &self.maze else { return };
        self.window.bring_back(maze, &self.panel.win).reset();
        self.begin_run();
    }

    fn begin_run(&mut self) {
        (self.finished_route, self.outcome) = (None, Outcome::default());
        self.show(State::Playing);
    }

    fn close_field(&mut self) {
        self.window.take();
        if self.panel.state == State::Playing {
            self.outcome.verdict = "You gave up, so nothing was recorded.".into();
            self.show(State::Over);
        }
    }

    /// Moves Pete toward a point of the Field.
    fn step(&mut self, toward: Point) {
        let (Some(field), Some(maze)) = (&mut self.window.field, &self.maze) else { return };
        let Some(cost) = field.step(toward) else { return };
        if field.score == cost {
            self.scorekeeper.note_first_move(&self.player, maze);
        }
        self.common.sounds.play(if cost > 1 { SENSOR } else { STEP });
        if field.is_finished() { self.finish() } else { self.show(State::Playing) }
    }

    /// Pete is on the red cell.
    fn finish(&mut self) {
        let (Some(field), Some(maze)) = (&mut self.window.field, &self.maze) else { return };
        self.outcome = self.scorekeeper.finish(&self.player, maze, field.score);
        let route = self.finished_route.insert(field.route.clone());
        field.show_result(route, &[]);
        if field.score == maze.par {
            field.celebrate();
        }
        self.common.sounds.play(if field.score == maze.par { FANFARE } else { FINISH });
        self.show_result();
    }

    fn reveal_best_route(&mut self) {
        let (Some(route), Some(maze)) = (&self.finished_route, &self.maze) else { return };
        self.window.bring_back(maze, &self.panel.win).show_result(route, &maze.best_route);
        self.scorekeeper.note_revealed(&self.player, maze);
        self.outcome.remark = "(dots make par)".into();
        self.show_result();
    }

    fn show_result(&mut self) {
        self.show(State::Over);
        self.window.field.iter_mut().for_each(Field::hold_result);
    }

    fn show_record(&mut self) {
        let page = match Record::read(&self.scorekeeper.record_file, &self.player) {
            Ok(record) => record.page(&self.player),
            Err(error) => vec![Part::Paragraph(format!("The game {error}."))],
        };
        self.common.show_page("Record", &page);
    }
}
