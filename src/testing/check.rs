//! Judges what a window shows, and says what was there in words that a student can act on.

use crate::script::{Condition, Fact, Shapes};
use crate::testing::{Drawn, inspect};
use crate::values::{Color, Point, excerpt};
use crate::window_state::SharedWindow;

/// Positions and sizes match if they differ by less than this many pixels.
const TOLERANCE: f64 = 1.0;
/// Texts whose centres are closer than this, up or down, stand in one row.
const ROW_HEIGHT: f64 = 6.0;

/// `Err` holds what was found instead.
pub(super) fn judge(window: &SharedWindow, condition: &Condition) -> Result<(), String> {
    let wanted = &condition.fact;
    let holds = match wanted {
        Fact::Text { words, exactly } => {
            let fits = |text: &str| if *exactly { text == words } else { text.contains(words) };
            !inspect::lettering(window, fits).is_empty()
        }
        Fact::Order(texts) => {
            let page = reading_order(window).join("\n");
            texts.iter().try_fold(&*page, |rest, text| Some(rest.split_once(&**text)?.1)).is_some()
        }
        Fact::Shapes(shapes) => {
            let found = inspect::shapes(window)
                .iter()
                .filter(|drawn| mismatches(shapes, drawn) == 0)
                .count();
            shapes.count.as_ref().map_or(found > 0, |count| count.contains(&found))
        }
        Fact::Size(width, height) => {
            (*width, *height) == (window.size.0.into(), window.size.1.into())
        }
        Fact::Pixel(at, color) => {
            inspect::pixel(window, *at).ok_or_else(|| outside(window, *at))? == *color
        }
    };
    if holds != condition.negated {
        return Ok(());
    }
    Err(match wanted {
        Fact::Text { .. } | Fact::Order(_) => texts_shown(window),
        Fact::Shapes(shapes) => nearest_shapes(window, shapes),
        Fact::Size(..) => format!("the window is {} by {}", window.size.0, window.size.1),
        Fact::Pixel(at, _) => {
            format!("that pixel is {}", named(inspect::pixel(window, *at).unwrap_or(Color::NONE)))
        }
    })
}

pub(super) fn outside(window: &SharedWindow, at: Point) -> String {
    format!(
        "{} {} is outside the window, which is {} by {}",
        at.x, at.y, window.size.0, window.size.1
    )
}

pub(super) fn texts_shown(window: &SharedWindow) -> String {
    let texts = reading_order(window);
    if texts.is_empty() {
        return "the window shows no text".to_string();
    }
    format!(
        "the window shows {}",
        listed(texts.iter().map(|text| format!("{:?}", excerpt(text))), 40)
    )
}

pub(super) fn listed(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = items.len().saturating_sub(most);
    let list = items.take(most).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{list} and {more} more") } else { list }
}

/// The visible texts from top to bottom, and in each row from left to right.
fn reading_order(window: &SharedWindow) -> Vec<String> {
    let mut texts = inspect::lettering(window, |_| true);
    texts.sort_by(|a, b| a.center.y.total_cmp(&b.center.y));
    for row in texts.chunk_by_mut(|a, b| b.center.y - a.center.y < ROW_HEIGHT) {
        row.sort_by(|a, b| a.center.x.total_cmp(&b.center.x));
    }
    texts.into_iter().map(|shown_text| shown_text.text).collect()
}

fn extent(drawn: &Drawn) -> (f64, f64) {
    let (low, high) = Point::extent(&drawn.points);
    (high.x - low.x, high.y - low.y)
}

/// How far a shape is from what is wanted. A colour says more about which shape it is than a
/// place does, so it weighs more.
fn mismatches(wanted: &Shapes, drawn: &Drawn) -> u32 {
    let differ =
        |a: (f64, f64), b: (f64, f64)| (a.0 - b.0).abs().max((a.1 - b.1).abs()) >= TOLERANCE;
    let misses = [
        (100, wanted.kind != drawn.kind),
        (3, wanted.text.is_some() && wanted.text != drawn.text),
        (2, wanted.fill.is_some_and(|fill| fill != drawn.fill)),
        (2, wanted.outline.is_some_and(|outline| outline != drawn.outline)),
        (1, wanted.at.is_some_and(|at| differ((at.x, at.y), (drawn.center.x, drawn.center.y)))),
        (1, wanted.size.is_some_and(|size| differ(size, extent(drawn)))),
    ];
    misses.into_iter().map(|(weight, is_missed)| weight * u32::from(is_missed)).sum()
}

fn nearest_shapes(window: &SharedWindow, wanted: &Shapes) -> String {
    let mut shapes = inspect::shapes(window);
    shapes.retain(|drawn| drawn.kind == wanted.kind);
    let Some(least) = shapes.iter().map(|drawn| mismatches(wanted, drawn)).min() else {
        return format!("no {} is drawn", wanted.kind);
    };
    shapes.retain(|drawn| mismatches(wanted, drawn) == least);
    let list = listed(shapes.iter().map(described), 3);
    match (least, shapes.len()) {
        (0, 1) => format!("1 shape matches: {list}"),
        (0, count) => format!("{count} shapes match: {list}"),
        _ => format!("no shape matches; the nearest: {list}"),
    }
}

fn named(color: Color) -> String {
    format!("{:?}", color.name())
}

/// In the script's own words.
fn described(drawn: &Drawn) -> String {
    let short = |number: f64| (number * 10.0).round() / 10.0;
    let (kind, x, y) = (drawn.kind, short(drawn.center.x), short(drawn.center.y));
    let (fill, (width, height)) = (named(drawn.fill), extent(drawn));
    match &drawn.text {
        Some(text) => format!("{kind} text {:?} fill {fill} at {x} {y}", excerpt(text)),
        None => {
            let (outline, width, height) = (named(drawn.outline), short(width), short(height));
            format!("{kind} fill {fill} outline {outline} at {x} {y} size {width} {height}")
        }
    }
}
