//! The renderer beside slower ways to the same pixels.

use std::sync::{Arc, Mutex};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Renderer, Threads, fresh_picture};
use crate::engine::paint::Bitmap;
use crate::engine::scene::{Arrow, Editor, Figure, Form, Item, Label, Scene, Sweep, SweepStyle};
use crate::engine::text::fonts::Metrics;
use crate::values::{Align, Color, Coords, Face, Font, FontStyle, Layout, Point, Rect};

const SIZE: (i32, i32) = (97, 71);

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, stop: i32) -> i32 {
        self.0.random_range(0..stop)
    }

    fn point(&mut self) -> Point {
        let reach = if self.below(12) == 0 { 900.0 } else { 20.0 };
        let mut along = |side: i32| self.0.random_range(-reach..f64::from(side) + reach);
        Point::new(along(SIZE.0), along(SIZE.1))
    }

    fn color(&mut self) -> Color {
        if self.below(6) == 0 { Color::NONE } else { Color::from_pixel(self.0.random()) }
    }

    fn pixel(&mut self) -> u32 {
        let any: u32 = self.0.random();
        [any, any | Bitmap::CLEAR, any >> 8][self.below(6).min(2) as usize]
    }

    fn text(&mut self) -> String {
        ["Ada", "jÅg\n\tfy", "", "Привет 漢", "a long line of words"][self.below(5) as usize].into()
    }

    fn form(&mut self) -> Form {
        let (anchor, other) = (self.point(), self.point());
        match self.below(14) {
            10 => Form::Polyline((0..self.below(6)).map(|_| self.point()).collect()),
            11 | 12 => {
                let style =
                    [SweepStyle::Pie, SweepStyle::Chord, SweepStyle::Arc][self.below(3) as usize];
                let (start, extent) = (self.below(360).into(), (self.below(800) - 400).into());
                Form::Sector([anchor, other], Sweep { start, extent, style })
            }
            13 => {
                let (text, font, color) = (self.text(), Font::default(), self.color());
                Form::Button(
                    [anchor, other],
                    Box::new(Label { text, font, color, is_active: true }),
                )
            }
            0 => Form::Dot(anchor),
            1 => Form::Line([anchor, other], [Arrow::None, Arrow::Both][self.below(2) as usize]),
            2 => Form::Line([anchor, Point { y: anchor.y, ..other }], Arrow::Last),
            3 => Form::Rectangle([anchor, other]),
            4 => Form::Oval([anchor, other]),
            5 => Form::Circle { center: anchor, radius: self.below(20).into() },
            6 => Form::Polygon((0..self.below(6)).map(|_| self.point()).collect()),
            7 => Form::Text {
                anchor,
                text: self.text(),
                font: Font::default(),
                layout: Layout::default(),
            },
            8 => Form::Entry { anchor, editor: Box::new(Editor::new(3)) },
            _ => {
                let pixels = (0..13 * 9).map(|_| self.pixel()).collect();
                let bitmap = Bitmap::new(13, 9, pixels);
                Form::Image { anchor, bitmap, changed: Rect::EMPTY }
            }
        }
    }

    fn restyle(&mut self, figure: &mut Figure) {
        match (self.below(10), &mut figure.form) {
            (6, _) => figure.rotate(None, self.0.random_range(-200.0..200.0)),
            (7, _) => figure.rotate(Some(self.point()), f64::from(45 * self.below(8))),
            (8, _) => figure.opacity = f64::from(self.below(5)) / 4.0,
            (9, Form::Button(_, label)) => label.is_active ^= true,
            (9, Form::Polygon(_) | Form::Polyline(_) | Form::Sector(..)) => {
                figure.set_points(&[self.point(), self.point()])
            }
            (9, Form::Text { layout, .. }) => {
                let align = [Align::Left, Align::Right][self.below(2) as usize];
                *layout = Layout { align, wrap: Some(self.below(80)) };
            }
            (0, form) => form.shift(self.0.random_range(-9.0..9.0), self.0.random_range(-9.0..9.0)),
            (1.., Form::Image { bitmap, changed, .. }) => {
                let (x, y) = (self.below(13), self.below(9));
                bitmap.set(x, y, self.pixel());
                *changed = changed.union(Rect::sized(x, y, 1, 1));
            }
            (1, _) => _ = figure.set_fill(self.color()),
            (2, _) => _ = figure.set_outline(self.color()),
            (3, Form::Entry { editor, .. }) => editor.select_all(),
            (3, _) => figure.width = self.below(8),
            (4, form) => _ = form.set_text(&self.text()),
            (_, form) => form.edit_font(|font| font.size = 1 + self.below(30)),
        }
    }

    fn change(&mut self, scene: &mut Scene) {
        let chosen = self.below(scene.items.len().max(1) as i32) as usize;
        let depth = scene.items.keys().nth(chosen).copied().unwrap_or(0);
        match self.below(100) {
            0..30 => {
                let mut figure = Figure::new(self.form());
                figure.set_fill(self.color());
                scene.add(Arc::new(Mutex::new(Item::new(figure))));
            }
            30..65 => drop(scene.edit(depth, |figure| self.restyle(figure))),
            65..78 => drop(scene.remove(depth)),
            78..86 => drop(scene.restack(depth, self.below(2) == 0)),
            86..89 => scene.mouse.pointer = Some(self.point()),
            89 => scene.mouse.pressed_at = scene.mouse.pointer,
            90..96 => scene.plot(self.below(SIZE.0), self.below(SIZE.1), 0xff00ff),
            96..98 => scene.show_caret(self.below(2) == 0),
            98 => {
                scene.set_coords(
                    Coords::spanning(Point::new(-5, 0), Point::new(110, 60), SIZE).unwrap(),
                );
                scene.background = self.color();
            }
            _ => scene.clear(),
        }
    }
}

