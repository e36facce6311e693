//! Image files. Those in `tests/data/images` were written by ImageMagick: 16 by 16, red on the
//! left, and on the right blue, or transparent in `clear.*`.

use std::fs;

use graphwin::*;
use tempfile::TempDir;

use crate::{WHITE, p, picture, pixels};

fn sample(name: &str) -> String {
    format!("{}/tests/data/images/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The left and right halves as they show on white, with JPEG's small errors rounded away.
fn halves(image: &Image) -> [crate::Pixel; 2] {
    let shown = picture(16, 16, |win| image.clone().draw(win).move_to(p(8, 8)));
    let round = |part: u8| {
        if part < 8 {
            0
        } else if part > 247 {
            255
        } else {
            part
        }
    };
    [2, 13].map(|x| shown.get_pixel(x, 8)).map(|(r, g, b)| (round(r), round(g), round(b)))
}

#[test]
fn every_format_is_read_with_its_transparency() {
    for name in ["solid.png", "solid.gif", "solid.ppm", "solid.bmp", "solid.jpg"] {
        assert_eq!(
            halves(&Image::open(p(0, 0), sample(name)).unwrap()),
            [(255, 0, 0), (0, 0, 255)],
            "{name}"
        );
    }
    for name in ["clear.png", "clear.gif", "clear.bmp"] {
        assert_eq!(
            halves(&Image::open(p(0, 0), sample(name)).unwrap()),
            [(255, 0, 0), WHITE],
            "{name}"
        );
    }
    let half_blue = halves(&Image::open(p(0, 0), sample("half.png")).unwrap())[1];
    assert!(matches!(half_blue, (126..=128, 126..=128, 255)), "{half_blue:?}");
}

#[test]
fn saving_goes_by_the_extension() {
    let folder = TempDir::new().unwrap();
    let formats: [(&str, &[u8], &str); 6] = [
        ("a.png", b"\x89PNG", "clear.png"),
        ("a.GIF", b"GIF8", "clear.png"),
        ("a.bmp", b"BM", "clear.png"),
        ("a.ppm", b"P6", "solid.png"),
        ("a.jpg", b"\xff\xd8", "solid.png"),
        ("a.jpeg", b"\xff\xd8", "solid.png"),
    ];
    for (name, magic, source) in formats {
        let (image, path) =
            (Image::open(p(0, 0), sample(source)).unwrap(), folder.path().join(name));
        image.save(&path).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(magic), "{name}");
        assert_eq!(halves(&Image::open(p(0, 0), path).unwrap()), halves(&image), "{name}");
    }
}

#[test]
fn a_file_error_names_the_path_and_the_cause() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    let check = |error: Error, words: [&str; 2]| {
        assert!(
            error.kind() == ErrorKind::File
                && words.iter().all(|it| error.to_string().contains(it)),
            "{error}"
        );
    };
    fs::write(path("notes.txt"), "keep me").unwrap();
    fs::write(path("vast.ppm"), "P6 9000 9000 255 ").unwrap();
    for (name, cause) in [
        ("gone.png", "cannot read"),
        ("", "not a file"),
        ("notes.txt", "not a PNG"),
        ("vast.ppm", "8192"),
    ] {
        check(Image::open(p(0, 0), path(name)).unwrap_err(), [name, cause]);
    }
    let image = Image::new(p(0, 0), 1, 1);
    check(image.save(path("notes.txt")).unwrap_err(), ["notes.txt", "must end in .png"]);
    check(image.save(path("no/where.png")).unwrap_err(), ["where.png", "cannot save"]);
    assert_eq!(fs::read_to_string(path("notes.txt")).unwrap(), "keep me");
}

#[test]
fn a_truncated_file_is_an_error_or_a_picture_of_the_right_size() {
    for name in ["solid.png", "solid.gif", "solid.ppm", "solid.bmp", "solid.jpg"] {
        let bytes = fs::read(sample(name)).unwrap();
        assert!(Image::from_bytes(p(0, 0), &bytes[..bytes.len() / 3]).is_err(), "{name}");
        for length in 0..bytes.len() {
            let size = Image::from_bytes(p(0, 0), &bytes[..length])
                .map(|it| (it.get_width(), it.get_height()));
            assert!(size.is_err() || size == Ok((16, 16)), "{name} cut at {length}");
        }
    }
}

