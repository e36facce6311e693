//! Grids of pixels, and the loops that copy and blend them.

mod bitmap;
mod canvas;
mod damage;
mod line;
mod mapping;
mod pixels;
mod resample;
mod samples;
mod stencil;
mod strip;
#[cfg(test)]
mod tests;
mod thin_lines;
mod view;

pub(crate) use bitmap::Bitmap;
pub(crate) use canvas::{Canvas, without_ground};
pub(crate) use damage::Damage;
pub(crate) use line::Line;
pub(crate) use mapping::Mapping;
pub(crate) use resample::{resample, resized};
pub(crate) use samples::{from_samples, to_samples};
pub(crate) use stencil::Stencil;
pub(crate) use strip::Strip;
pub(crate) use thin_lines::thin_lines;
pub(crate) use view::View;
