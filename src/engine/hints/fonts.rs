//! The hint for a character that no font has.

use unicode_properties::UnicodeEmoji;
use unicode_script::Script::{Bopomofo, Han, Hangul, Hiragana, Katakana};
use unicode_script::UnicodeScript;

use super::hint_about;
use crate::values::is_meaningless;

/// Says where to get a font for a character that is about to be drawn as a box.
pub(crate) fn note_missing_font(letter: char) {
    let is_full_width = matches!(letter, '\u{3000}'..='\u{33ff}' | '\u{ff00}'..='\u{ffef}');
    let package = match letter.script() {
        Han | Hangul | Hiragana | Katakana | Bopomofo => "fonts-noto-cjk",
        _ if is_full_width => "fonts-noto-cjk",
        _ if letter.is_emoji_char() => "fonts-noto-color-emoji",
        _ if is_meaningless(letter) => "",
        _ => "fonts-noto-core",
    };
    hint_about(package, || {
        let advice = match package {
            "" => "if it is a font's own sign, use that font with load_font".to_string(),
            _ if cfg!(target_os = "linux") => format!("on Debian or Ubuntu, install {package}"),
            _ => "install a Noto font that has it, from fonts.google.com/noto".to_string(),
        };
        format!(
            "no font has {letter:?} (U+{:04X}), so it is drawn as a box; {advice}",
            letter as u32
        )
    });
}
