//! graphwin's loops over pixels. They are no part of its API, and may change at any time.
//!
//! They have a crate of their own so that a student's project can optimise them fully, and the rest
//! of the library only as far as is quick to build. Code that is generic or `#[inline]` gains
//! nothing by being here, since it is compiled with the settings of the crate that calls it.

mod bitmap;
mod canvas;
mod coverage;
mod damage;
mod mapping;
mod pixels;
mod position;
mod rect;
mod resample;
mod samples;
mod stencil;
mod strip;
mod stroke;
#[cfg(test)]
mod tests;
mod view;

pub use bitmap::Bitmap;
pub use canvas::{Canvas, without_ground};
pub use coverage::{Coverage, Rule};
pub use damage::Damage;
pub use mapping::Mapping;
pub use position::{Position, floor};
pub use rect::Rect;
pub use resample::resized;
pub use samples::{from_samples, to_samples};
pub use stencil::Stencil;
pub use strip::Strip;
pub use stroke::{CURVE_ERROR, Join, border};
pub use view::View;
