//! Tests in real windows. Each starts its own Xvfb: `cargo test --test desktop -- --ignored`.
#![cfg(target_os = "linux")]

#[path = "../support/animation.rs"]
mod animation;
mod failures;
mod fonts;
mod languages;
#[path = "../support/lettering.rs"]
mod lettering;
mod library;
mod other_games;
mod pete;
mod ports;
mod pump;
#[path = "../support/screen.rs"]
mod screen;
mod small_screens;
#[path = "../support/mod.rs"]
mod support;
mod watching;
#[path = "../support/whole_game.rs"]
mod whole_game;

/// Plays `recording.txt` with no display, in a fresh folder, and compares the windows at its end.
fn assert_replays_to(screen: &screen::Screen, game: &str, titles: &[&str], pictures: &[Vec<u32>]) {
    let (home, mut script) = (support::Home::new(), screen.home.read("recording.txt"));
    home.write("words.txt", screen.home.read("words.txt"));
    for title in titles {
        script += &format!("window \"{title}\"\nscreenshot \"{title}.png\"\n");
    }
    // Shown only if the test fails.
    println!("{script}");
    support::run(&mut home.scripted(game, &[], &script)).assert(0, &[]);
    for (title, picture) in titles.iter().zip(pictures) {
        let replayed = image::open(home.path(&format!("{title}.png"))).unwrap().into_rgb8();
        let replayed =
            replayed.pixels().map(|pixel| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]));
        assert!(replayed.eq(picture.iter().copied()), "{title} differs");
    }
}
