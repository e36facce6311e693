//! Reads what follows `expect` and `if`.

use std::sync::Arc;

use super::ast::*;
use super::lexer::Lexer;
use crate::engine::scene::Form;
use crate::values::{FontStyle, excerpt};

/// Those that the script has made so far.
pub(super) type Names<'a> = &'a [Arc<Name>];

pub(super) const CHECKS: [&str; 16] = [
    "not",
    "exactly",
    "order",
    "size",
    "pixel",
    "windows",
    "closed",
    "exit",
    "loosely",
    "strictly",
    "line",
    "number",
    "file",
    "background",
    "sometime",
    "sound",
];
/// These came later, so a script may have a name that is one of them.
const NEWER_CHECKS: [&str; 2] = ["printed", "title"];
const QUALITIES: [&str; 23] = [
    "fill", "outline", "at", "size", "text", "exactly", "every", "within", "style", "width", "in",
    "visible", "new", "inside", "crossing", "outside", "from", "around", "above", "below", "angle",
    "opacity", "radius",
];
/// A description of shapes stops before any of these.
const AFTER_SHAPES: [&str; 10] =
    ["or", "has", "moving", "spells", "differs", "on", "again", "nowait", "to", "for"];
/// Each shape that is described by another multiplies the work of finding it.
const MOST_RELATIONS: usize = 8;

pub(super) fn kinds(names: Names<'_>) -> impl Iterator<Item = &str> + Clone {
    Form::KINDS.into_iter().chain(["Shape"]).chain(names.iter().map(|name| &*name.word))
}

pub(super) fn is_at_kind(words: &Lexer, names: Names) -> bool {
    kinds(names).any(|kind| words.is_at(kind))
}

pub(super) fn check(words: &mut Lexer, names: Names) -> Result<Check, String> {
    if words.skip("closed") {
        return Ok(Check::Closed);
    } else if words.skip("exit") {
        return Ok(Check::Exit);
    } else if !is_at_kind(words, names) && words.skip("never") {
        let condition = condition(claim(words, names)?, words, names)?;
        if !words.skip("for") {
            return Err("never needs a time, as in: expect never Circle for 2000".into());
        }
        return Ok(Check::Never(condition, words.milliseconds()?));
    }
    let first = claim(words, names)?;
    let between_seeds = if words.skip("differs between seeds") {
        Check::Differs
    } else if words.skip("on average") {
        Check::Average
    } else {
        return condition(first, words, names).map(Check::Holds);
    };
    let Claim { fact: Fact::Shapes(shapes), negated: false, is_loose: None } = first else {
        return Err("only a plain description of shapes can be compared between seeds".into());
    };
    Ok(between_seeds(shapes.into()))
}

fn condition(first: Claim, words: &mut Lexer, names: Names) -> Result<Condition, String> {
    let mut condition = vec![first];
    while !is_at_cost(words) && words.skip("or") {
        condition.push(claim(words, names)?);
    }
    Ok(condition)
}

/// A script may have a name `Lose` of its own.
fn is_at_cost(words: &Lexer) -> bool {
    let mut ahead = words.clone();
    ahead.skip("or lose") && ahead.is_at_number()
}

fn claim(words: &mut Lexer, names: Names) -> Result<Claim, String> {
    let negated = words.skip("not");
    let is_loose = words.skip("loosely").then_some(true);
    let is_loose = is_loose.or_else(|| words.skip("strictly").then_some(false));
    Ok(Claim { fact: fact(words, names)?, negated, is_loose })
}

fn fact(words: &mut Lexer, names: Names) -> Result<Fact, String> {
    if let Some(wording) = wording(words, false)? {
        return Ok(Fact::Shows(wording));
    }
    let count = count(words)?;
    if words.skip("pixel") {
        let (at, color) = (words.point()?, words.color()?);
        let every = words.skip("every").then(|| words.positive_number()).transpose()?;
        let within = words.skip("within").then(|| words.number()).transpose()?;
        return Ok(Fact::Pixel(Pixels { count, at, color, every, within }));
    }
    if count.is_some() || is_at_kind(words, names) {
        let shapes = Shapes { count, ..shapes(words, names)? };
        return Ok(if words.skip("has changed") {
            Fact::Changed(shapes)
        } else if words.skip("has moved by") {
            let by = words.point()?;
            Fact::Moved(shapes, by, words.skip("within").then(|| words.number()).transpose()?)
        } else if words.skip("spells") {
            Fact::Spells(shapes, words.string()?)
        } else {
            Fact::Shapes(shapes)
        });
    }
    Ok(
        match words.keyword("check", CHECKS.into_iter().chain(NEWER_CHECKS).chain(kinds(names)))? {
            "windows" => Fact::Windows(words.parsed("a count")?),
            "size" => Fact::Size(words.number()?, words.number()?),
            "title" => Fact::Title(words.string()?),
            "sound" => Fact::Sound(words.optional_string()?.unwrap_or_default()),
            "background" => Fact::Background(words.color()?),
            "file" => Fact::File(words.string()?, wording(words, true)?),
            "printed" => {
                Fact::Printed(wording(words, true)?.ok_or("the words to look for are missing")?)
            }
            "sometime" => {
                let shapes = shapes(words, names)?;
                let directions = Direction::ALL.iter().map(|it| it.word());
                let word = words.skip("moving").then(|| words.keyword("direction", directions));
                Fact::Sometime(shapes, word.transpose()?.and_then(Direction::named))
            }
            name => return Err(format!("{name} cannot stand here")),
        },
    )
}

