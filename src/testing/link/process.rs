//! The judge's end of the pipes. Nothing that comes through them is trusted: each reply has a limit
//! to its size, and each wait a limit to its time.

use std::io::{self, BufReader, PipeReader, PipeWriter, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::exit_status;
use super::output::{Echo, Output};
use super::pipes::Pipes;
use super::wire::{self, Message, ReadError, Unwinding};
use crate::testing::awake::Moment;
use crate::testing::protocol::{Caveat, Ending, Link, Reply, Request, Setup, Shape, Status};
use crate::values::{MAX_SIDE, checked_size};

const CHECK_EVERY: Duration = Duration::from_millis(20);
/// The library sends something ten times a second, whatever the program is doing.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// How long a program has to print the rest of its output, once the judge has finished.
const TIME_TO_LEAVE: Duration = Duration::from_secs(1);

/// The limits on a reply. Words take many times their own size to judge.
const MOST_BYTES_OF_WORDS: usize = 1 << 20;
const MOST_BYTES_OF_SHAPES: usize = 64 << 20;
const MOST_BYTES_OF_PIXELS: usize = 4 * (MAX_SIDE * MAX_SIDE) as usize + 64;
/// The judge may keep all that it is told between two moves, of however many windows.
const MOST_BYTES_IN_A_TURN: usize = 2 * MOST_BYTES_OF_SHAPES;
/// The library's own account of a crash or a hang is shorter.
const LONGEST_ACCOUNT: usize = 20_000;

/// A program that has been started. Dropping this must end it.
pub trait Process: Send {
    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>>;

    /// Asked often. An answer stops the program, and follows the words "was stopped:".
    fn reason_to_stop(&mut self) -> Option<String>;
}

pub(crate) struct ProcessLink {
    /// Or else how it ended.
    process: Result<Box<dyn Process>, Ending>,
    /// Threads do the reading and the writing, since the program could hold up either for ever.
    requests: Option<Sender<Vec<u8>>>,
    messages: Receiver<Result<Message, ReadError>>,
    reply_limit: Arc<AtomicUsize>,
    longest_silence: Duration,
    last_check: Instant,
    bytes_this_turn: usize,
    caveats: Vec<Caveat>,
    output: Output,
}

impl ProcessLink {
    pub fn start(
        setup: Setup,
        output: &Output,
        echo: Echo,
        spawn: impl FnOnce(Pipes) -> io::Result<Box<dyn Process>>,
    ) -> io::Result<ProcessLink> {
        let (requests, request_writer) = io::pipe()?;
        let (reply_reader, replies) = io::pipe()?;
        let process = spawn(Pipes { requests, replies, output: output.gather(echo)? });
        let process = process.inspect_err(|_| drop(output.complete()))?;
        let reply_limit = Arc::new(AtomicUsize::new(MOST_BYTES_OF_WORDS));
        let link = ProcessLink {
            process: Ok(process),
            requests: Some(write_in_background(request_writer)?),
            messages: read_in_background(reply_reader, reply_limit.clone())?,
            reply_limit,
            longest_silence: LONGEST_SILENCE.max(setup.timeout),
            last_check: Instant::now(),
            bytes_this_turn: 0,
            caveats: Vec::new(),
            output: output.clone(),
        };
        link.send(wire::frame(&setup));
        Ok(link)
    }

    fn send(&self, frame: Vec<u8>) {
        // If the program has gone, the wait for its reply will tell.
        let _ = self.requests.as_ref().map(|requests| requests.send(frame));
    }

    fn await_reply(&mut self) -> Result<Reply, Ending> {
        let (mut last_heard, mut unwinding) = (Moment::now(), None);
        while last_heard.elapsed() < self.longest_silence {
            self.check_limits()?;
            let message = match self.messages.recv_timeout(CHECK_EVERY) {
                Ok(Ok(message)) if is_possible(&message) => message,
                Ok(Ok(_) | Err(ReadError::Garbled)) => return Err(Ending::garbled()),
                Ok(Err(ReadError::TooLong { limit })) => return Err(too_much(limit)),
                Ok(Err(ReadError::Closed)) | Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => continue,
            };
            last_heard = Moment::now();
            match message {
                // Wine may end only the thread that overflowed, and the run then looks hung.
                Message::Reply(Reply::Status(Status { ending: Some(_), .. }))
                    if cfg!(windows) && exit_status::tells_of_overflow(&self.output.so_far()) =>
                {
                    return Err(exit_status::overflowed());
                }
                Message::Reply(reply) => return Ok(reply),
                Message::Unwinding(why) => unwinding = Some(why),
                Message::Caveat(new) if !self.caveats.contains(&new) => self.caveats.push(new),
                Message::Caveat(_) | Message::Heartbeat => {}
            }
        }
        loop {
            if let Some(status) = self.exit_status() {
                let output = self.output.complete();
                return Err(exit_status::ending(status, unwinding.as_ref(), &output));
            } else if last_heard.elapsed() >= self.longest_silence {
                return Err(Ending::Failed("hung: it does not use graphwin".into()));
            }
            self.check_limits()?;
            pause_since(last_heard);
        }
    }

    fn within_limits(&mut self, reply: Reply) -> Result<Reply, Ending> {
        let shapes: Vec<&Shape> = match &reply {
            Reply::Shapes(shapes) => {
                self.bytes_this_turn += shapes.iter().map(Shape::bytes).sum::<usize>();
                shapes.iter().collect()
            }
            Reply::History(history) => history.iter().map(|state| &state.shape).collect(),
            Reply::Status(_) => {
                self.bytes_this_turn = 0;
                return Ok(reply);
            }
            _ => return Ok(reply),
        };
        let length = |shape: &Shape| shape.text.as_ref().map_or(0, String::len);
        if shapes.into_iter().any(|shape| length(shape) > MOST_BYTES_OF_WORDS) {
            return Err(too_much(MOST_BYTES_OF_WORDS));
        } else if self.bytes_this_turn > MOST_BYTES_IN_A_TURN {
            return Err(too_much(MOST_BYTES_IN_A_TURN));
        }
        Ok(reply)
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.process.as_mut().ok()?.try_wait().ok()?
    }

    /// Ends the process. The first ending is the one that is kept.
    fn end(&mut self, mut ending: Ending) -> Ending {
        match &mut self.process {
            Err(first) => return first.clone(),
            // A signal that stops the judge may have reached the program first.
            Ok(process) => ending = process.reason_to_stop().map_or(ending, stopped),
        }
        self.process = Err(ending.clone());
        ending
    }
}

impl Link for ProcessLink {
    fn ask(&mut self, request: Request) -> Result<Reply, Ending> {
        self.check_limits()?;
        let limit = match request {
            Request::Picture(_) => MOST_BYTES_OF_PIXELS,
            Request::Shapes(_) | Request::History(_) | Request::Dump => MOST_BYTES_OF_SHAPES,
            _ => MOST_BYTES_OF_WORDS,
        };
        self.reply_limit.store(limit, SeqCst);
        self.send(wire::frame(&request));
        let reply = self.await_reply().and_then(|reply| self.within_limits(reply));
        reply.map_err(|ending| self.end(ending))
    }

    fn check_limits(&mut self) -> Result<(), Ending> {
        let process = self.process.as_mut().map_err(|ending| ending.clone())?;
        if self.last_check.elapsed() >= CHECK_EVERY {
            let reason = process.reason_to_stop();
            self.last_check = Instant::now();
            if let Some(ending) = reason.map(stopped) {
                self.process = Err(ending.clone());
                return Err(ending);
            }
        }
        Ok(())
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.caveats.clone()
    }
}

impl Drop for ProcessLink {
    /// The library leaves when the requests end.
    fn drop(&mut self) {
        self.requests = None;
        let began = Moment::now();
        while self.process.is_ok()
            && self.exit_status().is_none()
            && began.elapsed() < TIME_TO_LEAVE
        {
            pause_since(began);
        }
    }
}

/// A process that is leaving is usually gone at once, so the pauses begin short.
fn pause_since(began: Moment) {
    thread::sleep((began.elapsed() / 8).clamp(Duration::from_micros(100), CHECK_EVERY));
}

fn stopped(reason: String) -> Ending {
    Ending::Failed(format!("was stopped: {reason}"))
}

fn too_much(limit: usize) -> Ending {
    stopped(format!(
        "its windows hold more than can be judged, which is {} MB; look for shapes or words that \
         pile up",
        limit >> 20
    ))
}

/// Whether the library could have sent it.
fn is_possible(message: &Message) -> bool {
    match message {
        Message::Unwinding(Unwinding::Panic(text)) => text.len() <= LONGEST_ACCOUNT,
        Message::Reply(Reply::Status(status)) => {
            let mut sizes = status.windows.iter().map(|window| window.size);
            sizes.all(|(width, height)| checked_size("a window", width, height).is_ok())
                && match &status.ending {
                    Some(Ending::Failed(how)) => how.len() <= LONGEST_ACCOUNT,
                    // Only the system can say that a process has exited.
                    Some(Ending::Exited) => false,
                    None => true,
                }
        }
        _ => true,
    }
}

fn write_in_background(mut pipe: PipeWriter) -> io::Result<Sender<Vec<u8>>> {
    let (sender, frames) = mpsc::channel::<Vec<u8>>();
    thread::Builder::new().spawn(move || frames.iter().try_for_each(|it| pipe.write_all(&it)))?;
    Ok(sender)
}

fn read_in_background(
    pipe: PipeReader,
    limit: Arc<AtomicUsize>,
) -> io::Result<Receiver<Result<Message, ReadError>>> {
    let (sender, messages) = mpsc::sync_channel(1);
    let mut pipe = BufReader::new(pipe);
    thread::Builder::new().spawn(move || {
        let mut pass_on_all = || {
            wire::read_greeting(&mut pipe)?;
            while sender.send(Ok(wire::read(&mut pipe, || limit.load(SeqCst))?)).is_ok() {}
            Ok(())
        };
        pass_on_all().or_else(|error| sender.send(Err(error)))
    })?;
    Ok(messages)
}
