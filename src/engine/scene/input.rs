//! The input that waits for the program.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};
use std::time::Duration;

use super::Event;
use crate::values::{Key, Point};

/// Input beyond this many clicks, or keys, is dropped until the program has read some.
const QUEUE_LIMIT: usize = 1024;
/// Of what comes while the program leaves a queue alone for this long, only the latest is kept.
const LONGEST_ABSENCE: Duration = Duration::from_millis(500);

/// Something in a window that a program can poll.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Clicks,
    RightClicks,
    Wheel,
    Keys,
    /// Whether the left button is down.
    MouseButton,
    /// Whether this key is down.
    Held(Key),
    Pointer,
    Focus,
    /// Whether it is open.
    Openness,
}

impl Source {
    /// The queue that an event joins, unless an Entry takes it.
    pub fn queue_for(event: &Event) -> Option<Source> {
        match event {
            Event::Press { .. } => Some(Source::Clicks),
            Event::RightClick(_) => Some(Source::RightClicks),
            Event::Wheel(_) => Some(Source::Wheel),
            Event::Stroke(_) => Some(Source::Keys),
            _ => None,
        }
    }

    /// Finding a key or the button held down is another way to read what is in this queue.
    pub fn stands_for(self) -> Option<Source> {
        match self {
            Source::Held(_) => Some(Source::Keys),
            Source::MouseButton => Some(Source::Clicks),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Input {
    /// Of clicks, right clicks and keys.
    pub queues: [Queue; 3],
    /// Clicks that the mouse handler has still to see, if there is one.
    pub handler_clicks: Option<Queue>,
    /// The notches that have not been read.
    pub wheel: i32,
    /// Whether the click last read was the second of a double click.
    pub was_double_click: bool,
    /// What was held with the key last read.
    pub modifier: Option<Key>,
    pub has_typed_since_click: bool,
    pub ignores_repeats: bool,
    pub is_mouse_down: bool,
    /// In lower case, so that Shift does not make a held letter another key.
    pub held: Vec<Key>,
    pub pointer: Option<Point>,
    pub focused: bool,
    /// What the program has asked about. Other changes do not wake it.
    watched: Vec<Discriminant<Source>>,
}

impl Input {
    pub fn queue(&mut self, source: Source) -> Option<&mut Queue> {
        let queues = [Source::Clicks, Source::RightClicks, Source::Keys];
        Some(&mut self.queues[queues.iter().position(|it| *it == source)?])
    }

    /// Takes the oldest event of a queue, or gives some state as an event.
    pub fn take(&mut self, source: Source) -> Option<Event> {
        match source {
            Source::Clicks | Source::RightClicks | Source::Keys => self.queue(source)?.pop(),
            Source::Wheel => {
                (self.wheel != 0).then(|| Event::Wheel(std::mem::take(&mut self.wheel)))
            }
            Source::MouseButton if self.is_mouse_down => Some(Event::MouseDown),
            Source::MouseButton => Some(Event::Release),
            Source::Held(key) if self.held.contains(&key) => Some(Event::Hold(key)),
            Source::Held(key) => Some(Event::LetGo(key)),
            Source::Pointer => Some(Event::Pointer(self.pointer)),
            Source::Focus => Some(Event::Focus(self.focused)),
            Source::Openness => None,
        }
    }

    /// Like `take`, for an event that the program will see.
    pub fn read(&mut self, source: Source) -> Option<Event> {
        if !self.is_watched(source) {
            self.watched.push(discriminant(&source));
        }
        self.take(source).inspect(|event| self.note_read(event))
    }

    pub fn note_read(&mut self, event: &Event) {
        match event {
            Event::Press { count, .. } => self.was_double_click = *count > 1,
            Event::Stroke(stroke) => self.modifier = stroke.modifier(),
            _ => {}
        }
    }

    pub fn is_watched(&self, source: Source) -> bool {
        self.watched.contains(&discriminant(&source))
    }

    /// The program is about to wait for input of any kind.
    pub fn begin_waiting(&mut self) {
        self.queues.iter_mut().for_each(|queue| queue.is_awaited = queue.unseen == 0);
    }

    /// That wait was no absence, except from a queue whose input the program had left unread.
    pub fn end_waiting(&mut self, now: Duration) {
        self.queues.iter_mut().filter(|it| it.is_awaited).for_each(|queue| queue.last_asked = now);
    }
}

#[derive(Default)]
pub(crate) struct Queue {
    waiting: VecDeque<Event>,
    last_asked: Duration,
    /// How many of the newest inputs have come since then.
    unseen: usize,
    is_awaited: bool,
}

impl Queue {
    pub fn push(&mut self, event: Event) {
        if self.waiting.len() < QUEUE_LIMIT {
            self.waiting.push_back(event);
            self.unseen += 1;
        }
    }

    /// The program is about to read this queue, so old input must go.
    pub fn ask(&mut self, now: Duration) {
        let (end, unseen) = (self.waiting.len(), self.unseen.min(self.waiting.len()));
        if unseen > 1 && now.saturating_sub(self.last_asked) >= LONGEST_ABSENCE {
            self.waiting.drain(end - unseen..end - 1);
            // The first half of a double click may have gone, and then the second is all there is.
            if let Some(Event::Press { count, .. }) = self.waiting.back_mut() {
                *count = 1;
            }
        }
        self.note_listening(now);
    }

    /// The program has been ready for this input until `now`, so none of it is old.
    pub fn note_listening(&mut self, now: Duration) {
        (self.last_asked, self.unseen) = (now, 0);
    }

    pub fn pop(&mut self) -> Option<Event> {
        self.waiting.pop_front()
    }

    pub fn newest(&self) -> Option<&Event> {
        self.waiting.back()
    }

    /// Drops all but the newest few.
    pub fn keep_newest(&mut self, count: usize) {
        self.waiting.drain(..self.waiting.len().saturating_sub(count));
    }
}
