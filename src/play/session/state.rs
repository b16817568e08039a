//! The game on the board, and all that must change together with it.

use super::{
    ContentVersion, Cursor, Document, MoveInput, PresentVersion, Seat, ShownReview, UndoDirection,
};
use crate::{
    engine::{Turn, explanation::Explanation, review::Review},
    formats::{Meeting, Snapshot},
    game::{Event, Game, NodeId, Record},
    play::protocol::{Availability, Command, Notice, Options, Remark, Sound, require},
    rules::{Color, Illegal},
};

/// The cursor, the move in hand, the hint, the review and the last remark all refer to the
/// document. Only the session changes them, so that none outlives what it was about.
#[derive(Debug)]
pub struct Session {
    pub(super) document: Document,
    pub(super) cursor: Cursor,
    /// It belongs to the present, and waits there while another position is shown.
    input: MoveInput,
    pub(super) remark: Remark,
    notice: Option<Notice>,
    /// Counts the user's inputs, so that the same remark can be spoken again.
    inputs: u64,
    /// The same for notices.
    notices: u64,
    /// Its line begins with the turn to play.
    hint: Option<Explanation>,
    pub(super) review: ShownReview,
    /// A mistake that has been played again on the board, and so shows the position after it.
    pub(super) replayed: Option<NodeId>,
    /// Its node, and the version and the count of inputs just after it.
    pub(super) last_notes_edit: Option<(NodeId, ContentVersion, u64)>,
    /// On the first start, until something else has been done.
    mentions_lessons: bool,
    options: Options,
    /// How the board lay when this game came onto it.
    was_flipped: bool,
    /// To the other end of a game that is played apart.
    pub(super) is_connected: bool,
    pub(super) effects: Vec<Command>,
}

