//! A shape in words, as Python prints it.

use super::{Figure, Form};
use crate::values::Point;

/// Its kind and its values, where it is now. Each position and radius goes through `round`.
pub(crate) fn describe(figure: &Figure, round: fn(f64) -> f64) -> String {
    let points = figure.points().into_iter().map(|it| Point { x: round(it.x), y: round(it.y) });
    let points: Vec<Point> = points.collect();
    let rest = match &figure.form {
        Form::Dot(_) => return points[0].to_string(),
        Form::Circle { radius, .. } => format!(", {}", round(*radius)),
        Form::Sector(_, sweep) => format!(", {}, {}", sweep.start, sweep.extent),
        Form::Button(_, label) => format!(", '{}'", label.text),
        Form::Text { text, .. } => format!(", '{text}'"),
        Form::Entry { editor, .. } => format!(", {}", editor.columns),
        Form::Image { bitmap, .. } => format!(", {}, {}", bitmap.width, bitmap.height),
        _ => String::new(),
    };
    let points: Vec<String> = points.iter().map(Point::to_string).collect();
    format!("{}({}{rest})", figure.form.kind(), points.join(", "))
}
