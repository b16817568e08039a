//! The part of a game's header that an annotator edits.

use ecow::EcoVec;

use super::{date, result};
use crate::{
    game::{GameResult, Record},
    rules::{ByColor, Color},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    pub names: ByColor<String>,
    pub event: String,
    pub site: String,
    pub date: String,
    pub round: String,

    pub result: Option<GameResult>,
}

impl Details {
    pub fn of(record: &Record) -> Self {
        let tag = |name| record.tag(name).unwrap_or_default().to_owned();
        Self {
            names: record.names.clone(),
            event: tag("Event"),
            site: tag("Site"),
            date: record.date.clone(),
            round: tag("Round"),
            result: result::result_of(&record.game),
        }
    }

    /// Touches only what differs, so that a result or a date keeps its spelling.
    pub fn write_into(&self, record: &mut Record) {
        let old = Self::of(record);
        for color in Color::BOTH {
            if self.names[color] != old.names[color] {
                record.names[color] = tag_value(&self.names[color]);
            }
        }
        if self.date != old.date {
            record.date = date::for_record(&tag_value(&self.date));
        }
        let tags = [
            ("Event", &self.event, &old.event),
            ("Site", &self.site, &old.site),
            ("Round", &self.round, &old.round),
        ];
        for (name, value, _) in tags.into_iter().filter(|(_, new, old)| new != old) {
            set_tag(&mut record.tags, name, tag_value(value));
        }
        let game = &mut record.game;
        if self.result != old.result && !game.is_over() {
            let set = game.rules().set;
            let stated = self.result.map(|ending| result::standard(set, ending));
            game.annotate(game.present()).stated_result = stated.map(String::from);
        }
    }
}

fn tag_value(typed: &str) -> String {
    typed.replace(char::is_control, " ").trim().into()
}

fn set_tag(tags: &mut EcoVec<(String, String)>, name: &str, value: String) {
    match tags.iter().position(|(known, _)| known == name) {
        _ if value.is_empty() => tags.retain(|(known, _)| known != name),
        Some(place) => tags.make_mut()[place].1 = value,
        None => tags.push((name.into(), value)),
    }
}
