//! The choices of New Game, and the game that they make.

use crate::{
    game::{Clock, Game, Handicap, Partner, Record},
    rules::{ByColor, Color, Rules},
};

/// It also holds the choices that the dialog hides, because those are remembered.
#[derive(Clone, Debug)]
pub struct NewGame {
    pub rules: Rules,
    pub names: ByColor<String>,
    pub partner: Option<Partner>,
    pub helped: Option<Color>,
    pub handicap: Option<Handicap>,
    pub has_clock: bool,
    pub minutes: u16,
    /// In place of those, for the side with the handicap.
    pub handicap_minutes: u16,
    pub increment: u16,
}

impl NewGame {
    pub fn record(&self) -> Record {
        let Self {
            rules,
            partner,
            handicap,
            ..
        } = *self;
        let name = |color| match partner {
            Some(partner) if partner.side == color => String::new(),
            _ => self.names[color].clone(),
        };
        let minutes = |color| match handicap {
            Some(handicap) if handicap.side == color => self.handicap_minutes,
            _ => self.minutes,
        };
        let clock = Clock::uneven(ByColor::from_fn(minutes), self.increment);
        let start = handicap.map_or(rules.start(), |handicap| handicap.start(&rules));
        Record {
            names: ByColor::from_fn(name),
            clock: self.has_clock.then_some(clock),
            partner,
            helped: self.helped.filter(|_| partner.is_none()),
            ..Record::dated_today(Game::from_position(rules, start))
        }
    }
}
