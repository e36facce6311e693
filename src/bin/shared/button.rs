//! A labelled rectangle to click.

use graphwin::*;

pub struct Button {
    face: Rectangle,
    label: Text,
}

impl Button {
    /// Makes a button that is hidden until it is shown.
    pub fn new(p1: Point, p2: Point, words: &str, fill: &str, text_color: &str) -> Button {
        let face = Rectangle::new(p1, p2);
        face.set_fill(fill);
        let label = Text::new(face.get_center(), words);
        label.set_style("bold");
        label.set_text_color(text_color);
        Button { face, label }
    }

    pub fn show(&self, win: &GraphWin) {
        self.face.draw(win);
        self.label.draw(win);
    }

    /// A hidden button takes no clicks.
    pub fn clicked(&self, click: Point) -> bool {
        self.face.is_drawn() && self.face.contains(click)
    }

    pub fn hide(&self) {
        self.face.undraw();
        self.label.undraw();
    }
}
