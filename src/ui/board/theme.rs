//! The colours and materials of the four boards.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb(pub f64, pub f64, pub f64);

impl Rgb {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self(
            red as f64 / 255.0,
            green as f64 / 255.0,
            blue as f64 / 255.0,
        )
    }

    pub fn set_source(self, cr: &cairo::Context, alpha: f64) {
        cr.set_source_rgba(self.0, self.1, self.2, alpha);
    }

    pub fn add_stop(self, gradient: &cairo::Gradient, offset: f64, alpha: f64) {
        gradient.add_color_stop_rgba(offset, self.0, self.1, self.2, alpha);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Material {
    Wood,
    Marble,
    Linen,
    Granite,
}

#[derive(Debug, PartialEq)]
pub struct Theme {
    pub name: &'static str,
    pub light: Rgb,
    /// A middle tone, so that both colours of piece stand out on it.
    pub dark: Rgb,
    pub frame: Rgb,
    pub material: Material,
}

const fn theme(name: &'static str, [light, dark, frame]: [u32; 3], material: Material) -> Theme {
    Theme {
        name,
        light: Rgb::hex(light),
        dark: Rgb::hex(dark),
        frame: Rgb::hex(frame),
        material,
    }
}

pub static THEMES: [Theme; 4] = [
    theme("brown", [0xecd5ac, 0xa06d45, 0x54331e], Material::Wood),
    theme("green", [0xe9e5cf, 0x69855f, 0x30412f], Material::Marble),
    theme("blue", [0xe4e0d4, 0x64809c, 0x2d3b4d], Material::Linen),
    theme("grey", [0xdfdad2, 0x837c75, 0x3d3935], Material::Granite),
];

/// Everything that decides how an empty board is drawn, apart from its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub theme: &'static Theme,
    pub textured: bool,
    pub names: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            theme: &THEMES[0],
            textured: false,
            names: false,
        }
    }
}

impl Look {
    pub fn untextured(mut self) -> Self {
        self.textured = false;
        self
    }

    pub fn from_settings(settings: &gtk::gio::Settings) -> Self {
        use gtk::prelude::*;
        let name = settings.string("theme");
        Self {
            theme: THEMES
                .iter()
                .find(|theme| theme.name == name)
                .unwrap_or(&THEMES[0]),
            // A texture lowers the contrast between the pieces and the board.
            textured: settings.boolean("textures")
                && !adw::StyleManager::default().is_high_contrast(),
            names: settings.boolean("square-names"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::board::{
        marks::BRIGHT_GREEN,
        pieces::{BLACK, WHITE},
    };

    fn luminance(Rgb(red, green, blue): Rgb) -> f64 {
        let linear = |value: f64| ((value + 0.055) / 1.055).powf(2.4);
        0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
    }

    #[test]
    fn the_green_ring_stands_out_on_every_theme() {
        for theme in &THEMES {
            let contrast = luminance(BRIGHT_GREEN) / luminance(theme.dark);
            assert!(contrast >= 2.9, "{}: {contrast}", theme.name);
        }
    }

    #[test]
    fn both_colours_of_piece_have_three_to_one_contrast_on_every_theme() {
        for theme in &THEMES {
            assert!(
                luminance(WHITE.face) / luminance(theme.dark) >= 3.0,
                "{}",
                theme.name
            );
            assert!(
                luminance(theme.dark) / luminance(BLACK.face) >= 3.0,
                "{}",
                theme.name
            );
        }
    }
}