#[test]
fn crop_scaled_and_clone_make_independent_images() {
    let image = Image::new(p(0, 0), 3, 2);
    image.set_pixel(1, 1, "red");
    let (part, copy) = (image.crop(1, 1, 2, 1).scaled(2), image.clone());
    image.set_pixel(1, 1, "");
    let (red, unset) = ((255, 0, 0), (0, 0, 0));
    assert_eq!(pixels(&part), [red, red, unset, unset].repeat(2));
    assert_eq!((copy.get_pixel(1, 1), image.get_pixel(1, 1)), (red, unset));
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused() {
    let bytes = fs::read(sample("solid.jpg")).unwrap();
    // An end marker inside a header, as a thumbnail has, is not the picture's end.
    let bytes = [&bytes[..2], b"\xff\xfe\x00\x04\xff\xd9", &bytes[2..]].concat();
    for length in 3..bytes.len() {
        let error = Image::from_bytes(p(0, 0), &bytes[..length]).unwrap_err().to_string();
        assert!(error.contains("cut short"), "at {length}: {error}");
    }
    assert!(Image::from_bytes(p(0, 0), [&bytes[..], b"and a film"].concat()).is_ok());
}

#[test]
fn a_gif_with_an_unknown_extension_opens() {
    let bytes = fs::read(sample("solid.gif")).unwrap();
    let blocks = 13 + (6 << (bytes[10] & 7));
    let bytes = [&bytes[..blocks], b"\x21\x77\x03abc\x00", &bytes[blocks..]].concat();
    assert_eq!(halves(&Image::from_bytes(p(0, 0), bytes).unwrap()), [(255, 0, 0), (0, 0, 255)]);
}

#[test]
fn a_photo_is_turned_as_its_exif_note_says() {
    let folder = TempDir::new().unwrap();
    let (stored, path) = (Image::new(p(0, 0), 32, 16), folder.path().join("a.jpg"));
    (0..64).for_each(|at| stored.set_pixel(at % 8, at / 8, "white"));
    stored.save(&path).unwrap();
    let bytes = fs::read(path).unwrap();
    // Where the standard puts the stored top-left corner, for each orientation.
    let corners = [(3, 3), (28, 3), (28, 12), (3, 12), (3, 3), (12, 3), (12, 28), (3, 28)];
    for (number, (x, y)) in (1..).zip(corners) {
        let big = [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[number, 0]];
        let little = [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[number, 0, 0]];
        for note in [big.concat(), little.concat()] {
            let file = [&bytes[..2], b"\xff\xe1\0\x22Exif\0\0", &note, &[0; 5], &bytes[2..]];
            let photo = Image::from_bytes(p(0, 0), file.concat()).unwrap();
            assert_eq!(photo.get_width(), if number < 5 { 32 } else { 16 }, "{number}");
            assert!(photo.get_pixel(x, y).0 > 200, "{number}");
        }
    }
}

#[test]
fn a_compressed_bmp_with_padded_rows_opens() {
    // It lacks the last column, and its top rows have enough colours to take 8 bits.
    let image = Image::open(p(0, 0), sample("padded.bmp")).unwrap();
    assert_eq!((image.get_width(), halves(&image)), (15, [(255, 0, 0), (0, 0, 255)]));
}

#[test]
fn a_webp_picture_opens_whatever_its_name() {
    let image = Image::open(p(0, 0), sample("webp-named.png")).unwrap();
    assert_eq!(pixels(&image), [(255, 0, 0); 8 * 8]);
}

#[test]
fn a_format_that_cannot_be_read_is_named() {
    for (start, name) in [
        (&b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"[..], "HEIC"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "HEIC"),
        (b"\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf", "AVIF"),
        (b"\0\0\0\x1cftypavis\0\0\0\0avifmsf1miaf", "AVIF"),
        (b"II*\0\x08\0\0\0", "TIFF"),
    ] {
        let error = Image::from_bytes(p(0, 0), start).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains("save it as PNG or JPEG"), "{error}");
    }
}

#[test]
fn a_backslash_separates_folders_on_every_system() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("img")).unwrap();
    let written = format!(r"{}\img\x.png", folder.path().display());
    Image::new(p(0, 0), 3, 2).save(&written).unwrap();
    assert!(folder.path().join("img/x.png").is_file());
    assert_eq!(Image::open(p(0, 0), &written).unwrap().get_width(), 3);
}