/// `None` if the next words are about something else.
fn wording(words: &mut Lexer, is_of_file: bool) -> Result<Option<Wording>, String> {
    let mut ahead = words.clone();
    let count = count(&mut ahead)?;
    // `Line` is also a kind of shape, which has no words.
    if ahead.skip("line") && (is_of_file || ahead.is_at_string()) {
        *words = ahead;
        return Ok(Some(Wording::Line(count, words.strings(1)?)));
    }
    Ok(Some(if words.is_at_string() || words.is_at("exactly") {
        Wording::Text { exactly: words.skip("exactly"), words: words.string()? }
    } else if words.skip("order") {
        Wording::Order(words.strings(2)?)
    } else if words.skip("number") {
        let (label, is_change) = (words.optional_string()?, words.skip("changed by"));
        let least = words.number()?;
        let most = if words.skip("to") { words.number()? } else { least };
        if most < least {
            return Err(format!("the lower number comes first, as in {most} to {least}"));
        }
        Wording::Number { label, is_change, values: least..=most }
    } else {
        return Ok(None);
    }))
}

/// `3`, `50-95` or `50+`, if one comes next.
fn count(words: &mut Lexer) -> Result<Count, String> {
    if !words.is_at_digit() {
        return Ok(None);
    }
    let word = words.any("a count")?;
    let (least, most) = match word.strip_suffix('+') {
        Some(least) => (least.parse(), Ok(usize::MAX)),
        None => {
            let (least, most) = word.split_once('-').unwrap_or((&word, &word));
            (least.parse(), most.parse())
        }
    };
    match (least, most) {
        (Ok(least), Ok(most)) if least <= most => Ok(Some(least..=most)),
        _ => Err(format!("{:?} is not a count, such as 3 or 50-95", excerpt(&word))),
    }
}

pub(super) fn shapes(words: &mut Lexer, names: Names) -> Result<Shapes, String> {
    description(words, names, 0)
}

fn depth(shapes: &Shapes) -> usize {
    let others =
        shapes.kind.meanings().iter().chain(shapes.relation.as_ref().map(|(_, other)| &**other));
    others.map(|other| 1 + depth(other)).max().unwrap_or(0)
}

fn description(words: &mut Lexer, names: Names, nesting: usize) -> Result<Shapes, String> {
    let word = words.keyword("kind of shape", kinds(names))?;
    let class = Form::KINDS.into_iter().find(|class| *class == word).map(Kind::Class);
    let name = names.iter().find(|name| name.word == word).cloned().map(Kind::Named);
    let (kind, text) = (class.or(name).unwrap_or_default(), words.optional_string()?);
    let mut shapes = Shapes { kind, text, ..Shapes::default() };
    if nesting + depth(&shapes) > MOST_RELATIONS {
        return Err(format!("it goes through more than {MOST_RELATIONS} names and other shapes"));
    }
    while !words.is_at_end() && !AFTER_SHAPES.iter().any(|word| words.is_at(word)) {
        match words.keyword("quality", QUALITIES.into_iter())? {
            "fill" => shapes.fill = Some(words.color()?),
            "outline" => shapes.outline = Some(words.color()?),
            "at" => shapes.at = Some(words.point()?),
            "every" => shapes.every = Some(words.positive_number()?),
            "size" => shapes.size = Some((words.number()?, words.number()?)),
            "radius" => shapes.radius = Some(words.number()?),
            "within" => shapes.within = Some(words.number()?),
            "width" => shapes.width = Some(words.number()?),
            "angle" => shapes.angle = Some(words.number()?),
            "opacity" => shapes.opacity = Some(words.number()?),
            "in" => shapes.area = Some([words.point()?, words.point()?]),
            "visible" => shapes.is_visible = true,
            "new" => shapes.is_new = true,
            "style" => {
                let style = FontStyle::named(&words.any("the style")?);
                shapes.style = Some(style.map_err(|error| error.to_string())?);
            }
            word @ ("text" | "exactly") => {
                (shapes.text, shapes.is_whole_text) = (Some(words.string()?), word == "exactly");
            }
            word if Framing::named(word).is_some() && words.skip("window") => {
                shapes.framing = Framing::named(word)
            }
            word => {
                let how =
                    Relation::named(word).ok_or(format!("{word} must be followed by window"))?;
                shapes.relation = Some((how, description(words, names, nesting + 1)?.into()));
            }
        }
    }
    Ok(shapes)
}
