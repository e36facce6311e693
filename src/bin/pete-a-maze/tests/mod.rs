mod effects;
mod finish;
mod levels;
mod panel;
mod record;
mod rules;
mod score_file;

use std::fs;
use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use graphwin::testing::{App, Window, headless};
use tempfile::TempDir;

use crate::extras::dealer::Dealer;
use crate::extras::level::Level;
use crate::extras::scorekeeper::Scorekeeper;

/// In every test it is 2026-12-30, and the record is beside the scores.
fn play(score_file: &Path, maze: u64) -> impl FnOnce() + Send + use<> {
    let today = || NaiveDate::from_ymd_opt(2026, 12, 30).unwrap();
    let scorekeeper = Scorekeeper::new(score_file.into(), score_file.with_file_name("record.txt"));
    move || crate::extras::game::play(Dealer::new(Level::Any, maze, today), scorekeeper)
}

/// The game under test, with a score file of its own.
struct Table {
    app: App,
    panel: Window,
    file: PathBuf,
    _folder: TempDir,
}

impl Table {
    fn new(maze: u64, scores: &[u8]) -> Table {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("top_scores.txt");
        fs::write(&file, scores).unwrap();
        let app = App::start(play(&file, maze));
        Table { panel: app.window("Game Panel"), app, file, _folder: folder }
    }

    /// Ends the program, and starts it again with the same files.
    fn restart(&mut self, maze: u64) {
        self.panel.close();
        self.app = App::start(play(&self.file, maze));
        self.panel = self.app.window("Game Panel");
    }

    fn start(&self, name: &str) -> Window {
        self.panel.click_text("NEW PLAYER");
        self.panel.type_text(name);
        self.panel.click_text("START!");
        self.app.window("The Field")
    }

    fn saved(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.file).unwrap()).into_owned()
    }

    fn record_file(&self) -> PathBuf {
        self.file.with_file_name("record.txt")
    }

    fn score(&self) -> u64 {
        self.panel
            .texts()
            .iter()
            .find_map(|text| text.strip_prefix("Score: ")?.parse().ok())
            .unwrap()
    }
}

/// The borders that have a sensor in the Field of a maze.
fn sensors_of(number: u64) -> Vec<String> {
    headless(|| {
        graphwin::seed(number);
        crate::assignment::create_field(0, 0).2
    })
}

/// Along the top row, then down the last column.
fn walk_to_goal(field: &Window) {
    for (x, y) in [(380, 20); 9].into_iter().chain([(380, 380); 9]) {
        field.click(x, y);
    }
}

/// The keys that make par in maze 177, which is 18.
const BEST_OF_177: &str = "dssssddsssddddddss";

fn pete(field: &Window) -> (i32, i32) {
    let center = field.shapes().into_iter().find(|shape| shape.fill == "gold").unwrap().center;
    (center.x as i32, center.y as i32)
}
