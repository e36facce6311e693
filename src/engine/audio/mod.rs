//! Sound files and tones, and the device that plays them. The only user of rodio.

mod clip;
mod speaker;
#[cfg(test)]
mod tests;
mod voice;

pub(crate) use clip::Clip;
pub(crate) use speaker::speaker;
pub(crate) use voice::Controls;
