//! Puts a script's lines into words for a student, who has not seen the script.

use std::ops::RangeInclusive;

use crate::engine::scene::Event;
use crate::testing::judge::interpreter::{Outcome, Step};
use crate::testing::script::*;
use crate::values::{Point, quoted};

/// Of the shared steps in which a test failed, only the last few moves are told.
const LAST_MOVES: usize = 3;
const MOST_SENTENCES: usize = 24;

/// What was done, up to the failure that is the last step.
pub(super) fn story<'a>(steps: &[Step<'a>], other_seed: Option<u64>) -> Vec<String> {
    let happened = |step: &Step<'a>| match step {
        Step::Ran(line, Outcome::Noted(_)) => Some((*line, " (the program never read this)", true)),
        _ => Some((step.line()?, "", matches!(step, Step::Broke(..)) || !step.is_failure())),
    };
    let lines: Vec<(&Line, &str, bool)> = steps.iter().filter_map(happened).collect();
    let groups: Vec<_> =
        lines.chunk_by(|a, b| a.0.part_of.is_some() && a.0.part_of == b.0.part_of).collect();
    let seed =
        other_seed.map_or(String::new(), |seed| format!(", with GRAPHWIN_SEED set to {seed}"));
    let mut story = vec![format!("start the program{seed}")];
    for (place, group) in groups.iter().enumerate() {
        let done = group.iter().filter(|it| it.2);
        let moves: Vec<String> =
            done.filter_map(|it| Some(action(&it.0.command)? + it.1)).collect();
        let unread = group.iter().map(|it| it.1).max().unwrap_or_default();
        match &group[0].0.part_of {
            _ if moves.is_empty() => {}
            None => story.extend(moves),
            Some((_, phrase)) if place + 1 < groups.len() || moves.len() == 1 => {
                story.push(format!("{phrase}{unread}"))
            }
            Some((_, phrase)) => {
                let start = moves.len().saturating_sub(LAST_MOVES);
                let (gap, last) =
                    (if start > 0 { "… " } else { "" }, moves[start..].join(", then "));
                story.push(format!("{phrase}, as far as this: {gap}{last}"));
            }
        }
    }
    let counted = |same: &[String]| match same.len() {
        1 => same[0].clone(),
        times => format!("{}, {times} times", same[0]),
    };
    let mut story: Vec<String> = story.chunk_by(String::eq).map(counted).collect();
    if story.len() > MOST_SENTENCES {
        let skipped = story.len() - MOST_SENTENCES;
        story.splice(1..=skipped + 1, [format!("… {} more moves …", skipped + 1)]);
    }
    story
}

/// `None` for a line that does nothing to the program.
fn action(command: &Command) -> Option<String> {
    match command {
        Command::Input { input, .. } => Some(input_given(input)),
        Command::Answer { line, .. } => Some(format!("type {} in the console", quoted(line))),
        Command::Wait(time) => Some(format!("wait {} s", time.as_secs_f64())),
        Command::After(time) => Some(format!("look {} s after that input", time.as_secs_f64())),
        Command::WaitUntil(claims) => Some(format!("wait until {}", any_of(claims))),
        _ => None,
    }
}

fn input_given(input: &Input) -> String {
    match input {
        Input::Click(place, Clicks::Single) => format!("click {}", spot(place)),
        Input::Click(place, Clicks::Right) => format!("right-click {}", spot(place)),
        Input::Click(place, Clicks::Held) => format!("hold the mouse button down {}", spot(place)),
        Input::Click(place, _) => format!("double-click {}", spot(place)),
        Input::Drag(from, to) => {
            format!("press the mouse button {}, move, and let go {}", spot(from), spot(to))
        }
        Input::Event(Event::Wheel(notches @ ..0)) => {
            format!("scroll down by {}", notches.unsigned_abs())
        }
        Input::Event(Event::Wheel(notches)) => format!("scroll up by {notches}"),
        Input::Event(Event::Close) => "close the window".to_string(),
        Input::Fill(label, text) => {
            format!("put {} in the Entry by {}", quoted(text), quoted(label))
        }
        Input::Key(_) => format!("press the {input}"),
        _ => input.to_string(),
    }
}

fn spot(place: &Place) -> String {
    match place {
        Place::Pixel(at) => format!("at {}", pair(*at)),
        Place::Text(words) => quoted(words),
        Place::Center => "in the middle of the window".to_string(),
        Place::From(offset, shapes) if *offset == Point::new(0, 0) => described(shapes),
        Place::From(offset, shapes) => format!("{} {}", away(*offset), described(shapes)),
        Place::Corner(shapes) => {
            format!("in the top-left corner of the square around {}", described(shapes))
        }
    }
}

fn pair(at: Point) -> String {
    format!("({}, {})", at.x, at.y)
}

