//! Opens and closes the Field, where the player last had it.

use graphwin::GraphWin;

use super::field::{self, Field};
use super::maze::Maze;
use crate::shared::layout::{self, Position};

#[derive(Default)]
pub struct FieldWindow {
    pub field: Option<Field>,
    /// Where the Field last opened, and where the player has dragged it, if anywhere.
    opened_at: Position,
    moved_to: Option<Position>,
}

impl FieldWindow {
    /// Opens a new Field, in place of any other.
    pub fn open(&mut self, maze: &Maze, panel: &GraphWin) -> &mut Field {
        let old_field = self.take();
        let beside_panel = || layout::beside(panel, field::WIDTH);
        self.opened_at = self.moved_to.unwrap_or_else(beside_panel);
        let field = self.field.insert(Field::open(maze, self.opened_at));
        // The old Field stays until the new one covers it, so the desktop does not flash between.
        field.win.flush();
        drop(old_field);
        field
    }

    /// The Field of the present maze, in front of other windows, even if it was closed or minimised.
    pub fn bring_back(&mut self, maze: &Maze, panel: &GraphWin) -> &mut Field {
        // A desktop that does not say where a window is does not let us raise it, but a new one shows.
        let can_stay =
            |win: &GraphWin| win.is_open() && (win.get_position().is_some() || win.has_focus());
        match self.field.take_if(|field| can_stay(&field.win)) {
            Some(field) => {
                field.win.raise();
                self.field.insert(field)
            }
            None => self.open(maze, panel),
        }
    }

    /// Takes the Field, which closes when it is dropped, and notes where the player has put it.
    pub fn take(&mut self) -> Option<Field> {
        let field = self.field.take()?;
        let position = field.win.get_position();
        if position != Some(self.opened_at) {
            self.moved_to = position;
        }
        Some(field)
    }
}
