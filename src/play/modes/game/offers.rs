//! Draws and resignations that wait for an answer, and the referee's word on them.

use super::{ProbeTables, Verdict};
use crate::{
    endgame::Stage,
    engine::Wish,
    game::{Event, Game, Situation},
    play::{
        endgames::Endgames,
        jobs::JobSlot,
        modes::Context,
        protocol::{Notice, Question},
        session::{PresentVersion, Session},
    },
};

/// A draw that the side to move has offered.
#[derive(Debug, Default)]
pub struct DrawOffer {
    referee: RefereeStatus,
    probing: JobSlot<Option<Verdict>>,
}

/// How far a player's question to the referee has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RefereeStatus {
    #[default]
    NotAsked,
    Asked,
    /// The tables for it are missing, and the players have been told what they cost.
    CostTold,
    Answered(Verdict),
    Unknown,
}

impl DrawOffer {
    pub fn referee(&self) -> RefereeStatus {
        self.referee
    }

    /// The tables are being asked, or are on their way.
    pub fn is_waiting(&self, endgames: &Endgames) -> bool {
        self.probing.is_running() || endgames.is_loading()
    }

    pub fn ask_referee(&mut self, context: &mut Context) {
        self.referee = RefereeStatus::Asked;
        let game = context.session.game();
        if let Some(stage) = Stage::of(&game.rules(), game.position()) {
            context
                .endgames
                .need(game.rules(), stage, &mut context.jobs);
        }
    }

    /// Asks the tables once they are there.
    pub fn advance(&mut self, context: &mut Context) {
        let session = &mut context.session;
        let (game, rules) = (session.game(), session.game().rules());
        if self.is_waiting(&context.endgames)
            || !matches!(self.referee, RefereeStatus::Asked | RefereeStatus::CostTold)
        {
            return;
        }
        let wanted = Stage::of(&rules, game.position());
        match (context.endgames.for_rules(&rules), wanted) {
            (Some(tables), Some(_)) if tables.stage() >= wanted => {
                let job = ProbeTables(tables, Situation::of(game));
                let present = session.document().present_version();
                (self.probing).start_for_present(present, job, &mut context.jobs);
                // It would stand in the way of the answer.
                if matches!(session.notice(), Some(Notice::TablesReady)) {
                    session.clear_notice();
                }
            }
            _ if self.referee == RefereeStatus::CostTold || context.endgames.is_building() => {}
            (_, Some(stage)) if stage > Stage::UNASKED => {
                self.referee = RefereeStatus::CostTold;
                context.requests.ask(Question::BuildTables(rules, stage));
            }
            _ => self.referee = RefereeStatus::Unknown,
        }
    }

    pub fn suspend(&mut self) {
        self.probing.cancel();
    }

    pub fn receive(&mut self) {
        if let Some(answer) = self.probing.take_answer() {
            let verdict = answer.ok().flatten();
            self.referee = verdict.map_or(RefereeStatus::Unknown, RefereeStatus::Answered);
        }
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
    standing: Option<(PresentVersion, Proposal)>,
    has_offered_to_resign: bool,
    pieces_at_draw_offer: Option<u32>,
}

impl Proposals {
    /// Call it once the computer's move has been played.
    pub fn propose(&mut self, wish: Option<Wish>, session: &Session) {
        let game = session.game();
        if game.is_over() || !session.seat(game.turn()).is_local() {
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
        self.standing = Some((session.document().present_version(), proposal));
    }

    pub fn standing(&self, session: &Session) -> Option<Proposal> {
        let (present_version, proposal) = self.standing?;
        (present_version == session.document().present_version()
            && session.is_at_present()
            && !session.is_mid_move())
        .then_some(proposal)
    }

    pub fn withdraw(&mut self) {
        self.standing = None;
    }
}
