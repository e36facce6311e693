//! What a player would see in a window, as plain data.

use std::sync::MutexGuard;

use crate::engine::lock;
use crate::engine::paint::Canvas;
use crate::engine::render::{self, ShownText};
use crate::engine::scene::{Depth, Figure, Form, Scene};
use crate::engine::window_state::{SharedWindow, WindowState};
use crate::testing::protocol::{Picture, Shape, VisibleText, WindowInfo};
use crate::values::{Align, Coords, Point};

/// Headless windows are painted only when somebody looks.
fn on_screen(window: &SharedWindow) -> MutexGuard<'_, WindowState> {
    let mut state = window.lock();
    if state.scene.autoflush() && state.scene.has_changes() {
        state.render();
    }
    state
}

pub(super) fn window(window: &SharedWindow) -> WindowInfo {
    let state = window.lock();
    WindowInfo {
        id: window.id,
        title: state.title.clone(),
        size: window.size,
        background: state.scene.background,
        is_open: state.is_open(),
    }
}

pub(super) fn shapes(scene: &Scene) -> Vec<Shape> {
    scene.map_figures(|depth, figure| shape(depth, figure, scene.coords))
}

pub(super) fn shape(depth: Depth, figure: &Figure, coords: Coords) -> Shape {
    let points = match figure.form {
        Form::Circle { .. } => figure.corners().to_vec(),
        _ => figure.points(),
    };
    let points: Vec<Point> = points.into_iter().map(|point| coords.to_exact(point)).collect();
    let (anchor, angle) = (coords.to_exact(figure.center()), figure.rotation.angle.degrees());
    let (low, high) = match figure.form {
        Form::Circle { .. } => Point::extent(&points),
        Form::Image { .. } if angle == 0.0 => {
            let (width, height) = render::pixel_size(figure);
            let half = Point::new(f64::from(width) / 2.0, f64::from(height) / 2.0);
            (anchor.minus(half), anchor.plus(half))
        }
        _ => Point::extent(&figure.hull(coords, render::pixel_size(figure))),
    };
    let center = match figure.form {
        Form::Text { layout, .. } if layout.align != Align::Center => low.midpoint(high),
        _ => anchor,
    };
    let (first, last) = match figure.form {
        Form::Rectangle(own) | Form::Oval(own) | Form::Sector(own, _) => {
            Point::extent(&own.map(|corner| coords.to_exact(corner)))
        }
        _ => Point::extent(&points),
    };
    let lettering = figure.form.lettering();
    Shape {
        kind: figure.form.kind(),
        center,
        points,
        fill: figure.fill,
        outline: figure.outline,
        width: figure.width,
        text: lettering.map(|(text, _)| text.to_string()),
        angle,
        opacity: figure.opacity,
        depth,
        style: lettering.map(|(_, font)| font.style),
        size: (last.x - first.x, last.y - first.y),
        low,
        high,
    }
}

/// From the bottom up.
pub(super) fn texts(window: &SharedWindow) -> Vec<VisibleText> {
    let WindowState { scene, renderer, .. } = &mut *on_screen(window);
    let texts = renderer.as_mut().map_or_else(Vec::new, |it| it.visible_texts(scene));
    let with_height = |(depth, ShownText { text, center, .. }): (Depth, ShownText)| {
        let item = scene.items.get(&depth).filter(|_| text.contains('\n'));
        let height = item.map_or(0, |item| render::pixel_size(&lock(item).figure).1).into();
        VisibleText { text, center, height }
    };
    texts.into_iter().map(with_height).collect()
}

pub(super) fn is_visible(window: &SharedWindow, depths: &[Depth]) -> bool {
    let WindowState { scene, renderer, .. } = &mut *on_screen(window);
    renderer.as_mut().is_some_and(|renderer| renderer.shows(scene, depths, 0))
}

pub(super) fn picture(window: &SharedWindow) -> Option<Picture> {
    let state = on_screen(window);
    let canvas = state.picture()?;
    Some(Picture(Canvas { pixels: canvas.pixels.clone(), ..*canvas }))
}
