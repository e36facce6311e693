//! Whatever a program does to its shapes between frames, the screen shows a fresh picture of them.

use std::sync::mpsc;

use graphwin::more::*;
use graphwin::testing::App;

use crate::{p, pixels};

fn any_point() -> Point {
    p(randrange(-10, 70), randrange(-10, 50))
}

/// One of a few, so that a shape is often given the colour that it has.
fn any_color() -> Color {
    color_rgb(200 * randint(0, 1), 150 * randint(0, 1), 90)
}

fn any_picture() -> Image {
    let picture = Image::new(p(0, 0), *choice(&[9, 9, 14]), 9);
    (0..40).for_each(|_| picture.set_pixel(randrange(0, 9), randrange(0, 9), any_color()));
    picture
}

/// Changes shapes at random, often the same one many times in a frame, and in either window.
fn fiddle(send_snapshots: mpsc::Sender<[Image; 2]>) {
    let windows = [GraphWin::new(0, 60, 40), GraphWin::new(1, 60, 40)];
    windows[1].set_autoflush(false);
    let (text, image) = (Text::new(any_point(), "Ada"), Image::new(any_point(), 9, 9));
    let sector = Sector::new(any_point(), any_point(), 10, 200);
    let button = Button::new(p(8, 8), 30, 20, "OK");
    let shapes: [Shape; 10] = [
        sector.handle().into(),
        button.handle().into(),
        Polyline::new([any_point(), any_point(), any_point()]).into(),
        text.handle().into(),
        image.handle().into(),
        Rectangle::new(any_point(), any_point()).into(),
        Circle::new(any_point(), 12).into(),
        Line::new(any_point(), any_point()).into(),
        Polygon::new([any_point(), any_point(), any_point()]).into(),
        Dot::new(any_point()).into(),
    ];
    loop {
        for _ in 0..randrange(0, 12) {
            let (shape, win) =
                (&shapes[randrange(0, shapes.len())], &windows[randrange(0, 2_usize)]);
            match randrange(0, 36) {
                34 | 35 => image.set_picture(&any_picture()),
                24 => shape.rotate(uniform(-90, 90)),
                25 => shape.rotate_about(any_point(), 90),
                26 => shape.set_opacity(uniform(0, 1.5)),
                27 => sector.set_style(choice(&["pie", "chord", "arc"])),
                28 => sector.set_p2(any_point()),
                29 if button.is_active() => button.deactivate(),
                29 => button.activate(),
                30 => text.set_align(choice(&["left", "right"])),
                31 => text.set_wrap(randint(0, 30)),
                32 => text.set_text_color(any_color()),
                33 => button.set_text_color(any_color()),
                0..8 if !shape.is_drawn() => drop(shape.draw(win)),
                0 => shape.undraw(),
                1 => shape.raise(),
                2 => shape.lower(),
                3..8 => shape.handle().move_by(randrange(-5, 6), randrange(-5, 6)),
                8..11 => shape.move_to(any_point()),
                11..14 => shape.set_fill(any_color()),
                14 => shape.set_outline(any_color()),
                15 => shape.set_width(randrange(0, 6)),
                16 | 17 => text.set_text(choice(&[7, 42, 9999])),
                18 | 19 => image.set_pixel(randrange(0, 9), randrange(0, 9), any_color()),
                20 => win.plot(randrange(0, 60), randrange(0, 40), any_color()),
                21 => win.flush(),
                22 => win.set_background(any_color()),
                _ if random() < 0.2 => win.clear(),
                _ => text.set_size(randrange(5, 20)),
            }
        }
        send_snapshots.send([windows[0].snapshot(), windows[1].snapshot()]).unwrap();
        windows[0].get_mouse();
    }
}

#[test]
fn the_screen_keeps_up_with_every_change_made_through_a_handle() {
    for seed in 0..8 {
        let (sender, snapshots) = mpsc::channel();
        let app = App::start_seeded(seed, move || fiddle(sender));
        let windows = [app.window("0"), app.window("1")];
        for frame in 0..40 {
            for (win, fresh) in windows.iter().zip(snapshots.recv().unwrap()) {
                assert!(pixels(&win.screenshot()) == pixels(&fresh), "seed {seed}, frame {frame}");
            }
            windows[0].click(1, 1);
        }
    }
}
