//! Keeps `docs/reference.md` equal to the library's doc comments.

mod macros;
mod page;
mod source;

use std::fs;
use std::path::Path;

#[test]
fn the_reference_is_what_the_doc_comments_say() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let made = page::write(&source::read(&top.join("src")));
    if fs::read_to_string(top.join("docs/reference.md")).unwrap().replace('\r', "") != made {
        let fresh = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reference.md");
        fs::write(&fresh, made).unwrap();
        panic!("docs/reference.md is out of date; copy {} over it", fresh.display());
    }
}
