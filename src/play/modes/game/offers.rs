//! Draws and resignations that wait for an answer, and the referee's word on them.

use crate::{
    endgame::Stage,
    engine::Wish,
    game::{Event, Game, Situation},
    play::{
        jobs::{Answer, Crash, JobKind, Verdict, Work},
        modes::Context,
        protocol::{Notice, Question},
        session::{PositionVersion, Session},
    },
};

/// A draw that the side to move has offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawOffer {
    /// A person is to answer it, not the computer.
    pub to_person: bool,
    pub referral: RefereeStatus,
}

/// How far a player's question to the referee has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefereeStatus {
    NotAsked,
    Asked,
    /// The tables for it are missing, and the players have been told what they cost.
    CostTold,
    Answered(Verdict),
    Unknown,
}

impl DrawOffer {
    pub fn refer(&mut self, context: &mut Context) {
        self.referral = RefereeStatus::Asked;
        let game = context.session.game();
        if let Some(stage) = Stage::of(&game.rules(), game.position()) {
            context.endgames.need(game.rules(), stage, context.outbox);
        }
    }

    /// Asks the tables once they are there.
    pub fn settle(&mut self, context: &mut Context) {
        let Context {
            session,
            endgames,
            outbox,
            ..
        } = context;
        let (game, rules) = (session.game(), session.game().rules());
        let is_waiting = [JobKind::Verdict, JobKind::Tables]
            .into_iter()
            .any(|task| outbox.is_running(task));
        if is_waiting
            || !matches!(
                self.referral,
                RefereeStatus::Asked | RefereeStatus::CostTold
            )
        {
            return;
        }
        let wanted = Stage::of(&rules, game.position());
        match (endgames.for_rules(&rules), wanted) {
            (Some(tables), Some(_)) if tables.stage() >= wanted => {
                let work = Work::Verdict {
                    situation: Situation::of(game),
                    tables,
                };
                outbox.start_for(session.document.position_version(), JobKind::Verdict, work);
                // It would stand in the way of the answer.
                session
                    .notice
                    .take_if(|notice| matches!(notice, Notice::TablesReady));
            }
            _ if self.referral == RefereeStatus::CostTold
                || outbox.is_running(JobKind::FivePieces) => {}
            (_, Some(stage)) if stage > Stage::UNASKED => {
                self.referral = RefereeStatus::CostTold;
                outbox.ask(Question::BuildTables(rules, stage));
            }
            _ => self.referral = RefereeStatus::Unknown,
        }
    }

    pub fn receive(&mut self, result: Result<Answer, Crash>) {
        self.referral = match result {
            _ if self.referral == RefereeStatus::NotAsked => return,
            Ok(Answer::Verdict(verdict)) => RefereeStatus::Answered(verdict),
            _ => RefereeStatus::Unknown,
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
pub struct Proposals {
    standing: Option<(PositionVersion, Proposal)>,
    has_offered_to_resign: bool,
    pieces_at_draw_offer: Option<u32>,
}

impl Proposals {
    /// Call it once the computer's move has been played.
    pub fn propose(&mut self, wish: Option<Wish>, session: &Session) {
        let game = session.game();
        if game.is_over() || session.seat(game.turn()).is_computer() {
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
        self.standing = Some((session.document.position_version(), proposal));
    }

    pub fn standing(&self, session: &Session) -> Option<Proposal> {
        let (position_version, proposal) = self.standing?;
        (position_version == session.document.position_version()
            && session.is_at_present()
            && !session.is_mid_move())
        .then_some(proposal)
    }

    pub fn withdraw(&mut self) {
        self.standing = None;
    }
}
