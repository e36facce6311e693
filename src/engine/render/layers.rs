//! Painting display items and plots, from the bottom up.

use super::display_list::{DisplayItem, DrawOp, Paint};
use super::stencils::Stencils;
use crate::engine::lock;
use crate::engine::paint::{Bitmap, Strip, View};
use crate::engine::scene::{Depth, Form, Plots, SharedItem};
use crate::values::Rect;

/// All that is to be painted in one area.
pub(super) struct Layers<'a> {
    pub area: Rect,
    background: Option<u32>,
    items: Vec<(Depth, &'a DisplayItem)>,
    plots: Option<&'a Plots>,
    view: View,
}

impl<'a> Layers<'a> {
    /// Leaves out whatever is sure to be hidden.
    pub fn from_background(
        area: Rect,
        mut items: Vec<(Depth, &'a DisplayItem)>,
        background: u32,
        plots: &'a Plots,
        view: View,
    ) -> Layers<'a> {
        let cover = items.iter().rposition(|(_, it)| it.hides(area, view));
        items.drain(..cover.unwrap_or(0));
        let background = cover.is_none().then_some(background);
        Layers { area, background, items, plots: Some(plots), view }
    }

    /// Over the picture that is there.
    pub fn on_top(area: Rect, items: Vec<(Depth, &'a DisplayItem)>, view: View) -> Layers<'a> {
        Layers { area, background: None, items, plots: None, view }
    }

    /// Paints as much as lies in `strip`.
    pub fn paint(&self, strip: &mut Strip, stencils: &mut Stencils) {
        let (area, view) = (self.area.intersection(strip.bounds), self.view);
        if area.is_empty() {
            return;
        }
        if let Some(pixel) = self.background {
            strip.fill(area, pixel);
        }
        let runs = self.plots.map(|it| it.runs_in(view.logical_around(area))).unwrap_or_default();
        let mut runs = runs.as_slice();
        let mut paint_plots_under = |depth: Depth, strip: &mut Strip| {
            while let [run, rest @ ..] = runs
                && run.depth < depth
            {
                strip.fill(view.rect(run.area).intersection(area), run.pixel);
                runs = rest;
            }
        };
        let mut items = self.items.as_slice();
        while let [(depth, item), rest @ ..] = items {
            if item.bounds.top < area.bottom && area.top < item.bounds.bottom {
                paint_plots_under(*depth, strip);
                paint_item(item, area, view, strip, stencils);
            }
            items = rest;
        }
        paint_plots_under(Depth::MAX, strip);
    }
}

/// A clone, so that one thread need not wait while another paints its part of a backdrop.
fn bitmap_of(item: &SharedItem) -> Option<Bitmap> {
    match &lock(item).figure.form {
        Form::Image { bitmap, .. } => Some(bitmap.clone()),
        _ => None,
    }
}

pub(super) fn paint_item(
    display_item: &DisplayItem,
    area: Rect,
    view: View,
    strip: &mut Strip,
    stencils: &mut Stencils,
) {
    let clip = area.intersection(display_item.bounds);
    if clip.is_empty() || display_item.alpha == 0 {
        return;
    }
    let before = if display_item.alpha < u8::MAX { Some(strip.copy_of(clip)) } else { None };
    let mut ops = display_item.ops.as_slice();
    while let [DrawOp { area, paint }, rest @ ..] = ops {
        let clip = clip.intersection(*area);
        match paint {
            _ if clip.is_empty() => {}
            Paint::Solid { pixel } => strip.fill(clip, *pixel),
            Paint::Frame { thickness, pixel } => strip.frame(*area, *thickness, clip, *pixel),
            Paint::Line { line, pixel } => line.paint(clip, *pixel, strip),
            Paint::Stencil { key, skipped: (x, y), pixel } => {
                strip.stamp(stencils.get(key), (area.left - x, area.top - y), clip, *pixel);
            }
            Paint::Picture { item, place } => {
                bitmap_of(item).inspect(|bitmap| strip.overlay(bitmap, *place, view, clip));
            }
            Paint::Mapped { bitmap, mapping } => mapping.paint(bitmap, *area, clip, strip),
        }
        ops = rest;
    }
    if let Some(before) = before {
        strip.fade(clip, &before, display_item.alpha.into());
    }
}
