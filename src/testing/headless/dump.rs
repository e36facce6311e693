//! Every open window and its shapes, as JSON.

use std::sync::Arc;

use serde_json::{Value, json};

use super::describe;
use crate::engine::render;
use crate::engine::scene::{Figure, Form};
use crate::engine::window_state::SharedWindow;
use crate::testing::protocol::Shape;
use crate::values::{Align, Point};

pub(super) fn windows(windows: &[Arc<SharedWindow>]) -> String {
    let windows: Vec<Value> = windows.iter().map(|it| window(it)).collect();
    format!("{:#}\n", json!({ "format": 1, "windows": windows }))
}

fn window(window: &SharedWindow) -> Value {
    let state = window.lock();
    let scene = &state.scene;
    let shapes: Vec<Value> = scene
        .map_figures(|depth, figure| shape(figure, &describe::shape(depth, figure, scene.coords)));
    json!({
        "title": state.title,
        "width": window.size.0,
        "height": window.size.1,
        "background": scene.background.to_string(),
        "shapes": shapes,
    })
}

fn shape(figure: &Figure, drawn: &Shape) -> Value {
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
    if drawn.angle != 0.0 {
        shape["angle"] = drawn.angle.into();
    }
    if drawn.opacity < 1.0 {
        shape["opacity"] = drawn.opacity.into();
    }
    if let Form::Text { layout, .. } = figure.form {
        if layout.align != Align::Center {
            shape["align"] = layout.align.name().into();
        }
        layout.wrap.inspect(|width| shape["wrap"] = (*width).into());
    }
    match figure.form {
        Form::Sector(_, sweep) => {
            shape["start"] = sweep.start.into();
            shape["extent"] = sweep.extent.into();
            shape["style"] = sweep.style.name().into();
        }
        Form::Line(_, arrow) => shape["arrow"] = arrow.name().into(),
        Form::Text { .. } | Form::Entry { .. } | Form::Image { .. } => {
            shape["size"] = json!(<[i32; 2]>::from(render::pixel_size(figure)));
        }
        _ => {}
    }
    shape
}
