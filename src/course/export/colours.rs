//! A figure's colours in each palette. Colours are defined for a white background, as six hex digits.

use crate::common::palette::Palette;

pub const PAPER: &str = "FFFFFF";
pub const TEXT: &str = "000000";

/// Converts hex digits to RGB in a palette. The dark palette inverts lightness and keeps the hue.
pub fn channels(digits: &str, palette: Palette) -> [u8; 3] {
    let [_, light @ ..] = u32::from_str_radix(digits, 16).expect("six digits").to_be_bytes();
    let [red, green, blue] = light.map(i32::from);
    let grey = (213 * red + 715 * green + 72 * blue) / 1000;
    let convert = |channel: u8| match palette {
        Palette::Light => channel.into(),
        Palette::Mono => grey,
        Palette::Dark => 230 - (2 * grey - i32::from(channel)) * 4 / 5,
    };
    light.map(|channel| convert(channel).clamp(0, 255).try_into().expect("it is clamped"))
}

/// The colour as `#RRGGBB`, for SVG.
pub fn colour(digits: &str, palette: Palette) -> String {
    let [red, green, blue] = channels(digits, palette);
    format!("#{red:02X}{green:02X}{blue:02X}")
}
