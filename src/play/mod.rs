//! What a click or a key means. A [`Session`] is the whole state of the window, without GTK.

mod editor;
mod history;
mod moving;
mod scene;

use std::time::Duration;

pub use editor::{Editor, Problem};
pub use scene::{Arrow, ArrowKind, Mark, Scene};

use crate::{
    engine::{Turn, review::Review},
    game::{Event, Game, Record},
    rules::{Blocked, Color, Illegal, Piece, Route, Square},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// `None` is a light square.
    Click(Option<Square>),
    /// The chosen piece was dragged here, so it needs no animation.
    Drop(Option<Square>),
    /// Space or Enter on a square.
    Key(Square),
    /// A right click, or Delete: takes back, or empties a square while setting up.
    Erase(Option<Square>),
    Finish,
    TakeBack,
    ToggleHuff,
    Draw,
    AnswerDraw(bool),
    Resign(Color),
    Undo,
    Redo,
    /// Shows the position after so many events, or the present.
    View(Option<usize>),
    TogglePause,
    SetUp,
}

/// What the referee has to say about the last input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// Nothing beyond how the game stands.
    None,
    Chosen(Square),
    Stepped(Square),
    Refused(Illegal),
    ChooseFirst,
    FinishFirst,
    PressHuffFirst,
    TakenBack,
    Undone,
    DrawDeclined,
    AnswerFirst,
    ReturnFirst,
    WaitForPartner,
    Hint,
    Placed(Square),
    Impossible(Problem),
}

/// Something that has happened on the board, for the animation to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Pieces changed places at once.
    Cut,
    Travel(Piece, Route),
    Vanish(Square, Piece),
    Crown(Square),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assists {
    pub mark_huffable: bool,
    pub show_targets: bool,
    pub auto_finish: bool,
}

/// What the players are in the middle of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The chosen piece and its steps so far; empty before a piece is chosen.
    Moving(Route),
    Huffing,
    DrawOffered(Color),
    Viewing(usize),
    SettingUp(Editor),
}

impl Default for Mode {
    fn default() -> Self {
        Self::Moving(Route::new())
    }
}

#[derive(Debug)]
pub struct Session {
    record: Record,
    mode: Mode,
    remark: Remark,
    effects: Vec<Effect>,
    hint: Option<Turn>,
    review: Option<Review>,
    /// Grows whenever the log changes, so that late answers can be told from fresh ones.
    revision: u64,
    /// The monotonic time up to which the clock has been charged.
    charged_until: Option<Duration>,
    pub assists: Assists,
}

impl Default for Session {
    fn default() -> Self {
        Self::new(Record::new(Game::new(Default::default())))
    }
}

impl Session {
    pub fn new(record: Record) -> Self {
        Self {
            record,
            mode: Mode::default(),
            remark: Remark::None,
            effects: vec![Effect::Cut],
            hint: None,
            review: None,
            revision: 0,
            charged_until: None,
            assists: Assists::default(),
        }
    }

