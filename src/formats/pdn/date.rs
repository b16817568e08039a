//! Dates as people write them. One that could be read in two ways is left as it is.

use chrono::NaiveDate;

/// How each month's name begins in English, Dutch, Italian, Slovak, Czech and Russian.
const MONTHS: [&[&str]; 12] = [
    &["jan", "genn", "led", "янв"],
    &["feb", "únor", "фев"],
    &["mar", "maart", "břez", "мар"],
    &["apr", "dub", "апр"],
    &["may", "mei", "magg", "máj", "květ", "май", "мая"],
    &["jun", "giug", "jún", "červ", "июн"],
    &["jul", "lugl", "júl", "červenc", "červenec", "июл"],
    &["aug", "agos", "srp", "авг"],
    &["sep", "sett", "září", "сен"],
    &["oct", "okt", "otto", "říj", "окт"],
    &["nov", "listopad", "ноя"],
    &["dec", "dic", "pros", "дек"],
];

struct Date {
    year: u32,
    month: Option<u32>,
    day: Option<u32>,
}

/// `2026-12-25`, `2026-12` or `2026`.
pub fn for_record(text: &str) -> String {
    let Some(Date { year, month, day }) = understand(text) else {
        return text.into();
    };
    let known = [month, day].into_iter().flatten();
    known.fold(year.to_string(), |text, part| format!("{text}-{part:02}"))
}

/// `2026.12.25` or `2026.??.??`.
pub fn for_tag(text: &str) -> String {
    let Some(Date { year, month, day }) = understand(text) else {
        return text.into();
    };
    let [month, day] =
        [month, day].map(|part| part.map_or("??".into(), |part| format!("{part:02}")));
    format!("{year}.{month}.{day}")
}

fn understand(text: &str) -> Option<Date> {
    let words = text
        .split([' ', '.', '-', '/', ','])
        .filter(|word| !matches!(*word, "" | "г"));
    let words: Vec<_> = words.take(4).collect();
    let is_year =
        |word: &str| word.len() == 4 && word.parse::<u32>().is_ok_and(|year| year >= 1000);
    let (year, month, day) = match words[..] {
        [year] => (year, "?", "?"),
        [year, month] | [month, year] if is_year(year) && !is_year(month) => (year, month, "?"),
        [year, month, day] if is_year(year) => (year, month, day),
        [month, day, year] if month_named(month).is_some() => (year, month, day),
        [first, second, year] => match (first.parse::<u32>(), second.parse::<u32>()) {
            // Only with dots does the day always come first.
            (Ok(first), Ok(second))
                if first.max(second) <= 12 && first != second && !text.contains('.') =>
            {
                return None;
            }
            (_, Ok(13..)) => (year, first, second),
            _ => (year, second, first),
        },
        _ => return None,
    };
    let part = |word: &str| match word {
        "?" | "??" => Some(None),
        _ => word.parse().ok().map(Some),
    };
    let date = Date {
        year: year.parse().ok().filter(|_| is_year(year))?,
        month: month_named(month).map(Some).or_else(|| part(month))?,
        day: part(day)?,
    };
    let (month, day) = (date.month.unwrap_or(1), date.day.unwrap_or(1));
    NaiveDate::from_ymd_opt(date.year as i32, month, day)?;
    (date.month.is_some() || date.day.is_none()).then_some(date)
}

fn month_named(word: &str) -> Option<u32> {
    if !word.starts_with(char::is_alphabetic) {
        return None;
    }
    let word = word.to_lowercase();
    // From the end, because the Czech July begins like June.
    let index = MONTHS
        .iter()
        .rposition(|names| names.iter().any(|name| word.starts_with(name)))?;
    Some(index as u32 + 1)
}
