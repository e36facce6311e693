//! Which font draws a character: the one asked for, an embedded one, or one of the system's.

use fontdb::ID;
use unicode_properties::{EmojiStatus, UnicodeEmoji};
use unicode_script::{Script, UnicodeScript};

use super::fonts::Source;
use super::system_fonts::{self, Wish};
use crate::engine::cache::SharedCache;
use crate::values::{Font, is_meaningless};

/// A font is chosen by at most this many of a character's parts.
const MOST_PARTS: usize = 8;

/// Unicode's default ignorables: joiners, selectors, direction marks and the like.
pub(super) fn is_invisible(letter: char) -> bool {
    matches!(
        letter as u32,
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
            | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f
            | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a
            | 0xe0000..=0xe0fff
    )
}

/// Whether it is a coloured picture unless asked otherwise. Media keys match the rest of their row.
fn is_picture(letter: char) -> bool {
    use EmojiStatus::*;
    !('⏩'..='⏬').contains(&letter)
        && matches!(
            letter.emoji_status(),
            EmojiPresentation
                | EmojiPresentationAndModifierBase
                | EmojiPresentationAndEmojiComponent
                | EmojiPresentationAndModifierAndEmojiComponent
        )
}

/// The font for one character as a reader sees it, if any has even its first part.
pub(super) fn choose(grapheme: &str, script: Script, font: Font) -> Option<Source> {
    let parts: Vec<char> =
        grapheme.chars().filter(|part| !is_invisible(*part)).take(MOST_PARTS).collect();
    let is_picture = parts.iter().any(|part| *part >= '⌚' && is_picture(*part))
        && !grapheme.contains('\u{fe0e}');
    // Phones and emoji pickers put this after a sign such as a heart, to ask for its colours.
    let asks_for_color = grapheme.contains('\u{fe0f}') && parts.iter().any(|it| it.is_emoji_char());
    let wish =
        Wish { script, is_emoji: is_picture || asks_for_color, is_bold: font.style.is_bold() };
    let find = |parts: &[char]| {
        let has_all = |it: &Source| parts.iter().all(|part| it.glyph_id(*part).is_some());
        let is_in_color = |it: &Source| parts.iter().any(|part| it.typeface().has_in_color(*part));
        let installed = || installed(parts, wish).map(|id| Source::System(id, font.style));
        let Some(at_hand) = Source::at_hand(font).into_iter().find(has_all) else {
            return installed();
        };
        let wants_color = asks_for_color || is_picture && matches!(at_hand, Source::Symbols(_));
        if wants_color && !is_in_color(&at_hand) {
            return installed().filter(is_in_color).or(Some(at_hand));
        }
        Some(at_hand)
    };
    find(&parts).or_else(|| find(parts.get(..1)?))
}

fn installed(parts: &[char], wish: Wish) -> Option<ID> {
    static FOUND: SharedCache<(Vec<char>, Wish), Option<ID>> = SharedCache::new(200_000);
    if parts.iter().any(|part| is_meaningless(*part)) {
        return None;
    }
    FOUND.get((parts.to_vec(), wish), || system_fonts::find(parts, wish), |_| 1)
}

/// A part of this character that no font has.
pub(crate) fn missing_part(grapheme: &str, font: Font) -> Option<char> {
    let is_missing = |part: &char| choose(&part.to_string(), part.script(), font).is_none();
    grapheme.chars().filter(|part| !is_invisible(*part)).take(MOST_PARTS).find(is_missing)
}
