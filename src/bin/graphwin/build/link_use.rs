//! Source that could reach the link between the library and the judge, and so change what the
//! judge is told.

use crate::tokens::{self, Token};

/// Each makes a file of a bare number.
const CALLS: [&str; 4] = ["from_raw_fd", "from_raw_handle", "borrow_raw", "transmute"];
/// The link's variable, and the paths of a program's own open files.
const IN_STRINGS: [&str; 3] = ["GRAPHWIN_INTERNAL", "/proc/", "/dev/fd"];

/// The first sign of that, as it stands in the source.
pub fn sign_in(source: &str) -> Option<String> {
    tokens::of(source).windows(3).find_map(|three| match three {
        [Token::Literal(text), ..] => {
            IN_STRINGS.iter().find(|it| text.contains(**it)).map(|it| it.to_string())
        }
        [Token::Mark(':'), Token::Name(name), _] if CALLS.contains(&&**name) => Some(name.clone()),
        [Token::Name(name), Token::Literal(_) | Token::Mark('{'), _] if name == "extern" => {
            Some(name.clone())
        }
        [Token::Name(name), Token::Mark('!'), Token::Mark('(' | '{' | '[')]
            if name == "asm" || name.ends_with("_asm") =>
        {
            Some(format!("{name}!"))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::sign_in;

    #[test]
    fn only_code_that_reaches_outside_the_library_is_a_sign() {
        for (code, sign) in [
            (r#"env::var("GRAPHWIN_INTERNAL_LINK");"#, "GRAPHWIN_INTERNAL"),
            (r#"File::create("/proc/self/fd/4");"#, "/proc/"),
            ("unsafe { File :: from_raw_fd(4) }", "from_raw_fd"),
            ("unsafe extern \"C\" { fn dup(a: i32); }", "extern"),
            ("std::arch::asm!(\"syscall\");", "asm!"),
        ] {
            assert_eq!(sign_in(code).as_deref(), Some(sign));
        }
        for code in [
            "static mut SCORE: i32 = 0; fn main() { unsafe { SCORE += 1 } }",
            "extern crate rand; // File::from_raw_fd(4)\n/// See /proc/\nfn main() {}",
            "extern\ntransmute\nasm\nwords\n",
        ] {
            assert_eq!(sign_in(code), None);
        }
    }
}