#[test]
fn any_run_of_changes_gives_the_picture_of_a_fresh_render() {
    for scale in [1.0, 1.5, 2.0] {
        for seed in 0..16 {
            let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
            let (mut scene, mut renderer) =
                (Scene::new(SIZE), Renderer::new(SIZE, scale, Threads::One));
            // A screen gets only the damage, so this checks that it is reported in full.
            let mut screen = renderer.canvas().pixels.clone();
            for frame in 0..50 {
                for _ in 0..=dice.below(4) {
                    dice.change(&mut scene);
                }
                if seed % 2 == 1 {
                    renderer.painters.threads = Threads::SplitAt(dice.0.random());
                }
                let damage = renderer.update(&mut scene);
                let canvas = renderer.canvas();
                for &area in damage.areas() {
                    for y in area.top..area.bottom {
                        let start = (y * canvas.width + area.left) as usize;
                        screen[start..][..area.width() as usize]
                            .copy_from_slice(canvas.row(area, y));
                    }
                }
                let fresh = fresh_picture(&scene, scale, scene.caret_shown());
                assert!(screen == fresh.pixels, "scale {scale}, seed {seed}, frame {frame}");
            }
        }
    }
}

#[test]
fn a_text_that_wanders_in_and_out_of_the_window_gives_the_picture_of_a_fresh_render() {
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(4));
    for scale in [1.0, 1.5, 2.0] {
        let (mut scene, mut renderer) =
            (Scene::new(SIZE), Renderer::new(SIZE, scale, Threads::One));
        let (font, layout) = (Font { size: 6, ..Font::default() }, Layout::default());
        let form = Form::Text { anchor: Point::new(48, 35), text: "Wag é".into(), font, layout };
        let depth = scene.add(Arc::new(Mutex::new(Item::new(Figure::new(form)))));
        for step in 0..300 {
            let reach = if step % 7 == 0 { 60.0 } else { 15.0 };
            let [x, y] = [48.0, 35.0].map(|middle| middle + dice.0.random_range(-reach..reach));
            scene.edit(depth, |figure| match dice.below(12) {
                0 => dice.restyle(figure),
                1 => _ = figure.form.set_text(&format!("{step}")),
                _ => figure.center_on(Point { x, y }),
            });
            renderer.update(&mut scene);
            assert!(*renderer.canvas() == fresh_picture(&scene, scale, false), "{scale} {step}");
        }
    }
}

#[test]
fn a_rectangle_is_crisp_at_scale_two() {
    let mut scene = Scene::new((6, 5));
    let mut figure = Figure::new(Form::Rectangle([Point::new(1, 1), Point::new(4, 3)]));
    figure.set_fill(Color::from_pixel(0xff0000));
    scene.add(Arc::new(Mutex::new(Item::new(figure))));
    let (small, large) = (fresh_picture(&scene, 1.0, false), fresh_picture(&scene, 2.0, false));
    assert!(
        large.to_bitmap().pixels()
            == small.to_bitmap().sampled(12, 10, |x, y| (x / 2, y / 2)).pixels()
    );
}

