//! The system's default audio device.

use std::sync::OnceLock;
use std::time::Duration;

use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, cpal};

use super::output::{Device, OnLoss, Output};

/// An open device uses the processor even for silence, and an idle program must rest.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

/// What to play a sound in, now. If there is no device, the first call says so.
pub(crate) fn speaker() -> Option<&'static Mixer> {
    static OUTPUT: OnceLock<Option<Output>> = OnceLock::new();
    OUTPUT.get_or_init(|| Output::start(LONGEST_SILENCE, open)).as_ref().map(Output::wake)
}

fn open(on_loss: OnLoss) -> Result<Device<MixerDeviceSink>, String> {
    // Otherwise ALSA prints eight lines of its own when there is no sound card.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let on_error = move |error: cpal::Error| {
        use cpal::ErrorKind::{DeviceNotAvailable, StreamInvalidated};
        if matches!(error.kind(), DeviceNotAvailable | StreamInvalidated) {
            on_loss.tell();
        }
    };
    let mut sink = DeviceSinkBuilder::from_default_device()
        .and_then(|builder| builder.with_error_callback(on_error).open_sink_or_fallback())
        .map_err(|cause| cause.to_string())?;
    sink.log_on_drop(false);
    let (channels, rate) = (sink.config().channel_count(), sink.config().sample_rate());
    Ok(Device { mixer: sink.mixer().clone(), channels, rate, _stream: sink })
}
