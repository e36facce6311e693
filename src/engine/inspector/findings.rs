//! What the inspector has to say about a window, in words.

use std::mem::discriminant;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::panel::Line;
use crate::engine::hints::{Caller, place_of};
use crate::engine::lock;
use crate::engine::render::{self, Examiner, Unseen};
use crate::engine::scene::{self, Depth, Figure, Form, Item, Scene};
use crate::engine::window_state::{SharedWindow, WindowState};
use crate::values::{Coords, Point, quoted};

const MOST_UNDER_POINTER: usize = 2;
/// In characters. A polygon or a text may be of any length.
const LONGEST_DESCRIPTION: usize = 120;
/// For one window.
const LONGEST_SEARCH: Duration = Duration::from_secs(1);

pub(super) fn under_pointer(window: &WindowState, at: Point) -> Vec<Line> {
    let (scene, coords) = (&window.scene, window.scene.coords);
    let point = coords.to_world(at);
    let mut lines =
        vec![Line::Subject(format!("({}, {}) in {}", at.x, at.y, quoted(&window.title)))];
    if let Coords::World { step, .. } = coords {
        // Enough to tell one pixel from the next.
        let digits = |step: f64| (-step.abs().log10() - 1e-9).ceil().clamp(0.0, 15.0) as usize;
        let (x, y) =
            (format!("{:.*}", digits(step.x), point.x), format!("{:.*}", digits(step.y), point.y));
        lines.push(Line::Detail(format!("({x}, {y}) in the units of set_coords")));
    }
    let from_the_top = scene.items.values().rev().map(|item| lock(item));
    let under = from_the_top
        .filter(|item| item.figure.contains(point, coords, render::pixel_size(&item.figure)));
    for (place, item) in under.take(MOST_UNDER_POINTER).enumerate() {
        let start = if place == 0 { "" } else { "Below that: " };
        lines.push(Line::Subject(format!("{start}{}", described(&item.figure))));
        lines.extend(style_of(&item.figure).map(Line::Detail));
        lines.push(Line::Detail(format!("drawn at {}", place_drawn(&item))));
    }
    lines
}

/// To six figures, since the numbers of a moving shape have many.
fn shortened(number: f64) -> f64 {
    let rounded = format!("{number:.5e}").parse().unwrap_or(number);
    // What is left of 0 after the sums of `set_coords`.
    if number.abs() < 1e-12 { 0.0 } else { rounded }
}

fn described(figure: &Figure) -> String {
    let text = scene::describe(figure, shortened);
    let text = text.replace(char::is_control, " ");
    match text.char_indices().nth(LONGEST_DESCRIPTION) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn style_of(figure: &Figure) -> Option<String> {
    let (fill, outline) = (quoted(&figure.fill.name()), quoted(&figure.outline.name()));
    let mut values = match &figure.form {
        Form::Image { .. } => Vec::new(),
        Form::Dot(_) => vec![format!("fill {fill}")],
        Form::Text { font, .. } => vec![format!("fill {fill}, size {}", font.size)],
        Form::Entry { editor, .. } => vec![format!("fill {fill}, size {}", editor.font.size)],
        Form::Line(..) | Form::Polyline(_) => vec![format!("fill {fill}, width {}", figure.width)],
        _ => vec![format!("fill {fill}, outline {outline}, width {}", figure.width)],
    };
    let angle = figure.rotation.angle.degrees();
    values.extend((angle != 0.0).then(|| format!("angle {angle:.1}")));
    values.extend((figure.opacity < 1.0).then(|| format!("opacity {:.2}", figure.opacity)));
    (!values.is_empty()).then(|| values.join(", "))
}

fn place_drawn(item: &Item) -> String {
    item.drawn_at.map(place_of).unwrap_or_default()
}

/// The shapes that one call drew and that are unseen for one kind of reason.
struct Finding {
    drawn_at: Option<Caller>,
    first: Depth,
    reason: Unseen,
    count: usize,
}

pub(super) fn unseen(windows: &[Arc<SharedWindow>]) -> Vec<Line> {
    let mut lines = Vec::new();
    for window in windows {
        let state = window.lock();
        let (title, scene) = (quoted(&state.title), state.scene.snapshot());
        if state.awaits_update() && state.watch.is_update_overdue() {
            lines.push(Line::Subject(format!("What is new in {title}")));
            lines.push(Line::Detail("is waiting for update(), since autoflush is off".into()));
        }
        drop(state);
        let (findings, examined) = search(&scene);
        let place = if windows.len() > 1 { format!(", in {title}") } else { String::new() };
        for Finding { first, reason, count, .. } in findings {
            let why = explained(reason, &scene);
            let item = lock(&scene.items[&first]);
            let more = if count > 1 {
                format!(", with {} more like it", count - 1)
            } else {
                String::new()
            };
            lines.push(Line::Subject(described(&item.figure)));
            lines.push(Line::Detail(why));
            lines.push(Line::Detail(format!("drawn at {}{place}{more}", place_drawn(&item))));
        }
        if examined < scene.items.len() {
            let count = scene.items.len();
            lines.push(Line::Note(format!(
                "Of {count} shapes in {title}, there was time to check {examined}."
            )));
        }
    }
    if lines.is_empty() {
        lines.push(Line::Note("None. If a shape is missing, has its draw been called?".into()));
    }
    lines
}

/// Also says how many figures there was time for.
fn search(scene: &Scene) -> (Vec<Finding>, usize) {
    let (mut examiner, began) = (Examiner::new(scene), Instant::now());
    let (mut findings, mut examined) = (Vec::<Finding>::new(), 0);
    for (&depth, item) in scene.items.iter().take_while(|_| began.elapsed() < LONGEST_SEARCH) {
        examined += 1;
        let Some(reason) = examiner.examine(depth) else { continue };
        let drawn_at = lock(item).drawn_at;
        let is_alike = |it: &&mut Finding| {
            it.drawn_at == drawn_at && discriminant(&it.reason) == discriminant(&reason)
        };
        match findings.iter_mut().find(is_alike) {
            Some(finding) => finding.count += 1,
            None => findings.push(Finding { drawn_at, first: depth, reason, count: 1 }),
        }
    }
    // A game keeps many shapes off its window on purpose.
    findings.sort_by_key(|it| it.reason == Unseen::OffWindow);
    (findings, examined)
}

fn explained(reason: Unseen, scene: &Scene) -> String {
    match reason {
        Unseen::Covered(depth) => {
            let cover = lock(&scene.items[&depth]);
            format!(
                "is covered by the {} drawn at {}",
                cover.figure.form.kind(),
                place_drawn(&cover)
            )
        }
        Unseen::BlendsIn => "is the colour of the background behind it".into(),
        Unseen::NoColor => "is transparent".into(),
        Unseen::NoWords => "has no text".into(),
        Unseen::NoSize => "has no size".into(),
        Unseen::NoWidth => "has no width".into(),
        Unseen::NoHeight => "has no height".into(),
        Unseen::OffWindow => {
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