fn away(Point { x, y }: Point) -> String {
    let across = format!("{} pixels {}", x.abs(), if x < 0.0 { "left of" } else { "right of" });
    let down = format!("{} pixels {}", y.abs(), if y < 0.0 { "above" } else { "below" });
    match (x == 0.0, y == 0.0) {
        (true, true) => "at the centre of".to_string(),
        (true, false) => down,
        (false, true) => across,
        (false, false) => format!("{across} and {down}"),
    }
}

pub(super) fn expectation(command: &Command) -> String {
    match command {
        Command::Expect(Check::Holds(claims)) => any_of(claims),
        Command::WaitUntil(claims) => format!("sooner or later, {}", any_of(claims)),
        Command::Expect(Check::Never(claims, time)) => {
            let opposites = Vec::from_iter(claims.iter().map(|it| claim(&it.fact, !it.negated)));
            format!("for {} s, {}", time.as_secs_f64(), opposites.join(", and "))
        }
        Command::After(time) => {
            format!("the test gets here within {} ms of its move", time.as_millis())
        }
        Command::Expect(Check::Closed) => "the window is closed".to_string(),
        Command::Expect(Check::Exit) => "the program closes its windows and ends".to_string(),
        Command::Expect(Check::Differs(shapes)) => {
            format!("{} is not the same each time that the program is run", described(shapes))
        }
        Command::Expect(Check::Average(shapes)) => {
            format!("on average the window has {}", described(shapes))
        }
        Command::Window(Role::Titled(title, _)) => format!("a window is titled {}", quoted(title)),
        Command::Input { input: Input::Click(Place::Pixel(_) | Place::Center, _), .. } => {
            "a window is open".to_string()
        }
        Command::Input {
            input: input @ (Input::Click(..) | Input::Drag(..) | Input::Fill(..)),
            ..
        } => {
            format!("it is possible to {}", input_given(input))
        }
        _ => "a window is open".to_string(),
    }
}

fn any_of(claims: &[Claim]) -> String {
    // In `A or not B`, the second only says when the first is not asked for.
    let wanted = claims.iter().filter(|it| claims[0].negated || !it.negated);
    wanted.map(|it| claim(&it.fact, it.negated)).collect::<Vec<_>>().join(", or ")
}

fn claim(fact: &Fact, negated: bool) -> String {
    let verb = |yes: &'static str, no: &'static str| if negated { no } else { yes };
    let (is, has) = (verb("is", "is not"), verb("has", "does not have"));
    let (shows, prints) = (verb("shows", "does not show"), verb("prints", "does not print"));
    let of_words = |place: &str, start: String, words: &Wording| match words {
        Wording::Number { label, values, is_change: true } => {
            format!("in {place}, {}", change(label, values, is))
        }
        _ => format!("{start} {}", wording(words)),
    };
    match fact {
        Fact::Shows(words) => of_words("the window", format!("the window {shows}"), words),
        Fact::Printed(words) => of_words("what is printed", format!("the program {prints}"), words),
        Fact::File(name, Some(words)) => of_words(name, format!("{name} {has}"), words),
        Fact::File(name, None) => format!("there {is} a file called {name}"),
        Fact::Shapes(shapes) => format!("the window {has} {}", described(shapes)),
        Fact::Changed(shapes) => {
            format!("{} {}", described(shapes), verb("has changed", "has not changed"))
        }
        Fact::Moved(shapes, by, _) => {
            format!("{} {is} {} where it was", described(shapes), away(*by))
        }
        Fact::Title(title) => format!("the window's title {is} {}", quoted(title)),
        Fact::Sometime(shapes, None) => {
            format!("{} {} seen", described(shapes), verb("is at some moment", "is never"))
        }
        Fact::Sometime(shapes, Some(way)) => {
            format!("{} {is} seen moving {}, step by step", described(shapes), way.word())
        }
        Fact::Spells(shapes, letters) => {
            let (noun, holds) = (shapes.kind.noun(), verb("holds", "does not hold"));
            format!("a row of {noun}s {holds} {}", quoted(letters))
        }
        Fact::Size(width, height) => format!("the window {is} {width} by {height}"),
        Fact::Pixel(Pixels { count, at, color, every: Some(step), .. }) => {
            let (count, color, are) = (how_many(count), color.name(), verb("are", "are not"));
            format!("of the pixels {step} apart from {}, {count} {are} {color}", pair(*at))
        }
        Fact::Pixel(Pixels { at, color, .. }) => {
            format!("the pixel at {} {is} {}", pair(*at), color.name())
        }
        Fact::Background(color) => format!("the background {is} {}", color.name()),
        Fact::Sound(name) if name.is_empty() => format!("a sound {is} heard"),
        Fact::Sound(name) => format!("the sound {} {is} heard", quoted(name)),
        Fact::Windows(count) => format!("the number of open windows {is} {count}"),
    }
}

