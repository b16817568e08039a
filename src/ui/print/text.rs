//! Sets text in lines. A user's words are never markup: styles are ranges beside the text.

use std::rc::Rc;

use gtk::pango::{self, AttrInt, prelude::*};

use super::flow::Strip;

/// The first of these that is installed. Pango finds any letters that it lacks elsewhere.
const FAMILY: &str = "Noto Serif, Source Serif 4, Liberation Serif, Serif";
pub const BODY: f64 = 9.5;
const LEADING: f64 = 1.32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub is_bold: bool,
    pub is_italic: bool,
    /// A move is never broken at its dash, or parted from its number.
    pub is_unbroken: bool,
}

impl Style {
    pub const PLAIN: Self = Self {
        is_bold: false,
        is_italic: false,
        is_unbroken: false,
    };
    pub const BOLD: Self = Self {
        is_bold: true,
        ..Self::PLAIN
    };
    pub const ITALIC: Self = Self {
        is_italic: true,
        ..Self::PLAIN
    };
}

/// One paragraph.
pub struct Text {
    size: f64,
    is_centred: bool,
    text: String,
    attributes: pango::AttrList,
}

impl Text {
    pub fn new(size: f64) -> Self {
        Self {
            size,
            is_centred: false,
            text: String::new(),
            attributes: pango::AttrList::new(),
        }
    }

    pub fn of(words: &str, size: f64, style: Style) -> Self {
        let mut text = Self::new(size);
        text.push(words, style);
        text
    }

    pub fn centred(self) -> Self {
        Self {
            is_centred: true,
            ..self
        }
    }

    /// Adds words after a space.
    pub fn push(&mut self, words: &str, style: Style) {
        if !self.text.is_empty() {
            self.text.push(' ');
        }
        let start = self.text.len();
        self.text += &words.replace(char::is_control, " ");
        let attributes = [
            (style.is_bold).then(|| AttrInt::new_weight(pango::Weight::Bold)),
            (style.is_italic).then(|| AttrInt::new_style(pango::Style::Italic)),
            (style.is_unbroken).then(|| AttrInt::new_allow_breaks(false)),
        ];
        for mut attribute in attributes.into_iter().flatten() {
            attribute.set_start_index(start as u32);
            attribute.set_end_index(self.text.len() as u32);
            self.attributes.insert(attribute);
        }
    }
}

/// Lays text out the same on every device, so that the pages can be counted beforehand.
pub struct Typesetter(pango::Context);

impl Default for Typesetter {
    fn default() -> Self {
        let context = pangocairo::FontMap::default().create_context();
        context.set_round_glyph_positions(false);
        if let Ok(mut options) = cairo::FontOptions::new() {
            options.set_hint_metrics(cairo::HintMetrics::Off);
            options.set_hint_style(cairo::HintStyle::None);
            pangocairo::functions::context_set_font_options(&context, Some(&options));
        }
        Self(context)
    }
}

impl Typesetter {
    /// A strip for each line. No first or last line is left alone in a column.
    pub fn lines(&self, text: Text, width: f64) -> Vec<Strip> {
        let layout = pango::Layout::new(&self.0);
        let mut font = pango::FontDescription::new();
        font.set_family(FAMILY);
        font.set_absolute_size(text.size * f64::from(pango::SCALE));
        layout.set_font_description(Some(&font));
        layout.set_width(pango::units_from_double(width));
        layout.set_wrap(pango::WrapMode::WordChar);
        // Text that is copied from the page has only the letters that were written.
        (text.attributes).insert(AttrInt::new_insert_hyphens(false));
        (text.attributes).insert(pango::AttrFontFeatures::new("liga=0"));
        layout.set_attributes(Some(&text.attributes));
        layout.set_text(&text.text);
        let (lines, size, is_centred) = (layout.lines_readonly(), text.size, text.is_centred);
        let count = lines.len();
        let strip = |(place, line): (usize, pango::LayoutLine)| {
            let spare = width - pango::units_to_double(line.extents().1.width());
            let left = if is_centred { spare / 2.0 } else { 0.0 };
            // A line does not keep its layout alive.
            let layout = layout.clone();
            Strip {
                height: LEADING * size,
                gap: 0.0,
                keeps_next: count > 1 && (place == 0 || place + 2 == count),
                paint: Rc::new(move |cr| {
                    let _ = &layout;
                    cr.set_source_rgb(0.0, 0.0, 0.0);
                    cr.move_to(left, size);
                    pangocairo::functions::show_layout_line(cr, &line);
                    cr.status()
                }),
            }
        };
        lines.into_iter().enumerate().map(strip).collect()
    }

    /// All its lines as one strip.
    pub fn block(&self, text: Text, width: f64) -> Strip {
        Strip::stack(self.lines(text, width))
    }
}
