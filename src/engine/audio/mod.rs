//! Sound files and tones, and the device that plays them. The only user of rodio.

mod clip;
#[cfg(feature = "sound")]
mod output;
mod sampler;
#[cfg(feature = "sound")]
mod speaker;
#[cfg(test)]
mod tests;
mod voice;

pub(crate) use clip::Clip;
#[cfg(feature = "sound")]
pub(crate) use speaker::speaker;
pub(crate) use voice::Controls;

#[cfg(not(feature = "sound"))]
pub(crate) fn speaker() -> Option<&'static rodio::mixer::Mixer> {
    None
}
