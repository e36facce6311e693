//! Turns a short stretch of any text into glyphs, in the order in which they lie from the left.

use std::ops::Range;
use std::sync::Arc;

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::fallback::{self, is_invisible};
use super::fonts::{self, Source};
use crate::engine::cache::SharedCache;
use crate::values::{Font, Point};

/// One character as a reader sees it.
pub(crate) struct Cluster {
    pub bytes: Range<usize>,
    /// In whole logical pixels.
    pub width: f64,
    pub is_rtl: bool,
    /// Characters that share a glyph share its width, and the leftmost holds it.
    pub glyphs: Vec<Placed>,
}

pub(crate) struct Placed {
    pub source: Source,
    pub id: u16,
    /// In logical pixels from the cluster's left edge on the baseline.
    pub offset: Point,
}

/// How a character is set. Neighbours that agree on this are shaped together.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Invisible,
    /// One glyph, whatever stands beside it.
    Alone(Source, u16),
    Shaped(Source, Script),
}

pub(crate) fn shape(text: &str, font: Font, is_rtl: bool) -> Arc<[Cluster]> {
    static SHAPED: SharedCache<(String, Font, bool), Arc<[Cluster]>> = SharedCache::new(30_000);
    let make = || {
        let mut shaper = Shaper { text, font, han: han_script(text), clusters: Vec::new() };
        for (bytes, is_rtl) in directed_runs(text, is_rtl) {
            shaper.add_run(bytes, is_rtl);
        }
        shaper.clusters.into()
    };
    SHAPED.get((text.to_string(), font, is_rtl), make, |clusters| 1 + clusters.len())
}

/// The parts that run one way, from the left.
fn directed_runs(text: &str, is_rtl: bool) -> Vec<(Range<usize>, bool)> {
    // Nothing before Hebrew runs from the right.
    if !is_rtl && text.chars().all(|letter| letter < '\u{590}') {
        return vec![(0..text.len(), false)];
    }
    let base = if is_rtl { Level::rtl() } else { Level::ltr() };
    let (levels, runs) = ParagraphBidiInfo::new(text, Some(base)).visual_runs(0..text.len());
    runs.into_iter().map(|run| (run.clone(), levels[run.start].is_rtl())).collect()
}

/// Chinese characters among Japanese or Korean ones come from the same font as those.
fn han_script(text: &str) -> Script {
    let mut scripts = text.chars().filter(|letter| *letter >= 'ぁ').map(|letter| letter.script());
    let found =
        scripts.find(|it| matches!(it, Script::Hiragana | Script::Katakana | Script::Hangul));
    found.unwrap_or(Script::Han)
}

/// Whether the script's letters look the same whatever their neighbours are.
fn stands_alone(script: Script) -> bool {
    use Script::*;
    matches!(script, Common | Latin | Greek | Cyrillic | Han | Hiragana | Katakana | Hangul)
}

struct Shaper<'a> {
    text: &'a str,
    font: Font,
    han: Script,
    clusters: Vec<Cluster>,
}

