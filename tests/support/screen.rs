//! A private X server, with real clicks, keys and pixels.
#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, MapState,
};
use x11rb::rust_connection::RustConnection;

use crate::support::{Home, Outcome};

pub const WIDTH: i32 = 1800;
pub const HEIGHT: i32 = 1100;
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub const BLACK: u32 = 0x000000;
pub const WHITE: u32 = 0xffffff;
pub const RED: u32 = 0xff0000;
pub const BLUE: u32 = 0x0000ff;
pub const GOLD: u32 = 0xffd700;
pub const YELLOW: u32 = 0xffff00;
pub const ORANGE: u32 = 0xffa500;

/// Tries until there is an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = attempt() {
            return answer;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, || holds().then_some(()));
}

/// A child process, which is ended when this is dropped.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(command: &mut Command) -> Process {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child =
            command.spawn().unwrap_or_else(|cause| panic!("cannot start {command:?}: {cause}"));
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Process { child, lines }
    }

    #[track_caller]
    pub fn line(&self) -> String {
        self.lines.recv_timeout(4 * PATIENCE).expect("a line of output")
    }

    pub fn tell(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    #[track_caller]
    pub fn ask(&mut self, line: &str) -> String {
        self.tell(line);
        self.line()
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    #[track_caller]
    pub fn finish(mut self) -> Outcome {
        let status = eventually("the program to end", || self.child.try_wait().unwrap()).code();
        let mut err = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        Outcome { status, out: self.lines.iter().map(|line| line + "\n").collect(), err }
    }

    fn facts(&self, name: &str) -> String {
        format!("/proc/{}/{name}", self.child.id())
    }

    pub fn cpu_time(&self) -> Duration {
        let threads = std::fs::read_dir(self.facts("task")).unwrap().flatten();
        let records = threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
        Duration::from_nanos(
            records.map(|record| record.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
        )
    }

    /// Waits for a whole second in which it does not run at all.
    #[track_caller]
    pub fn assert_comes_to_rest(&self) {
        until("a second with no CPU time", || {
            let before = self.cpu_time();
            std::thread::sleep(Duration::from_secs(1));
            self.cpu_time() == before
        });
    }

    /// Resident kilobytes, and the numbers of open files and of memory mappings.
    pub fn resources(&self) -> [usize; 3] {
        let status = std::fs::read_to_string(self.facts("status")).unwrap();
        let resident =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next());
        let mappings = std::fs::read_to_string(self.facts("maps")).unwrap().lines().count();
        [
            resident.unwrap().parse().unwrap(),
            std::fs::read_dir(self.facts("fd")).unwrap().count(),
            mappings,
        ]
    }

    #[track_caller]
    pub fn assert_no_growth_since(&self, [memory, files, mappings]: [usize; 3]) {
        let now = self.resources();
        let is_level = now[0] < memory + 2048 && now[1] <= files && now[2] <= mappings + 4;
        assert!(is_level, "from {:?} to {now:?}", [memory, files, mappings]);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked nicely first, so that a server removes its socket.
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = Command::new("kill").arg(self.child.id().to_string()).status();
            // openbox sometimes misses the signal.
            let began = Instant::now();
            while matches!(self.child.try_wait(), Ok(None)) && began.elapsed().as_secs() < 5 {
                std::thread::sleep(Duration::from_millis(5));
            }
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}

pub struct Screen {
    pub x11: RustConnection,
    pub root: u32,
    /// Device pixels for each logical one.
    pub scale: i32,
    name: String,
    settings: Vec<(&'static str, String)>,
    /// The X server is the last, and so the last to be ended.
    servers: Vec<Process>,
    pub home: Home,
}

impl Screen {
    /// With no window manager.
    pub fn bare() -> Screen {
        Screen::sized(WIDTH, HEIGHT)
    }

    pub fn sized(width: i32, height: i32) -> Screen {
        let size = format!("{width}x{height}x24");
        let options = format!("-displayfd 1 -screen 0 {size} -dpi 96 -nolisten tcp -noreset");
        let server = Process::start(Command::new("Xvfb").args(options.split(' ')));
        let name = format!(":{}", server.line());
        let (x11, _) = RustConnection::connect(Some(&name)).unwrap();
        let root = x11.setup().roots[0].root;
        let settings = vec![("DISPLAY", name.clone()), ("LC_ALL", "C.UTF-8".to_string())];
        Screen { x11, root, scale: 1, name, settings, servers: vec![server], home: Home::new() }
    }

    pub fn with_openbox() -> Screen {
        Screen::bare().under_openbox()
    }

    pub fn under_openbox(mut self) -> Screen {
        let openbox = self.start("openbox", &["--startup", "echo ready"]);
        while openbox.line() != "ready" {}
        self.servers.insert(0, openbox);
        self
    }

    /// Programs see only Wayland; weston's own window fills the X screen.
    pub fn with_weston(scale: i32) -> Screen {
        let mut screen = Screen::bare();
        let runtime = screen.home.path("").display().to_string();
        screen.set("XDG_RUNTIME_DIR", &runtime);
        let (width, height) = (WIDTH / scale, HEIGHT / scale);
        // With --use-pixman, weston 10 crashes on title bars.
        let options = format!(
            "--backend=x11-backend.so --no-config --socket=test --idle-time=0 --log=weston.log \
             --width={width} --height={height} --scale={scale}"
        );
        screen.servers.insert(0, screen.start("weston", &options.split(' ').collect::<Vec<_>>()));
        until("weston's desktop", || screen.pixel(WIDTH / 2, HEIGHT / 2) != BLACK);
        // This lines weston's pointer up with X's.
        screen.xdotool(&format!(
            "mousemove 0 0 sleep 0.2 mousemove {} {} sleep 0.2",
            WIDTH - 1,
            HEIGHT - 1
        ));
        screen.set("DISPLAY", "");
        screen.set("WAYLAND_DISPLAY", "test");
        screen.scale = scale;
        screen
    }

    /// Sets an environment variable for the programs started from now on.
    pub fn set(&mut self, name: &'static str, value: &str) {
        self.settings.push((name, value.to_string()));
    }

    pub fn start(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Process {
        Process::start(self.home.command(program, arguments).envs(self.settings.iter().cloned()))
    }

    /// xdotool types a key that the layout lacks by remapping one for a moment, which is a race.
    pub fn use_dead_keys(&self) {
        self.start("setxkbmap", &["us", "-variant", "intl"]).finish().assert(0, &[]);
    }

    /// Ends the server that programs are connected to.
    pub fn lose_display(&mut self) {
        self.servers.remove(0);
    }

    pub fn xdotool(&self, words: &str) {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(words.split(' ')).env("DISPLAY", &self.name).env("LC_ALL", "C.UTF-8");
        assert!(xdotool.status().unwrap().success());
    }

    /// `0xRRGGBB`, row by row.
    pub fn pixels(&self, x: i32, y: i32, width: i32, height: i32) -> Vec<u32> {
        let request = self.x11.get_image(
            ImageFormat::Z_PIXMAP,
            self.root,
            x as i16,
            y as i16,
            width as u16,
            height as u16,
            !0,
        );
        let data = request.unwrap().reply().unwrap().data;
        data.as_chunks().0.iter().map(|bytes| u32::from_le_bytes(*bytes) & 0xff_ffff).collect()
    }

    pub fn pixel(&self, x: i32, y: i32) -> u32 {
        self.pixels(x, y, 1, 1)[0]
    }

    pub fn atom(&self, name: &str) -> u32 {
        self.x11.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    /// The visible windows that have this title.
    pub fn titled(&self, title: &str) -> Vec<u32> {
        let (mut found, mut to_visit) = (Vec::new(), vec![self.root]);
        while let Some(id) = to_visit.pop() {
            // A window may vanish at any moment.
            to_visit.extend(
                self.x11.query_tree(id).unwrap().reply().map_or(vec![], |tree| tree.children),
            );
            let name = self
                .x11
                .get_property(false, id, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 99)
                .unwrap()
                .reply();
            let state = self.x11.get_window_attributes(id).unwrap().reply().map(|it| it.map_state);
            if name.is_ok_and(|name| name.value == title.as_bytes())
                && state.ok() == Some(MapState::VIEWABLE)
            {
                found.push(id);
            }
        }
        found
    }

    /// Waits for a window to appear, be painted and get the focus.
    #[track_caller]
    pub fn window(&self, title: &str) -> Place<'_> {
        eventually(title, || {
            let id = *self.titled(title).first()?;
            let corner =
                self.x11.translate_coordinates(id, self.root, 0, 0).unwrap().reply().ok()?;
            let (left, top) = (corner.dst_x.into(), corner.dst_y.into());
            let place = Place { screen: self, id, left, top, scale: self.scale.into() };
            let has_focus = self.x11.get_input_focus().unwrap().reply().unwrap().focus == id;
            (has_focus && place.pixel(50, 50) != BLACK).then_some(place)
        })
    }

    /// Waits for a window to be wholly on the screen with its title bar, and to stay where it is.
    /// Its scale is whatever makes it `width` logical pixels wide.
    #[track_caller]
    pub fn whole_window(&self, title: &str, width: i32) -> Place<'_> {
        let geometry = |id| self.x11.get_geometry(id).unwrap().reply().ok();
        let look = || {
            let id = *self.titled(title).first()?;
            let frame = geometry(self.x11.query_tree(id).unwrap().reply().ok()?.parent)?;
            let (inside, all) = (geometry(id)?, geometry(self.root)?);
            let spans = [(frame.x, frame.width, all.width), (frame.y, frame.height, all.height)];
            let is_whole =
                spans.iter().all(|&(at, size, room)| at >= 0 && at as u16 + size <= room);
            let corner = (frame.x + inside.x, frame.y + inside.y);
            (is_whole && frame.height > inside.height && frame.height < all.height).then_some((
                id,
                corner,
                inside.width,
            ))
        };
        let stays = |seen: &_| {
            std::thread::sleep(Duration::from_millis(300));
            look() == Some(*seen)
        };
        let (id, (left, top), device_width) =
            eventually(&format!("all of {title}"), || look().filter(stays));
        let scale = f64::from(device_width) / f64::from(width);
        Place { screen: self, id, left: left.into(), top: top.into(), scale }
    }

    /// Waits for a window to appear, and sends it what a window manager sends for the close box.
    #[track_caller]
    pub fn close(&self, title: &str) {
        let id = eventually(title, || self.titled(title).pop());
        let data = [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message = ClientMessageEvent::new(32, id, self.atom("WM_PROTOCOLS"), data);
        self.x11.send_event(false, id, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    /// Finds a window by its pixels, as one must on Wayland: its first pixel of `color` is at (x, y).
    #[track_caller]
    pub fn window_showing(&self, color: u32, x: i32, y: i32) -> Place<'_> {
        let find = || self.pixels(0, 0, WIDTH, HEIGHT).iter().position(|pixel| *pixel == color);
        // weston zooms a new window in.
        let stays = |at: &usize| {
            std::thread::sleep(Duration::from_millis(300));
            find() == Some(*at)
        };
        let at = eventually("a window to settle", || find().filter(stays)) as i32;
        Place {
            screen: self,
            id: 0,
            left: at % WIDTH - x * self.scale,
            top: at / WIDTH - y * self.scale,
            scale: self.scale.into(),
        }
    }
}

/// Where a window's drawing area is. Its methods take logical pixels.
pub struct Place<'a> {
    screen: &'a Screen,
    pub id: u32,
    pub left: i32,
    pub top: i32,
    /// Device pixels for each logical one.
    pub scale: f64,
}

impl Place<'_> {
    fn device(&self, logical: i32) -> i32 {
        (f64::from(logical) * self.scale).round() as i32
    }

    /// The xdotool words that point at a pixel.
    pub fn point(&self, x: i32, y: i32) -> String {
        format!("mousemove {} {}", self.left + self.device(x), self.top + self.device(y))
    }

    /// Brings it to the front, and gives it the focus.
    pub fn raise(&self) {
        self.screen.xdotool(&format!("windowactivate --sync {}", self.id));
    }

    /// Clicks each pixel in turn, as fast as possible. A window manager that holds each click back
    /// for a moment, as openbox does, muddles the places of such clicks.
    pub fn click_all(&self, pixels: impl IntoIterator<Item = (i32, i32)>) {
        let clicks =
            pixels.into_iter().map(|(x, y)| format!("{} mousedown 1 mouseup 1", self.point(x, y)));
        self.screen.xdotool(&clicks.collect::<Vec<_>>().join(" "));
    }

    pub fn click(&self, x: i32, y: i32) {
        self.click_all([(x, y)]);
    }

    pub fn pixels(&self, x: i32, y: i32, width: i32, height: i32) -> Vec<u32> {
        let [x, y, width, height] = [x, y, width, height].map(|logical| self.device(logical));
        self.screen.pixels(self.left + x, self.top + y, width, height)
    }

    pub fn pixel(&self, x: i32, y: i32) -> u32 {
        self.pixels(x, y, 1, 1)[0]
    }

    #[track_caller]
    pub fn await_pixel(&self, x: i32, y: i32, color: u32) {
        until(&format!("{color:06x} at {x} {y}"), || self.pixel(x, y) == color);
    }
}