fn change(label: &Option<String>, by: &RangeInclusive<f64>, is: &str) -> String {
    let number =
        label.as_ref().map_or("a number".into(), |it| format!("the number by {}", quoted(it)));
    let how = match (*by.start(), *by.end()) {
        (0.0, 0.0) => "the same as".to_string(),
        (least, most @ ..0.0) => format!("{} less than", amount(&(-most..=-least))),
        _ => format!("{} more than", amount(by)),
    };
    format!("{number} {is} {how} the one before")
}

fn amount(values: &RangeInclusive<f64>) -> String {
    let (least, most) = (values.start(), values.end());
    if least == most { least.to_string() } else { format!("from {least} to {most}") }
}

fn wording(wording: &Wording) -> String {
    let all = |texts: &[String], between| {
        texts.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(between)
    };
    match wording {
        Wording::Text { words, .. } => quoted(words),
        Wording::Order(texts) => all(texts, ", then "),
        Wording::Line(None, texts) => format!("a line with {}", all(texts, " and ")),
        Wording::Line(count, texts) => {
            format!("{} line(s) with {}", how_many(count), all(texts, " and "))
        }
        Wording::Number { label: None, values, .. } => format!("the number {}", amount(values)),
        Wording::Number { label: Some(label), values, .. } => {
            format!("{} as the {label}", amount(values))
        }
    }
}

fn how_many(count: &Count) -> String {
    match count.clone().map_or((1, usize::MAX), |count| count.into_inner()) {
        (least, most) if least == most => format!("exactly {least}"),
        (least, usize::MAX) => format!("at least {least}"),
        (least, most) => format!("from {least} to {most}"),
    }
}

/// The kind and the count. A name that has no noun is spelt out.
fn counted(Shapes { count, kind, .. }: &Shapes) -> String {
    let is_spelt_out = matches!(kind, Kind::Named(name) if name.noun.is_none());
    let meanings = || kind.meanings().iter().map(described).collect::<Vec<_>>().join(" or ");
    let noun = if is_spelt_out { "shape".to_string() } else { kind.noun() };
    let plural = if count.as_ref().is_some_and(|it| *it.end() == 1) { "" } else { "s" };
    match count {
        Some(_) if is_spelt_out => {
            format!("{} {noun}{plural}, each {}", how_many(count), meanings())
        }
        Some(_) => format!("{} {noun}{plural}", how_many(count)),
        None if is_spelt_out => meanings(),
        // Such as Pete.
        None if matches!(kind, Kind::Named(_)) && noun.starts_with(char::is_uppercase) => noun,
        None if noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {noun}"),
        None => format!("a {noun}"),
    }
}

fn described(shapes: &Shapes) -> String {
    let start = counted(shapes);
    let paint = |what: &str, color: crate::Color| match color.name() {
        name if name.is_empty() => format!("no {what}"),
        name => format!("{what} {name}"),
    };
    let may_be = |class| shapes.kind.may_be(class);
    let is_ink = ["Text", "Line", "Polyline"].into_iter().any(may_be) && !may_be("Rectangle");
    let is_from_other = matches!(shapes.relation, Some((Relation::From, _)));
    let parts = [
        shapes.text.as_ref().map(|text| format!("reading {}", quoted(text))),
        shapes.is_new.then(|| "with new words".to_string()),
        shapes.is_visible.then(|| "in sight".to_string()),
        shapes.style.map(|style| style.name().to_string()),
        shapes.fill.map(|color| paint(if is_ink { "colour" } else { "fill" }, color)),
        shapes.outline.map(|color| paint("outline", color)),
        shapes.width.map(|width| format!("line width {width}")),
        shapes.angle.map(|angle| format!("turned {angle} degrees")),
        shapes.opacity.map(|opacity| format!("opacity {opacity}")),
        shapes.size.map(|(width, height)| format!("{width} by {height}")),
        shapes.radius.map(|radius| format!("radius {radius}")),
        shapes.at.filter(|_| !is_from_other).map(|at| match shapes.every {
            Some(step) => format!("centred at {} or any steps of {step} from there", pair(at)),
            None => format!("centred at {}", pair(at)),
        }),
        shapes.area.map(|[from, to]| format!("between {} and {}", pair(from), pair(to))),
        shapes.framing.map(|it| format!("{} the window's edge", it.word())),
        shapes.relation.as_ref().map(|(how, other)| match how {
            Relation::From => {
                format!("{} {}", away(shapes.at.unwrap_or(Point::new(0, 0))), described(other))
            }
            _ => format!("{} {}", how.word(), described(other)),
        }),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { start } else { format!("{start} ({})", parts.join(", ")) }
}
