//! The two kinds of file that `image` would get wrong.

/// A GIF in which each extension of an unknown kind before the first frame is marked as a comment.
/// Browsers and Tk pass over such blocks, but the decoder would refuse the file.
pub(super) fn gif_with_known_blocks(bytes: &[u8]) -> Vec<u8> {
    const EXTENSION: u8 = 0x21;
    const FRAME_SETTINGS: u8 = 0xf9;
    const COMMENT: u8 = 0xfe;
    let mut bytes = bytes.to_vec();
    let palette_length = match bytes.get(10) {
        Some(flags @ 0x80..) => 6 << (flags & 7),
        _ => 0,
    };
    let mut at = 13 + palette_length;
    while let Some([EXTENSION, kind, ..]) = bytes.get_mut(at..) {
        if *kind != FRAME_SETTINGS {
            *kind = COMMENT;
        }
        at += 2;
        while let Some(&length @ 1..) = bytes.get(at) {
            at += 1 + usize::from(length);
        }
        at += 1;
    }
    bytes
}

/// The decoder would paint the missing part of a JPEG grey, and say nothing.
pub(super) fn jpeg_has_end(mut bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];
    // The headers are skipped, since a thumbnail among them has an end of its own.
    loop {
        bytes = match bytes {
            [] => return false,
            [0xff, START_OF_SCAN, scan @ ..] => return scan.windows(2).rev().any(|it| it == END),
            [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                bytes.get(2 + length..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
        };
    }
}
