//! Pictures and text at an angle.
//!
//! Text is first painted upright on a transparent bitmap, and then turned like any picture. So the
//! code that lays it out and finds its glyphs knows nothing of angles.

use super::display_list::{DisplayItem, DrawOp, Paint};
use super::layers::paint_item;
use super::stencils::{StencilKey, Stencils};
use super::text::Block;
use crate::engine::cache::SharedCache;
use crate::engine::paint::{Bitmap, Canvas, Mapping, View, without_ground};
use crate::values::{Angle, Color, Point, Rect};

/// How many bytes of upright text are kept.
const BUDGET: usize = 8 << 20;
/// Slanted text of up to this many device pixels is painted twice as fine, to keep it sharp.
const MOST_TO_REFINE: i64 = 1 << 20;

/// Adds a bitmap whose point `pivot` lies at the device position `at`. Each of its pixels is `zoom`
/// device pixels wide.
pub(super) fn draw_bitmap(
    display_item: &mut DisplayItem,
    bitmap: Bitmap,
    [pivot, at]: [Point; 2],
    zoom: f64,
    angle: Angle,
    view: View,
) {
    let direction = angle.direction();
    let corners = Point::box_corners(bitmap.bounds().corners()).map(|corner| {
        let Point { x, y } = corner.minus(pivot);
        at.plus(Point { x: x * zoom, y: y * zoom }.turned(direction))
    });
    let area = Rect::holding(&corners).inset(-1).intersection(view.bounds);
    let in_bitmap = |Point { x, y }| Point { x: x / zoom, y: y / zoom }.turned_back(direction);
    let middle = area.corners().0.plus(Point { x: 0.5, y: 0.5 });
    let first = pivot.plus(in_bitmap(middle.minus(at)));
    let sharpness = if angle.is_square() { 0 } else { (zoom.max(1.0) * 256.0) as i64 };
    let mapping = Mapping::new(first, in_bitmap(Point::RIGHT), sharpness);
    display_item.add(area, Paint::Mapped { bitmap, mapping }, view);
}

/// Adds a text that is turned about its anchor, the logical position `pivot`.
pub(super) fn draw_text(
    display_item: &mut DisplayItem,
    (block, color): (Block, Color),
    (pivot, angle): (Point, Angle),
    view: View,
    stencils: &mut Stencils,
) {
    let window = Point::box_corners(view.logical_around(view.bounds).corners());
    let window = window.map(|corner| corner.minus(pivot).turned_back(angle.direction()));
    let part = block.reach().intersection(Rect::holding(&window).inset(-2));
    if part.is_empty() {
        return;
    }
    let device_part = view.rect(part);
    let is_small =
        i64::from(device_part.width()) * i64::from(device_part.height()) < MOST_TO_REFINE;
    let fineness = if is_small && !angle.is_square() { 2.0 } else { 1.0 };
    let own_view = View::new((part.width(), part.height()), view.scale * fineness);
    let own_pivot = Point::default().minus(part.corners().0);
    let mut upright = DisplayItem::new();
    block.draw(&mut upright, own_pivot, color, own_view);
    if upright.bounds.is_empty() {
        return;
    }
    let bitmap = remembered(&upright, own_view, stencils);
    let device = |view: View, at: Point| Point { x: view.device(at.x), y: view.device(at.y) };
    let own_pivot = device(own_view, own_pivot).minus(upright.bounds.corners().0);
    let pivots = [own_pivot, device(view, pivot)];
    draw_bitmap(display_item, bitmap, pivots, 1.0 / fineness, angle, view);
}

/// Words that spin are the same in every frame.
fn remembered(upright: &DisplayItem, view: View, stencils: &mut Stencils) -> Bitmap {
    type Stamps = Vec<(StencilKey, Rect, (i32, i32), u32)>;
    static BITMAPS: SharedCache<(Stamps, Rect), Bitmap> = SharedCache::new(BUDGET);
    let stamp = |op: &DrawOp| match &op.paint {
        Paint::Stencil { key, skipped, pixel } => Some((key.clone(), op.area, *skipped, *pixel)),
        _ => None,
    };
    let mut make = || on_transparency(upright, view, stencils);
    let Some(stamps) = upright.ops.iter().map(stamp).collect::<Option<Stamps>>() else {
        return make();
    };
    let key_bytes = size_of_val(&*stamps);
    BITMAPS.get((stamps, upright.bounds), make, |it| key_bytes + size_of_val(it.pixels()))
}

fn on_transparency(display_item: &DisplayItem, view: View, stencils: &mut Stencils) -> Bitmap {
    let area = display_item.bounds;
    let [on_black, on_white] = [0, 0xff_ffff].map(|ground| {
        let mut canvas = Canvas::new(area.right, area.bottom, ground);
        paint_item(display_item, area, view, &mut canvas.whole(), stencils);
        canvas.whole().copy_of(area)
    });
    Bitmap::new(area.width(), area.height(), without_ground(on_black, &on_white))
}