#[test]
fn the_latin_subsets_hold_the_glyphs_of_their_whole_fonts() {
    let faces = [(Face::Arial, "Sans"), (Face::Courier, "Mono"), (Face::TimesRoman, "Serif")];
    let styles = [
        (FontStyle::Normal, "Regular"),
        (FontStyle::Bold, "Bold"),
        (FontStyle::Italic, "Italic"),
        (FontStyle::BoldItalic, "BoldItalic"),
    ];
    for ((face, family), (style, suffix)) in faces.iter().flat_map(|a| styles.map(|b| (*a, b))) {
        let path = format!("{}/fonts/Liberation{family}-{suffix}.ttf", env!("CARGO_MANIFEST_DIR"));
        let settings = fontdue::FontSettings { scale: 64.0, ..Default::default() };
        let whole = fontdue::Font::from_bytes(std::fs::read(&path).unwrap(), settings).unwrap();
        let metrics = Metrics::of(Font { face, size: 12, style });
        for letter in (' '..='ÿ').filter(|letter| !letter.is_control()) {
            let (ink, coverage) = whole.rasterize(letter, 16.0);
            let glyph = metrics.glyph(letter, 1.0);
            assert!(glyph.rasterise() == (coverage, ink.width), "{letter:?} in {path}");
            assert_eq!((glyph.ink().left, -glyph.ink().bottom), (ink.xmin, ink.ymin));
        }
    }
}

#[test]
fn every_character_of_a_font_has_the_ink_that_fontdue_gives_it() {
    let file = include_bytes!("../../../fonts/LiberationSans-Regular.ttf");
    let whole = fontdue::Font::from_bytes(&file[..], Default::default()).unwrap();
    let metrics = Metrics::of(Font { face: Face::Arial, size: 12, style: FontStyle::Normal });
    let ink = |alphas: Vec<u8>| alphas.into_iter().map(f64::from).sum::<f64>() / 255.0;
    assert!(whole.chars().len() > 2000);
    for &letter in whole.chars().keys().filter(|letter| !letter.is_control()) {
        let ours = ink(metrics.glyph(letter, 1.0).rasterise().0);
        let theirs = ink(whole.rasterize(letter, 16.0).1);
        assert!((ours - theirs).abs() <= 0.5 + theirs / 10.0, "{letter:?}: {ours} for {theirs}");
    }
}

#[test]
fn a_figure_holds_as_much_ink_as_its_area() {
    use std::f64::consts::PI;
    let at = |x: i32, y: i32| Point::new(x, y);
    let circle = |x, radius| Form::Circle { center: at(x, 400), radius };
    let triangle = || Form::Polygon(vec![at(100, 100), at(400, 100), at(100, 500)]);
    // A pen of 0 fills. One circle is cut in half.
    for (form, pen, area) in [
        (circle(400, 350.0), 0, PI * 350.0 * 350.0),
        (circle(0, 350.0), 0, PI * 350.0 * 350.0 / 2.0),
        (circle(400, 30.0), 1, 2.0 * PI * 30.0),
        (circle(400, 10.0), 100, PI * 60.0 * 60.0),
        (triangle(), 0, 60_000.0),
        // Round outside, and inside a like triangle whose inscribed circle is 90 and not 100.
        (triangle(), 20, 60_000.0 * (1.0 - 0.81) + 1200.0 * 10.0 + PI * 100.0),
        (Form::Line([at(100, 100), at(400, 500)], Arrow::None), 3, 1500.0),
        (Form::Line([at(100, 100), at(400, 500)], Arrow::None), 20, 10_000.0),
        (triangle(), 1, 1200.0),
        (triangle(), 2, 2400.0),
    ] {
        let (mut scene, mut figure) = (Scene::new((800, 800)), Figure::new(form));
        (scene.background, figure.width) = (Color::from_pixel(0xffffff), pen);
        if pen == 0 {
            (figure.fill, figure.outline) = (Color::BLACK, Color::NONE);
        }
        scene.add(Arc::new(Mutex::new(Item::new(figure))));
        let pixels = fresh_picture(&scene, 1.0, false).pixels;
        let ink = pixels.iter().map(|it| f64::from(!it & 0xff) / 255.0).sum::<f64>();
        assert!((ink / area - 1.0).abs() < 0.01, "{ink} for {area}");
    }
}