    pub fn replace(&mut self, record: Record) {
        *self = Self {
            assists: self.assists,
            revision: self.revision + 1,
            ..Self::new(record)
        };
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn remark(&self) -> Remark {
        self.remark
    }

    pub fn hint(&self) -> Option<&Turn> {
        self.hint.as_ref()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn is_paused(&self) -> bool {
        self.can_pause() && self.record.clock.is_some_and(|clock| clock.paused)
    }

    pub fn can_pause(&self) -> bool {
        self.record.clock.is_some() && !self.game().is_over() && self.editor().is_none()
    }

    pub fn is_partners_turn(&self) -> bool {
        !self.game().is_over()
            && self
                .record
                .partner
                .is_some_and(|p| p.side == self.game().turn())
    }

    /// A person is to play, and nothing stands in the way.
    pub fn awaits_player(&self) -> bool {
        matches!(self.mode, Mode::Moving(_) | Mode::Huffing)
            && !(self.game().is_over() || self.is_paused() || self.is_partners_turn())
    }

    pub fn awaits_partner(&self) -> bool {
        self.is_partners_turn() && self.mode == Mode::default() && !self.is_paused()
    }

    /// A step has been made and the move is not finished.
    pub fn is_mid_move(&self) -> bool {
        self.awaits_player() && self.draft().len() > 1
    }

    pub fn can_huff(&self) -> bool {
        self.awaits_player() && !self.is_mid_move() && self.game().huffable().any()
    }

    pub fn can_draw(&self) -> bool {
        self.awaits_player() && !self.is_mid_move() && self.game().draw_available()
    }

    pub fn can_resign(&self) -> bool {
        !self.game().is_over() && self.editor().is_none()
    }

    fn draft(&self) -> &[Square] {
        if let Mode::Moving(route) = &self.mode {
            route
        } else {
            &[]
        }
    }

    pub fn handle(&mut self, input: Input) {
        if self.editor().is_some() {
            return self.edit(input);
        }
        match input {
            Input::TogglePause => self.toggle_pause(),
            Input::Resign(loser) if self.can_resign() => self.commit(Event::Resignation(loser)),
            _ if self.is_paused() => {}
            Input::Click(square) => self.click(square, true),
            Input::Drop(square) => self.click(square, false),
            Input::Key(square) if self.is_mid_move() && self.step_to(square).is_none() => {
                self.finish()
            }
            Input::Key(square) => self.click(Some(square), true),
            Input::Finish if self.is_mid_move() => self.finish(),
            Input::TakeBack | Input::Erase(_) => self.take_back(),
            Input::ToggleHuff if self.mode == Mode::Huffing => {
                self.enter(Mode::default(), Remark::None)
            }
            Input::ToggleHuff if self.can_huff() => self.enter(Mode::Huffing, Remark::None),
            Input::Draw if self.can_draw() => match self.game().claim() {
                Some(claim) => self.commit(Event::Claim(claim)),
                None => self.enter(Mode::DrawOffered(self.game().turn()), Remark::None),
            },
            Input::AnswerDraw(accepted) if matches!(self.mode, Mode::DrawOffered(_)) => {
                if accepted {
                    self.commit(Event::Agreement);
                } else {
                    self.enter(Mode::default(), Remark::DrawDeclined);
                }
            }
            Input::ToggleHuff | Input::Draw if self.is_mid_move() => {
                self.remark = Remark::FinishFirst
            }
            Input::ToggleHuff if self.awaits_player() => self.refuse(Illegal::NothingToHuff),
            Input::Draw if self.awaits_player() => self.refuse(Illegal::DrawUnavailable),
            Input::SetUp => self.begin_set_up(),
            Input::Undo => self.undo(),
            Input::Redo => self.redo(),
            Input::View(events) => self.view(events),
            Input::Finish
            | Input::ToggleHuff
            | Input::Draw
            | Input::AnswerDraw(_)
            | Input::Resign(_) => {}
        }
    }

    fn enter(&mut self, mode: Mode, remark: Remark) {
        if self.draft().len() > 1 || matches!(self.mode, Mode::Viewing(_) | Mode::SettingUp(_)) {
            self.effects.push(Effect::Cut);
        }
        (self.mode, self.remark) = (mode, remark);
    }

    fn refuse(&mut self, cause: Illegal) {
        self.remark = Remark::Refused(cause);
    }

    /// Puts an event to the referee and, if it stands, starts the next turn afresh.
    fn commit(&mut self, event: Event) {
        let (mover, was_running) = (self.game().turn(), self.clock_runs());
        let is_move = matches!(event, Event::Move(_));
        if let Err(cause) = self.record.game.apply(event) {
            return self.refuse(cause);
        }
        if let Some(clock) = &mut self.record.clock {
            if is_move && was_running {
                clock.add_increment(mover);
            }
            clock.paused = false;
            self.record.game.stamp(Some(clock.left));
        }
        if is_move {
            // The piece stands where its steps took it, so there is nothing to put back.
            self.mode = Mode::default();
        }
        self.show_outcome_of(self.game().log().len() - 1);
        self.log_changed(Remark::None);
    }

    fn log_changed(&mut self, remark: Remark) {
        self.enter(Mode::default(), remark);
        self.record.stated_result = None;
        (self.hint, self.review) = (None, None);
        self.revision += 1;
    }

    /// Animates the captures, the huff or the crowning of a logged event.
    fn show_outcome_of(&mut self, index: usize) {
        let before = self.game().standing_after(index).state.position;
        let (gone, crowned) = match &self.game().log()[index].event {
            Event::Move(mv) => {
                let crowned = mv.effect.ends_as_king && !before.kings().contains(mv.effect.from);
                (mv.effect.taken, crowned.then_some(mv.effect.to))
            }
            Event::Huff(square) => (square.set(), None),
            _ => return,
        };
        let gone = before.pieces().filter(|&(square, _)| gone.contains(square));
        self.effects
            .extend(gone.map(|(square, piece)| Effect::Vanish(square, piece)));
        self.effects.extend(crowned.map(Effect::Crown));
    }

    /// Plays one event of the partner's turn.
    pub fn play_for_partner(&mut self, event: Event) {
        if self.awaits_partner() {
            self.show_travel(&event, self.game().log().len());
            self.commit(event);
        }
    }

    fn show_travel(&mut self, event: &Event, index: usize) {
        if let Event::Move(mv) = event {
            let piece = self
                .game()
                .standing_after(index)
                .state
                .position
                .piece_at(mv.effect.from);
            self.effects
                .extend(piece.map(|piece| Effect::Travel(piece, mv.route.clone())));
        }
    }

    pub fn show_hint(&mut self, turn: Turn) {
        if self.awaits_player() && !self.is_mid_move() {
            self.hint = Some(turn);
            self.enter(Mode::default(), Remark::Hint);
        }
    }

    pub fn choose_blocked(&mut self, blocked: Blocked) {
        let before = self.game().rules();
        self.record.game.choose_blocked(blocked);
        if self.game().rules() != before {
            (self.hint, self.review) = (None, None);
            self.revision += 1;
        }
    }

    /// The clocks start with the first move.
    pub fn clock_runs(&self) -> bool {
        self.can_pause() && !self.is_paused() && self.game().can_undo()
    }

    /// Charges the time since the last call. Call it before and after every input.
    pub fn tick(&mut self, now: Duration) {
        let (turn, running) = (self.game().turn(), self.clock_runs());
        let since = std::mem::replace(&mut self.charged_until, running.then_some(now));
        if let (Some(since), Some(clock), true) = (since, &mut self.record.clock, running)
            && clock.charge(turn, now.saturating_sub(since))
        {
            self.commit(Event::OutOfTime);
        }
    }

    fn toggle_pause(&mut self) {
        if self.can_pause()
            && let Some(clock) = &mut self.record.clock
        {
            clock.paused = !clock.paused;
        }
    }
}
