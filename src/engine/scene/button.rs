//! What a Button is made of, and when it lights.

use super::{Depth, Figure, Form, Scene};
use crate::engine::lock;
use crate::values::{Color, Font, Layout, Point};

#[derive(Clone)]
pub(crate) struct Label {
    pub text: String,
    pub font: Font,
    pub color: Color,
    pub is_active: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Light {
    Hovered,
    Pressed,
}

const WHITE: u32 = 0xffffff;

/// `color`, with `percent` of it replaced by `other`.
fn mixed(color: u32, other: u32, percent: u32) -> Color {
    let part = |shift: u32| {
        (((color >> shift & 0xff) * (100 - percent) + (other >> shift & 0xff) * percent) / 100)
            << shift
    };
    Color::from_pixel(part(16) | part(8) | part(0))
}

impl Light {
    fn on(self, fill: u32) -> Color {
        let least = (fill >> 16).min(fill >> 8 & 0xff).min(fill & 0xff);
        match self {
            // Nothing is lighter than white.
            Light::Hovered if least > 0xe8 => mixed(fill, 0x2f65ca, 12),
            Light::Hovered if least > 0xa0 => mixed(fill, WHITE, 65),
            Light::Hovered => mixed(fill, WHITE, 25),
            Light::Pressed if fill & 0xc0c0c0 == 0 => mixed(fill, WHITE, 45),
            Light::Pressed => mixed(fill, 0, 22),
        }
    }
}

impl Figure {
    /// The Rectangle and the Text that a Button is drawn as.
    pub fn button_parts(&self, light: Option<Light>, background: u32) -> Option<[Figure; 2]> {
        let Form::Button(corners, label) = &self.form else { return None };
        let ground = self.fill.pixel().unwrap_or(background);
        let fill = light.map_or(self.fill, |light| light.on(ground));
        let face = Figure { form: Form::Rectangle(*corners), fill, ..*self };
        let (text, font, layout) = (label.text.clone(), label.font, Layout::default());
        let color = match label.color.pixel() {
            Some(ink) if !label.is_active => mixed(ink, ground, 55),
            _ => label.color,
        };
        let form = Form::Text { anchor: self.form.center(), text, font, layout };
        Some([face, Figure { form, fill: color, outline: color, width: 1, ..*self }])
    }

    pub fn is_active_button(&self) -> bool {
        matches!(&self.form, Form::Button(_, label) if label.is_active)
    }
}

/// The mouse as Buttons see it, in logical pixels.
#[derive(Default)]
pub(crate) struct Mouse {
    pub pointer: Option<Point>,
    /// Where its left button went down, while it is held.
    pub pressed_at: Option<Point>,
}

impl Scene {
    /// The topmost Button under the pointer, if it is active.
    pub fn lit_button(&self) -> Option<(Depth, Light)> {
        let pointer = self.mouse.pointer?;
        self.buttons.iter().rev().find_map(|depth| {
            let figure = &lock(&self.items[depth]).figure;
            let holds = |pixel| figure.contains(self.coords.to_world(pixel), self.coords, (0, 0));
            let is_pressed = self.mouse.pressed_at.is_some_and(holds);
            let light = if is_pressed { Light::Pressed } else { Light::Hovered };
            holds(pointer).then(|| figure.is_active_button().then_some((*depth, light)))
        })?
    }

    /// Notes a change in `lit_button`, which the mouse or the program may have caused.
    pub fn relight(&mut self) {
        let now = self.lit_button();
        if now != self.lit {
            for (depth, _) in std::mem::replace(&mut self.lit, now).into_iter().chain(now) {
                self.touch(depth);
            }
        }
    }
}
