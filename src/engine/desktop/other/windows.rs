//! What Windows needs beyond winit.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::RECT;
use windows_sys::Win32::Graphics::Gdi::{GetMonitorInfoW, MONITORINFO};
use winit::event_loop::{EventLoop, EventLoopBuilder, EventLoopProxy};
use winit::monitor::MonitorHandle;
use winit::platform::windows::{EventLoopBuilderExtWindows, MonitorHandleExtWindows};

use crate::engine::open_windows::OpenWindows;
use crate::values::Rect;

/// The alarm leaves this long for winit's own timer, which is usually running.
const ALARM_DELAY: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(in crate::engine::desktop) struct System {
    alarm: Option<Sender<Option<Instant>>>,
    alarm_time: Option<Instant>,
}

/// Turning the input method off has done that.
pub(in crate::engine::desktop) fn discard_composition() {}

pub(in crate::engine::desktop) fn is_main_thread() -> bool {
    std::thread::current().name() == Some("main")
}

impl System {
    pub fn connect(builder: &mut EventLoopBuilder<()>) -> Result<System, String> {
        builder.with_any_thread(true);
        Ok(System::default())
    }

    pub fn attach(&mut self, event_loop: &EventLoop<()>, _: &Arc<OpenWindows>, _is_pumped: bool) {
        let (proxy, (alarm, times)) = (event_loop.create_proxy(), mpsc::channel());
        let thread = std::thread::Builder::new().name("graphwin alarm".into());
        self.alarm = thread.spawn(move || ring(&times, &proxy)).ok().map(|_| alarm);
    }

    /// winit's timer stops while a title bar is held or a menu is open, so a thread stands in.
    pub fn set_alarm(&mut self, time: Option<Instant>) {
        if let Some(alarm) = self.alarm.as_ref().filter(|_| self.alarm_time != time) {
            self.alarm_time = time;
            let _ = alarm.send(time);
        }
    }

    /// What the task bar leaves free of a monitor, in device pixels.
    #[allow(unsafe_code, reason = "winit does not tell of the task bar")]
    pub fn work_area(&self, monitor: &MonitorHandle, _whole: Rect) -> Option<Rect> {
        let none = RECT { left: 0, top: 0, right: 0, bottom: 0 };
        let size = size_of::<MONITORINFO>() as u32;
        let mut info = MONITORINFO { cbSize: size, rcMonitor: none, rcWork: none, dwFlags: 0 };
        // SAFETY: `info` is a whole MONITORINFO that states its size, and a stale handle only fails.
        let is_known = unsafe { GetMonitorInfoW(monitor.hmonitor(), &mut info) } != 0;
        let RECT { left, top, right, bottom } = info.rcWork;
        is_known.then_some(Rect::new(left, top, right, bottom))
    }
}

fn ring(times: &Receiver<Option<Instant>>, proxy: &EventLoopProxy<()>) {
    let mut due: Option<Instant> = None;
    loop {
        let left = due.map(|due| (due + ALARM_DELAY).saturating_duration_since(Instant::now()));
        due = match times.recv_timeout(left.unwrap_or(Duration::MAX)) {
            Ok(time) => time,
            Err(RecvTimeoutError::Timeout) if proxy.send_event(()).is_ok() => None,
            Err(_) => return,
        };
    }
}
