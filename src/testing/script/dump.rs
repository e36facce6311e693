//! Every open window and its shapes, as JSON.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::pane::Pane;
use crate::render;
use crate::scene::{Figure, Form};
use crate::testing::Drawn;
use crate::values::{Coords, Point, lock};

pub(super) fn windows(panes: &[Arc<Pane>]) -> String {
    let windows: Vec<Value> = panes.iter().map(|pane| window(pane)).collect();
    format!("{:#}\n", json!({ "format": 1, "windows": windows }))
}

fn window(pane: &Pane) -> Value {
    let state = pane.lock();
    let scene = &state.scene;
    let shapes: Vec<Value> =
        scene.items.values().map(|item| shape(&lock(item).figure, scene.coords)).collect();
    json!({
        "title": state.title,
        "width": pane.size.0,
        "height": pane.size.1,
        "background": scene.background.to_string(),
        "shapes": shapes,
    })
}

fn shape(figure: &Figure, coords: Coords) -> Value {
    let drawn = Drawn::of(figure, coords);
    let pair = |point: &Point| [point.x, point.y];
    let mut shape = json!({
        "kind": drawn.kind,
        "center": pair(&drawn.center),
        "points": drawn.points.iter().map(pair).collect::<Vec<_>>(),
        "fill": drawn.fill.to_string(),
        "outline": drawn.outline.to_string(),
        "width": drawn.width,
    });
    if let Some((text, font)) = figure.form.lettering() {
        shape["text"] = text.into();
        shape["text_color"] = figure.text_color().to_string().into();
        shape["font"] =
            json!({ "face": font.face.name(), "size": font.size, "style": font.style.name() });
    }
    match figure.form {
        Form::Line(_, arrow) => shape["arrow"] = arrow.name().into(),
        Form::Text { .. } | Form::Entry { .. } | Form::Image { .. } => {
            shape["size"] = json!(<[i32; 2]>::from(render::pixel_size(figure)));
        }
        _ => {}
    }
    shape
}
