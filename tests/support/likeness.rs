//! The rules by which one of our pictures is held to one that graphics.py drew.
#![allow(dead_code, reason = "each test program uses a part")]

pub type Pixel = (u8, u8, u8);

/// Where a rule is broken, and how.
pub type Verdict = Result<(), String>;

#[derive(PartialEq)]
pub struct Picture {
    pub width: i32,
    /// Row by row.
    pub pixels: Vec<Pixel>,
}

impl Picture {
    fn near(&self, (x, y): (i32, i32), reach: i32) -> impl Iterator<Item = Pixel> {
        let height = self.pixels.len() as i32 / self.width;
        let square =
            (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (x + dx, y + dy)));
        square.map(move |(x, y)| {
            self.pixels[(y.clamp(0, height - 1) * self.width + x.clamp(0, self.width - 1)) as usize]
        })
    }
}

/// `is_allowed` is given each place where the two differ, with our colour and the wanted one.
fn check_differences(
    ours: &Picture,
    reference: &Picture,
    is_allowed: impl Fn((i32, i32), Pixel, Pixel) -> bool,
) -> Verdict {
    assert_eq!((ours.width, ours.pixels.len()), (reference.width, reference.pixels.len()));
    for (index, (&found, &wanted)) in (0..).zip(ours.pixels.iter().zip(&reference.pixels)) {
        let place = (index % ours.width, index / ours.width);
        if found != wanted && !is_allowed(place, found, wanted) {
            return Err(format!("{found:?} at {place:?}, where graphics.py has {wanted:?}"));
        }
    }
    Ok(())
}

fn distance(a: Pixel, b: Pixel) -> u8 {
    a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)).max(a.2.abs_diff(b.2))
}

pub fn every_pixel(ours: &Picture, reference: &Picture) -> Verdict {
    check_differences(ours, reference, |_, _, _| false)
}

pub fn all_but_edges(ours: &Picture, reference: &Picture) -> Verdict {
    has_every_stroke(ours, reference, None)?;
    same_away_from_edges(ours, reference)
}

/// The white between two thick strokes tapers to a hair, which may end a pixel or two sooner.
pub fn all_but_edges_and_gaps(ours: &Picture, reference: &Picture) -> Verdict {
    has_every_stroke(ours, reference, Some((255, 255, 255)))?;
    same_away_from_edges(ours, reference)
}

/// Stricter than comparing ink boxes: another face or style, or a shift of one pixel, fails it.
pub fn same_lettering(ours: &Picture, reference: &Picture) -> Verdict {
    check_differences(ours, reference, |_, found, wanted| distance(found, wanted) < 128)
}

/// Each colour of the reference is found, at least half strength, within a pixel in ours.
fn has_every_stroke(ours: &Picture, reference: &Picture, ground: Option<Pixel>) -> Verdict {
    check_differences(ours, reference, |place, _, wanted| {
        Some(wanted) == ground || ours.near(place, 1).any(|found| distance(found, wanted) <= 128)
    })
}

fn same_away_from_edges(ours: &Picture, reference: &Picture) -> Verdict {
    check_differences(ours, reference, |place, _, wanted| {
        reference.near(place, 2).any(|other| other != wanted)
    })
}
