//! A game's rules and keys, for its help window and for `--help`.

use super::page::Part;

const CTRL: &str = if cfg!(target_os = "macos") { "Command" } else { "Ctrl" };

pub struct Help {
    pub rules: &'static [&'static str],
    /// The game's own keys, each with what it does.
    pub keys: &'static [(&'static str, &'static str)],
    /// What M does, in a build that has sound.
    pub mute: &'static str,
}

impl Help {
    pub fn page(&self) -> Vec<Part> {
        let mut parts = vec![Part::Heading("How to play".into())];
        parts.extend(self.rules.iter().map(|rule| Part::Paragraph(rule.to_string())));
        parts.push(Part::Heading("Keys".into()));
        parts.extend(self.all_keys().map(|(key, action)| Part::Row(key, action.into())));
        parts
    }

    /// What `--help` prints: the flags, and then the keys.
    pub fn usage(&self, flags: &str) -> String {
        let keys = self.all_keys().map(|(key, action)| format!("\n  {key:18}{action}"));
        format!("{flags}\n\nKeys:{}", keys.collect::<String>())
    }

    fn all_keys(&self) -> impl Iterator<Item = (String, &'static str)> {
        let own = self.keys.iter().map(|(key, action)| (key.to_string(), *action));
        let mute = cfg!(feature = "sound").then(|| (format!("M or {CTRL}+M"), self.mute));
        own.chain(mute).chain([("F1 or ?".into(), "show the help"), (format!("{CTRL}+Q"), "quit")])
    }
}
