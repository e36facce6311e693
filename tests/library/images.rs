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
