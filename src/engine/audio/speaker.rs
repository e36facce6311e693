//! The process's one audio device.

use std::sync::{Once, OnceLock};

use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, cpal};

use crate::values::Error;

/// Opens the device on first use. If there is none, it says so that once.
pub(crate) fn speaker() -> Option<&'static Mixer> {
    static DEVICE: OnceLock<Option<MixerDeviceSink>> = OnceLock::new();
    let device = DEVICE.get_or_init(|| {
        let failed = |cause: &_| report(format!("no audio device could be opened ({cause})"));
        // A thread of its own keeps ALSA's setting, and Windows' COM, away from the program's.
        std::thread::spawn(open).join().ok()?.inspect_err(failed).ok()
    });
    device.as_ref().map(MixerDeviceSink::mixer)
}

fn open() -> Result<MixerDeviceSink, DeviceSinkError> {
    // Otherwise ALSA prints eight lines of its own when there is no sound card.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let on_error = |error: cpal::Error| {
        if error.kind() == cpal::ErrorKind::DeviceNotAvailable {
            report("the audio device has gone".to_string());
        }
    };
    DeviceSinkBuilder::from_default_device()?.with_error_callback(on_error).open_sink_or_fallback()
}

fn report(trouble: String) {
    static SAID: Once = Once::new();
    SAID.call_once(|| Error::invalid(format!("{trouble}, so there will be no sound")).report());
}
