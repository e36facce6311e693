//! The fonts installed on this machine. Nothing here runs until a character is missing.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use fontdb::{Database, FaceInfo, ID, Stretch, Style};
use unicode_script::Script;

use super::typeface::{BOLD, REGULAR, Typeface};
use crate::engine::lock;

/// Folders to search instead of the system's, separated as in `PATH`.
const FOLDERS: &str = "GRAPHWIN_FONTS";

static INSTALLED: LazyLock<Mutex<Installed>> = LazyLock::new(|| Mutex::new(Installed::scan()));

/// What decides the order in which fonts are tried.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wish {
    pub script: Script,
    pub is_emoji: bool,
    pub is_bold: bool,
}

impl Wish {
    /// The families that Linux, Windows and macOS use for it, best first.
    fn families(self) -> Vec<String> {
        let script = self.script.full_name().replace('_', " ");
        let usual = match self.script {
            _ if self.is_emoji => "Noto Color Emoji, Segoe UI Emoji, Apple Color Emoji, Twemoji",
            Script::Han | Script::Bopomofo => {
                "Noto Sans CJK SC, Microsoft YaHei, PingFang SC, Hiragino Sans GB, Heiti SC, SimSun"
            }
            Script::Hiragana | Script::Katakana => "Noto Sans CJK JP, Yu Gothic, Hiragino Sans",
            Script::Hangul => "Noto Sans CJK KR, Malgun Gothic, Apple SD Gothic Neo, NanumGothic",
            Script::Arabic => "Noto Sans Arabic, Segoe UI, Geeza Pro",
            Script::Thai => "Noto Sans Thai, Leelawadee UI, Thonburi",
            _ => "Noto Sans, Segoe UI, Nirmala UI, Segoe UI Symbol, Apple Symbols",
        };
        let named = format!("Noto Sans {script}, Kohinoor {script}, {script} Sangam MN");
        let broad = "Noto Sans CJK SC, Microsoft YaHei, Hiragino Sans GB, DejaVu Sans";
        [usual, &named, broad].iter().flat_map(|list| list.split(", ")).map(String::from).collect()
    }
}

struct Installed {
    database: Database,
    /// Those that have been tried; `None` for a damaged one.
    opened: HashMap<ID, Option<&'static Typeface>>,
    orders: HashMap<Wish, Arc<[ID]>>,
}

impl Installed {
    fn scan() -> Installed {
        let mut database = Database::new();
        match std::env::var_os(FOLDERS) {
            Some(list) => std::env::split_paths(&list).for_each(|it| database.load_fonts_dir(it)),
            None => database.load_system_fonts(),
        }
        Installed { database, opened: HashMap::new(), orders: HashMap::new() }
    }

    /// The usual families come first, and in each the face nearest in style.
    fn order(&mut self, wish: Wish) -> Arc<[ID]> {
        let sort = || {
            let (usual, weight) = (wish.families(), if wish.is_bold { BOLD } else { REGULAR });
            let named = self.database.faces().filter_map(|face| Some((public_family(face)?, face)));
            let mut faces: Vec<_> = named.collect();
            faces.sort_by_cached_key(|&(family, face)| {
                let place = usual.iter().position(|it| it == family).unwrap_or(usize::MAX);
                let oddness = (face.style != Style::Normal, face.stretch != Stretch::Normal);
                (place, !family.contains("Sans"), family, oddness, face.weight.0.abs_diff(weight))
            });
            faces.iter().map(|(_, face)| face.id).collect()
        };
        self.orders.entry(wish).or_insert_with(sort).clone()
    }

    fn open(&mut self, id: ID) -> Option<&'static Typeface> {
        *self.opened.entry(id).or_insert_with(|| {
            #[allow(unsafe_code, reason = "reading whole fonts of up to 180 MB is too costly")]
            // SAFETY: the file is mapped, and so must not change. Systems replace an installed font
            // with a new file, and do not rewrite it.
            let (data, index) = unsafe { self.database.make_shared_face_data(id) }?;
            let bytes: &'static [u8] = (**Box::leak(Box::new(data))).as_ref();
            Some(&*Box::leak(Box::new(Typeface::read(bytes, index).ok()?)))
        })
    }
}

/// macOS hides its own fonts behind a dot; its last resort has a box for everything.
fn public_family(face: &FaceInfo) -> Option<&str> {
    let (name, _) = face.families.first()?;
    (!name.starts_with('.') && name != "LastResort").then_some(name)
}

/// The best font that can draw all these characters.
pub(super) fn find(letters: &[char], wish: Wish) -> Option<ID> {
    let mut installed = lock(&INSTALLED);
    installed.order(wish).iter().copied().find(|&id| {
        installed.open(id).is_some_and(|typeface| {
            let is_drawn = |&first: &char| first.is_whitespace() || typeface.can_draw(first);
            letters.iter().all(|&letter| typeface.glyph_id(letter).is_some())
                && letters.first().is_some_and(is_drawn)
        })
    })
}

/// `id` is one that `find` gave.
pub(super) fn typeface(id: ID) -> &'static Typeface {
    lock(&INSTALLED).open(id).expect("only whole fonts are found")
}
