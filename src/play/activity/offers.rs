//! Draws and resignations that wait for an answer, and the referee's word on them.

use super::Context;
use crate::{
    endgame::Stage,
    engine::Wish,
    game::{Event, Game, Situation},
    play::{Answer, Crash, Notice, Question, Task, Verdict, Work, desk::Desk, document::Moment},
};

/// A draw that the side to move has offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// A person is to answer it, not the computer.
    pub to_person: bool,
    pub referral: Referral,
}

/// How far a player's question to the referee has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referral {
    NotAsked,
    Asked,
    /// The tables for it are missing, and the players have been told what they cost.
    CostTold,
    Answered(Verdict),
    Unknown,
}

impl Offer {
    pub fn refer(&mut self, context: &mut Context) {
        self.referral = Referral::Asked;
        let game = context.desk.game();
        if let Some(stage) = Stage::of(&game.rules(), game.position()) {
            context.endgames.need(game.rules(), stage, context.outbox);
        }
    }

    /// Asks the tables once they are there.
    pub fn settle(&mut self, context: &mut Context) {
        let Context {
            desk,
            endgames,
            outbox,
            ..
        } = context;
        let (game, rules) = (desk.game(), desk.game().rules());
        let is_waiting = [Task::Verdict, Task::Tables]
            .into_iter()
            .any(|task| outbox.is_running(task));
        if is_waiting || !matches!(self.referral, Referral::Asked | Referral::CostTold) {
            return;
        }
        let wanted = Stage::of(&rules, game.position());
        match (endgames.for_rules(&rules), wanted) {
            (Some(tables), Some(_)) if tables.stage() >= wanted => {
                let work = Work::Verdict {
                    situation: Situation::of(game),
                    tables,
                };
                outbox.start_for(desk.document.moment(), Task::Verdict, work);
                // It would stand in the way of the answer.
                desk.notice
                    .take_if(|notice| matches!(notice, Notice::TablesReady));
            }
            _ if self.referral == Referral::CostTold || outbox.is_running(Task::FivePieces) => {}
            (_, Some(stage)) if stage > Stage::UNASKED => {
                self.referral = Referral::CostTold;
                outbox.ask(Question::BuildTables(rules, stage));
            }
            _ => self.referral = Referral::Unknown,
        }
    }

    pub fn receive(&mut self, result: Result<Answer, Crash>) {
        self.referral = match result {
            _ if self.referral == Referral::NotAsked => return,
            Ok(Answer::Verdict(verdict)) => Referral::Answered(verdict),
            _ => Referral::Unknown,
        };
    }
}

/// What the computer offers along with its move. The player may simply play on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    Draw,
    Resignation,
}

impl Proposal {
    /// What accepting it comes to, with the person to move.
    pub fn event(self, game: &Game) -> Event {
        match self {
            Self::Draw => Event::Agreement,
            Self::Resignation => Event::Resignation(game.turn().other()),
        }
    }
}

/// The computer's proposals. It does not nag: it offers to resign once, and a draw again only after
/// a piece has gone.
#[derive(Debug, Default)]
pub struct Proposer {
    standing: Option<(Moment, Proposal)>,
    has_offered_to_resign: bool,
    pieces_at_draw_offer: Option<u32>,
}

impl Proposer {
    /// Call it once the computer's move has been played.
    pub fn propose(&mut self, wish: Option<Wish>, desk: &Desk) {
        let game = desk.game();
        if game.is_over() || desk.seat(game.turn()).is_computer() {
            return;
        }
        let pieces = game.position().occupied().len();
        let proposal = match wish {
            Some(Wish::Resign) if !std::mem::replace(&mut self.has_offered_to_resign, true) => {
                Proposal::Resignation
            }
            Some(Wish::OfferDraw)
                if game.standing().draw_available()
                    && self.pieces_at_draw_offer.replace(pieces) != Some(pieces) =>
            {
                Proposal::Draw
            }
            _ => return,
        };
        self.standing = Some((desk.document.moment(), proposal));
    }

    pub fn standing(&self, desk: &Desk) -> Option<Proposal> {
        let (moment, proposal) = self.standing?;
        (moment == desk.document.moment() && desk.is_at_present() && !desk.is_mid_move())
            .then_some(proposal)
    }

    pub fn withdraw(&mut self) {
        self.standing = None;
    }
}
