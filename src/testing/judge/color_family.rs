//! Colours as a person names them.

use crate::values::Color;

/// In degrees: red, orange, gold, yellow, green, cyan, blue, purple, and red again.
const HUES: [f64; 9] = [0.0, 35.0, 50.0, 60.0, 120.0, 180.0, 240.0, 300.0, 360.0];
/// In a grey, red, green and blue differ by less than this.
const GREY_SPREAD: f64 = 40.0;
const GREY_TOLERANCE: f64 = 30.0;

enum Family {
    Transparent,
    Grey {
        lightness: f64,
    },
    /// The nearest of `HUES`.
    Hue(f64),
}

fn family(color: Color) -> Family {
    let Some((red, green, blue)) = color.rgb() else { return Family::Transparent };
    let [red, green, blue] = [red, green, blue].map(f64::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let sixths = match most {
        _ if most - least < GREY_SPREAD => return Family::Grey { lightness: (most + least) / 2.0 },
        _ if most == red => (green - blue) / (most - least),
        _ if most == green => (blue - red) / (most - least) + 2.0,
        _ => (red - green) / (most - least) + 4.0,
    };
    let hue = (60.0 * sixths).rem_euclid(360.0);
    let nearest = HUES.windows(2).find(|pair| hue - pair[0] <= pair[1] - hue);
    Family::Hue(nearest.map_or(HUES[0], |pair| pair[0]))
}

/// Loosely, whether a person would call the two by one name, as with any light grey or any green.
pub(super) fn is_like(a: Color, b: Color, is_loose: bool) -> bool {
    if a == b || !is_loose {
        return a == b;
    }
    match (family(a), family(b)) {
        (Family::Hue(a), Family::Hue(b)) => a == b,
        (Family::Grey { lightness: a }, Family::Grey { lightness: b }) => {
            (a - b).abs() <= GREY_TOLERANCE
        }
        _ => false,
    }
}
