//! The shapes that are drawn but cannot be seen, each with the reason.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::findings::{described, place_drawn, shortened};
use super::panel::Line;
use crate::engine::lock;
use crate::engine::paint::Bitmap;
use crate::engine::render::{self, Hidden, Renderer};
use crate::engine::scene::{Depth, Figure, Form, Scene};
use crate::engine::window_state::SharedWindow;
use crate::values::{Coords, Point, Rect, quoted};

/// For one window.
const LONGEST_SEARCH: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Hidden(Hidden),
    /// It could be seen nowhere. The words follow the shape's name.
    Lack(&'static str),
}

/// The shapes that one call drew and that are unseen for one reason.
struct Finding {
    drawn_at: String,
    first: Depth,
    reason: Reason,
    others: usize,
}

pub(super) fn lines(windows: &[Arc<SharedWindow>]) -> Vec<Line> {
    let mut lines = Vec::new();
    for window in windows {
        let state = window.lock();
        let (title, scene) = (quoted(&state.title), state.scene.snapshot());
        if state.awaits_update() && state.watch.is_update_overdue() {
            lines.push(Line::Subject(format!("What is new in {title}")));
            lines.push(Line::Detail("is waiting for update(), since autoflush is off".into()));
        }
        drop(state);
        let mut renderer = Renderer::prepared(&scene, 1.0, false);
        let ((findings, checked), count) = (search(&scene, &mut renderer), scene.items.len());
        let place = if windows.len() > 1 { format!(", in {title}") } else { String::new() };
        for Finding { drawn_at, first, reason, others } in findings {
            let more = if others > 0 { format!(", with {others} more like it") } else { "".into() };
            lines.push(Line::Subject(described(&lock(&scene.items[&first]).figure)));
            lines.push(Line::Detail(explained(reason, first, &scene, &mut renderer)));
            lines.push(Line::Detail(format!("drawn at {drawn_at}{place}{more}")));
        }
        if checked < count {
            let note = format!("Of {count} shapes in {title}, there was time to check {checked}.");
            lines.push(Line::Note(note));
        }
    }
    if lines.is_empty() {
        lines.push(Line::Note("None. If a shape is missing, has its draw been called?".into()));
    }
    lines
}

/// Also says how many figures there was time for.
fn search(scene: &Scene, renderer: &mut Renderer) -> (Vec<Finding>, usize) {
    let (mut findings, mut checked, began) = (Vec::<Finding>::new(), 0, Instant::now());
    for (&depth, item) in scene.items.iter().take_while(|_| began.elapsed() < LONGEST_SEARCH) {
        checked += 1;
        let Some(reason) = reason_for(depth, scene, renderer) else { continue };
        let drawn_at = place_drawn(&lock(item));
        match findings.iter_mut().find(|it| it.drawn_at == drawn_at && it.reason == reason) {
            Some(finding) => finding.others += 1,
            None => findings.push(Finding { drawn_at, first: depth, reason, others: 0 }),
        }
    }
    // A game keeps many shapes off its window on purpose.
    findings.sort_by_key(|it| it.reason == Reason::Hidden(Hidden::Outside));
    (findings, checked)
}

/// Whatever else is wrong with an unseen shape, it is off the window if its middle is.
fn reason_for(depth: Depth, scene: &Scene, renderer: &mut Renderer) -> Option<Reason> {
    let figure = lock(&scene.items[&depth]).figure.clone();
    let lack = lack_of(&figure).map(Reason::Lack);
    let reason = lack.or_else(|| renderer.why_hidden(scene, depth).map(Reason::Hidden))?;
    let Point { x, y } =
        Rect::holding(&figure.hull(scene.coords, render::pixel_size(&figure))).center();
    let is_inside =
        Rect::sized(0, 0, scene.size.0 + 1, scene.size.1 + 1).contains(x as i32, y as i32);
    Some(if is_inside { reason } else { Reason::Hidden(Hidden::Outside) })
}

/// A box of no width is still drawn, as a line.
fn lack_of(figure: &Figure) -> Option<&'static str> {
    let [first, second] = figure.form.corners().map(|corner| figure.coords.to_exact(corner));
    let Point { x, y } = first.minus(second);
    let has_color = match &figure.form {
        Form::Image { bitmap, .. } => bitmap.pixels().iter().any(|it| *it < Bitmap::CLEAR),
        Form::Entry { .. } | Form::Button(..) => true,
        _ => figure.fill.pixel().or(figure.ink()).is_some(),
    };
    match (&figure.form, x.abs() < 0.5, y.abs() < 0.5) {
        (Form::Text { text, .. }, ..) if text.trim().is_empty() => Some("has no text"),
        _ if !has_color || figure.opacity == 0.0 => Some("is transparent"),
        (Form::Dot(_) | Form::Text { .. } | Form::Entry { .. } | Form::Image { .. }, ..) => None,
        (_, true, true) => Some("has no size"),
        (Form::Line(..) | Form::Polyline(_), ..) | (_, false, false) => None,
        (_, true, _) => Some("has no width"),
        _ => Some("has no height"),
    }
}

fn explained(reason: Reason, depth: Depth, scene: &Scene, renderer: &mut Renderer) -> String {
    match reason {
        Reason::Lack(words) => words.into(),
        Reason::Hidden(Hidden::BlendsIn) => "is the colour of the background behind it".into(),
        Reason::Hidden(Hidden::Covered) => {
            let cover = renderer.cover_of(scene, depth).unwrap_or(depth);
            let cover = lock(&scene.items[&cover]);
            let (kind, place) = (cover.figure.form.kind(), place_drawn(&cover));
            format!("is covered by the {kind} drawn at {place}")
        }
        Reason::Hidden(Hidden::Outside) => {
            let [low, high] = match scene.coords {
                Coords::Pixels => [(0, 0), scene.size],
                Coords::World { .. } => [(0, scene.size.1 - 1), (scene.size.0 - 1, 0)],
            }
            .map(|(x, y)| scene.coords.to_world(Point::new(x, y)));
            let [left, top, right, bottom] = [low.x, low.y, high.x, high.y].map(shortened);
            format!("is off the window, which goes from ({left}, {top}) to ({right}, {bottom})")
        }
    }
}