impl Shaper<'_> {
    fn add_run(&mut self, run: Range<usize>, is_rtl: bool) {
        let graphemes = self.text[run.clone()].grapheme_indices(true);
        let set = |(at, grapheme): (usize, &str)| {
            (run.start + at..run.start + at + grapheme.len(), self.setting(grapheme, is_rtl))
        };
        let graphemes: Vec<_> = graphemes.map(set).collect();
        let mut groups: Vec<_> = graphemes.chunk_by(|(_, one), (_, next)| one == next).collect();
        if is_rtl {
            groups.reverse();
        }
        for group in groups {
            let blank = |(bytes, _): &(Range<usize>, _)| Cluster {
                bytes: bytes.clone(),
                width: 0.0,
                is_rtl,
                glyphs: Vec::new(),
            };
            let mut clusters: Vec<Cluster> = group.iter().map(blank).collect();
            match group[0].1 {
                Setting::Invisible => {}
                Setting::Alone(source, id) => {
                    clusters.iter_mut().for_each(|cluster| self.add_glyph(cluster, source, id));
                }
                Setting::Shaped(source, _) => self.shape_together(&mut clusters, source, is_rtl),
            }
            if is_rtl {
                clusters.reverse();
            }
            self.clusters.append(&mut clusters);
        }
    }

    fn setting(&self, grapheme: &str, is_rtl: bool) -> Setting {
        let mut parts = grapheme.chars().filter(|part| !is_invisible(*part));
        let Some(first) = parts.next() else { return Setting::Invisible };
        if first.is_control() || matches!(first, '\u{2028}' | '\u{2029}') {
            return self.setting(" ", false);
        }
        let script = match first.script() {
            Script::Han => self.han,
            script => script,
        };
        let Some(source) = fallback::choose(grapheme, script, self.font) else {
            return Setting::Alone(self.box_source(), 0);
        };
        // An emoji font makes something of invisible parts, as in the flag of Wales.
        let is_single = match source.is_built_in() {
            true => parts.next().is_none(),
            false => grapheme.len() == first.len_utf8(),
        };
        // Brackets are mirrored from right to left.
        if is_single && stands_alone(script) && (!is_rtl || first == ' ') {
            return Setting::Alone(source, source.glyph_id(first).unwrap_or(0));
        }
        Setting::Shaped(source, script)
    }

    /// The font whose empty box stands for a missing character.
    fn box_source(&self) -> Source {
        let [own, helvetica, ..] = Source::at_hand(self.font);
        if own.is_built_in() { own } else { helvetica }
    }

    fn add_glyph(&self, cluster: &mut Cluster, source: Source, id: u16) {
        cluster.glyphs.push(Placed { source, id, offset: Point { x: cluster.width, y: 0.0 } });
        cluster.width += fonts::glyph_advance(self.font, source, id);
    }

    /// `clusters` are blank, and in the order of the text.
    fn shape_together(&self, clusters: &mut [Cluster], source: Source, is_rtl: bool) {
        let mut buffer = Buffer::new();
        for (number, cluster) in (0..).zip(&*clusters) {
            let parts = self.text[cluster.bytes.clone()].chars();
            parts.for_each(|part| buffer.push(part.into(), number));
        }
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        let Some(shaped) = apply_rules(source, buffer) else {
            return clusters.iter_mut().for_each(|it| self.add_glyph(it, self.box_source(), 0));
        };
        let unit = fonts::unit(self.font, source);
        for (glyph, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let cluster = &mut clusters[glyph.cluster as usize];
            if glyph.glyph_id == 0 {
                self.add_glyph(cluster, self.box_source(), 0);
                continue;
            }
            let [advance, x, y] =
                [place.x_advance, place.x_offset, place.y_offset].map(|it| f64::from(it) * unit);
            let offset = Point { x: cluster.width + x, y: -y };
            cluster.glyphs.push(Placed { source, id: glyph.glyph_id as u16, offset });
            cluster.width += fonts::whole_pixels(advance).max(0.0);
        }
        for ligature in clusters.chunk_by_mut(|_, next| next.glyphs.is_empty()) {
            let (width, count) = (ligature[0].width, ligature.len());
            let edge = |number: usize| (width * number as f64 / count as f64).round();
            for (number, cluster) in ligature.iter_mut().enumerate() {
                cluster.width = edge(number + 1) - edge(number);
            }
            if is_rtl {
                ligature[count - 1].glyphs = std::mem::take(&mut ligature[0].glyphs);
            }
        }
    }
}

fn apply_rules(source: Source, mut buffer: Buffer) -> Option<Buffer> {
    type PlanKey = (Source, Option<harfrust::Script>, Direction);
    static PLANS: SharedCache<PlanKey, Arc<ShapePlan>> = SharedCache::new(1024);
    buffer.guess_segment_properties();
    let (font, script, direction) = (source.font(), buffer.script(), buffer.direction());
    let make_plan = || {
        // Tk does not kern, and a letter must be as wide with its accent apart as built in.
        // So only the system's fonts and runs from the right are kerned.
        let kerns = matches!(source, Source::System(..)) || direction == Direction::RightToLeft;
        let kerning = Feature::new(Tag::new(b"kern"), kerns.into(), ..);
        Arc::new(ShapePlan::new(font, direction, script, None, &[kerning]))
    };
    let plan = PLANS.get((source, script, direction), make_plan, |_| 1);
    let options = ShapeOptions::new().plan(Some(&plan));
    harfrust::shape(&ShaperFont::new(font), &mut buffer, options).ok()?;
    Some(buffer)
}
