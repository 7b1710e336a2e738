//! The colours that a screen or a picture is drawn in.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Palette {
    Dark,
    Light,
    Mono,
}
