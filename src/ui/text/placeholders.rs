//! Fills the `{placeholders}` of translated text, which `format!` cannot do at run time.

use std::fmt::Display;

/// Translates a sentence and fills it as [`fill!`] does. The syntax is the one that `xtr` extracts.
///
/// ```ignore
/// tr!("Saved as game {number} in {file}.", number, file = file_name(path));
/// tr!("{n} game" | "{n} games" % games.len());
/// ```
macro_rules! tr {
    ($singular:literal | $plural:literal % $n:expr) => {{
        let n = $n;
        let count = u32::try_from(n).unwrap_or(u32::MAX);
        $crate::ui::text::fill!(gettextrs::ngettext($singular, $plural, count), n)
    }};
    ($text:literal, $($values:tt)+) => {
        $crate::ui::text::fill!(gettextrs::gettext($text), $($values)+)
    };
}

/// Fills text that is already translated: `fill!(template, from, to = set.name_of(square))`.
/// A name alone stands for the variable of that name. Other placeholders stay as they are.
macro_rules! fill {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($template:expr, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::ui::text::placeholders::replace(
            $template,
            &[$((stringify!($name), &$crate::ui::text::fill!(@value $name $($value)?))),+],
        )
    };
}

pub(crate) use {fill, tr};

/// Puts values in place of `{name}`. The values themselves are never searched for braces.
pub fn replace(template: String, values: &[(&str, &dyn Display)]) -> String {
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let known = part.split_once('}').and_then(|(name, rest)| {
            let (_, value) = values.iter().find(|(known, _)| *known == name)?;
            Some(format!("{value}{rest}"))
        });
        text += &known.unwrap_or_else(|| format!("{{{part}"));
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_value_that_looks_like_a_placeholder_stays_text() {
        assert_eq!(fill!("{a} and {b}".into(), a = "{b}", b = 2), "{b} and 2");
    }
}