impl Session {
    pub fn new(document: Document, options: Options, is_first_start: bool) -> Self {
        Self {
            document,
            cursor: Cursor::Present,
            input: MoveInput::Idle,
            remark: Remark::None,
            notice: None,
            inputs: 0,
            notices: 0,
            hint: None,
            review: ShownReview::default(),
            replayed: None,
            last_notes_edit: None,
            mentions_lessons: is_first_start,
            was_flipped: options.flipped,
            is_connected: false,
            options,
            effects: Vec::new(),
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// For the clock and the file. A change of the game goes through `play`, `edit` and their like.
    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.document
    }

    pub fn record(&self) -> &Record {
        self.document.record()
    }

    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    pub fn input(&self) -> &MoveInput {
        &self.input
    }

    pub fn input_mut(&mut self) -> &mut MoveInput {
        &mut self.input
    }

    pub fn remark(&self) -> Remark {
        self.remark
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn inputs(&self) -> u64 {
        self.inputs
    }

    pub fn notices(&self) -> u64 {
        self.notices
    }

    pub fn hint(&self) -> Option<&Turn> {
        self.hint.as_ref()?.turns.first()
    }

    pub fn reason_for_hint(&self) -> Option<&Explanation> {
        self.hint.as_ref()
    }

    pub fn review(&self) -> &ShownReview {
        &self.review
    }

    pub fn mentions_lessons(&self) -> bool {
        self.mentions_lessons
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn game(&self) -> &Game {
        self.document.game()
    }

    pub fn seat(&self, color: Color) -> Seat {
        Seat::of(color, self.document.record(), self.meeting(), &self.options)
    }

    /// The seat of the side that is not to move.
    pub fn opponent(&self) -> Seat {
        self.seat(self.game().turn().other())
    }

    /// The only player at this keyboard, or else the one who starts.
    pub fn near_side(&self) -> Color {
        let first = self.game().rules().set.first;
        let near = if self.seat(first).is_local() {
            first
        } else {
            first.other()
        };
        // A game that is played apart begins with its player near, whatever was chosen for others.
        if self.options.flipped != (self.was_flipped && self.meeting().is_some()) {
            near.other()
        } else {
            near
        }
    }

    /// The side to move in the shown position, unless only the other is at this keyboard.
    pub fn own_side(&self) -> Color {
        let turn = self.shown_position().turn();
        if self.seat(turn).is_local() {
            turn
        } else {
            turn.other()
        }
    }

    /// The game has been won by a player who is not at this keyboard.
    pub fn is_lost_here(&self) -> bool {
        let winner = self.game().outcome().and_then(|outcome| outcome.winner);
        winner.is_some_and(|winner| !self.seat(winner).is_local())
    }

    /// Studying would stop the clocks.
    pub fn may_study(&self) -> Availability {
        let game = self.game();
        let is_timed =
            self.document.live_clock().is_some() && game.has_begun() && !game.is_record();
        self.may_be_helped()?;
        require(!is_timed, Remark::NotWhileTimed)
    }

    pub fn is_at_present(&self) -> bool {
        self.cursor == Cursor::Present
    }

    /// A step has been made on the position that is shown.
    pub fn is_mid_move(&self) -> bool {
        self.is_at_present() && self.input.is_mid_move()
    }

    /// The huff in the last turn of a player who is not at this keyboard. It stays in sight until the
    /// player here does something.
    pub fn opponents_huff(&self) -> Option<NodeId> {
        let game = self.game();
        let is_waiting =
            self.is_at_present() && self.input == MoveInput::Idle && !self.opponent().is_local();
        game.tree()
            .huff_before(game.present())
            .filter(|_| is_waiting)
    }

    /// Forgets all that belonged to the present before it changed.
    fn begin_turn(&mut self) {
        self.mentions_lessons = false;
        self.input = MoveInput::Idle;
        self.remark = Remark::None;
        // The computer's move must not wipe this away before it is read.
        self.notice
            .take_if(|notice| !matches!(notice, Notice::TablesNotKept(_)));
        self.forget_advice();
    }

    pub(super) fn forget_advice(&mut self) {
        (self.hint, self.replayed) = (None, None);
        self.review = ShownReview::default();
    }

    /// A record that is being studied keeps the rules that it was played under.
    pub fn set_options(&mut self, options: Options, is_studying: bool) {
        let before = std::mem::replace(&mut self.options, options);
        if options.flipped != before.flipped {
            self.remark = Remark::Flipped(self.near_side());
        }
        if let Some(blocked) = options
            .blocked
            .filter(|&blocked| Some(blocked) != before.blocked)
            && !(is_studying && self.game().is_record())
        {
            let version = self.document.present_version();
            self.document.choose_blocked(blocked);
            if self.document.present_version() != version {
                self.forget_advice();
            }
        }
    }

    pub fn replace(&mut self, snapshot: Snapshot) {
        self.document.replace(snapshot);
        self.document.pause_if_running();
        // What was agreed at the end of an earlier game has been done.
        if self.meeting().is_some_and(|meeting| meeting.is_continued) {
            self.change_meeting(Meeting::forget_consents);
        }
        self.was_flipped = self.options.flipped;
        self.cursor = Cursor::Present;
        self.begin_turn();
    }

    /// Lets the referee answer an input.
    pub fn say(&mut self, remark: impl Into<Remark>) {
        self.remark = remark.into();
    }

    /// A notice stays until the next input.
    pub fn begin_input(&mut self) {
        self.inputs += 1;
        self.clear_notice();
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    pub fn stop_mentioning_lessons(&mut self) {
        self.mentions_lessons = false;
    }

    pub fn show_all_mistakes(&mut self) {
        self.review.show_whole();
    }

    /// A notice takes the place of the one that is shown. `None` changes nothing.
    pub fn notify(&mut self, notice: impl Into<Option<Notice>>) {
        if let Some(notice) = notice.into() {
            self.notice = Some(notice);
            self.notices += 1;
        }
    }

    pub fn show_hint(&mut self, hint: Explanation) {
        // A player who has begun a move meanwhile has made up their mind.
        if !self.input.is_mid_move() {
            (self.hint, self.input) = (Some(hint), MoveInput::Idle);
            if self.is_at_present() {
                self.remark = Remark::Hint;
            }
        }
    }

    pub fn show_review(&mut self, review: Review) {
        let shown = self.review.shown();
        let is_news = !review.is_provisional && shown.is_none_or(|shown| shown.is_provisional);
        let is_person = |&side: &Color| !matches!(self.seat(side), Seat::Computer { .. });
        let review = review.about(Color::BOTH.into_iter().filter(is_person));
        self.review.set(review);
        // Away from the present position, nothing else would say that the review is done.
        let is_elsewhere = !self.is_at_present() && self.shown_findings().is_empty();
        if is_news && (is_elsewhere || self.input != MoveInput::Idle) {
            self.notice = self.review.summary().map(Notice::Reviewed);
        }
    }

    /// Puts the piece in hand back, and shows the present.
    pub fn return_to_present(&mut self) {
        if self.input.is_mid_move() || !self.is_at_present() {
            self.cut();
        }
        self.input = MoveInput::Idle;
        self.cursor = Cursor::Present;
    }

    /// Puts an event at the present to the referee.
    pub fn play(&mut self, event: Event) -> Result<(), Illegal> {
        self.document.play(event)?;
        self.begin_turn();
        Ok(())
    }

    /// The same for a player who is not at this keyboard, with sounds and an animation.
    pub fn play_for_opponent(&mut self, event: Event, is_watched: bool) -> Result<(), Illegal> {
        let is_move = matches!(event, Event::Move(_));
        self.play(event)?;
        let present = self.game().present();
        self.sound(is_move.then_some(Sound::Step));
        self.sound(Sound::of(self.game().tree(), present));
        match is_watched && self.is_at_present() {
            true => self.replay(present),
            false if self.meeting().is_some() => self.notify(Notice::GameWentOn),
            false => self.notify(Notice::ComputerPlayed),
        }
        Ok(())
    }

    /// Moves the present by Undo or Redo, and shows it.
    pub fn move_present(&mut self, change: impl FnOnce(&mut Document)) {
        change(&mut self.document);
        self.begin_turn();
        self.cursor = Cursor::Present;
        self.cut();
    }

    /// Makes one edit of the document.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        let shown = self.cursor.node(self.game());
        let version = self.document.present_version();
        let result = self.document.edit(shown, change);
        self.follow_edit(version, shown);
        result
    }

    pub fn undo_or_redo_edit(&mut self, direction: UndoDirection) {
        let shown = self.cursor.node(self.game());
        let version = self.document.present_version();
        if let Some(shown) = self.document.undo_or_redo_edit(direction, shown) {
            self.follow_edit(version, shown);
            self.remark = if direction == UndoDirection::Back {
                Remark::Undone
            } else {
                Remark::None
            };
            self.cut();
        }
    }

    fn follow_edit(&mut self, before: PresentVersion, shown: NodeId) {
        if self.document.present_version() != before {
            self.begin_turn();
        }
        self.put_cursor(shown);
    }
}
