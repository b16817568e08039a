//! What every activity works on: the document, the cursor, the move in hand, and the last word.

use super::{
    Cursor, Document, MoveInput, NavigationAction, PositionVersion, Seat, ShownReview,
    UndoDirection,
};
use crate::{
    engine::{
        Turn,
        review::{Finding, Review},
    },
    formats::Origin,
    game::{Game, NodeId, Record, Standing},
    play::protocol::{Availability, Commands, Effect, Notice, Options, Remark, require},
    rules::{Color, Position},
};

#[derive(Debug)]
pub struct Session {
    pub document: Document,
    pub cursor: Cursor,
    /// It belongs to the present, and waits there while another position is shown.
    pub input: MoveInput,
    pub remark: Remark,
    pub notice: Option<Notice>,
    pub hint: Option<Turn>,
    pub review: ShownReview,

    /// A dialog is in front of the board.
    pub is_covered: bool,
    /// The window is minimised, or on another workspace.
    pub is_hidden: bool,
    /// A mistake that has been played again on the board, and so shows the position after it.
    pub replayed: Option<NodeId>,
    /// On the first start, until something else has been done.
    pub mentions_lessons: bool,
    pub options: Options,
}

impl Session {
    pub fn new(document: Document, options: Options) -> Self {
        Self {
            document,
            cursor: Cursor::Present,
            input: MoveInput::Idle,
            remark: Remark::None,
            notice: None,
            hint: None,
            review: ShownReview::default(),

            is_covered: false,
            is_hidden: false,

            replayed: None,
            mentions_lessons: false,
            options,
        }
    }

    pub fn game(&self) -> &Game {
        self.document.game()
    }

    pub fn seat(&self, color: Color) -> Seat {
        Seat::of(color, self.document.record(), &self.options)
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
        if self.options.flipped {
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

    /// Studying would stop the clocks.
    pub fn may_study(&self) -> Availability {
        let game = self.game();
        let is_timed =
            self.document.live_clock().is_some() && game.has_begun() && !game.is_record();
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
    pub fn begin_turn(&mut self) {
        self.mentions_lessons = false;
        self.input = MoveInput::Idle;
        self.remark = Remark::None;
        // The computer's move must not wipe this away before it is read.
        self.notice
            .take_if(|notice| !matches!(notice, Notice::TablesNotKept(_)));
        self.forget_advice();
    }

    pub fn forget_advice(&mut self) {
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
            let position_version = self.document.position_version();
            self.document.choose_blocked(blocked);
            if self.document.position_version() != position_version {
                self.forget_advice();
            }
        }
    }

    pub fn replace(&mut self, record: Record, origin: Origin) {
        self.document.replace(record, origin);
        self.document.pause_if_running();
        self.cursor = Cursor::Present;

        self.begin_turn();
    }

    /// A notice takes the place of the one that is shown. `None` changes nothing.
    pub fn notify(&mut self, notice: impl Into<Option<Notice>>) {
        self.notice = notice.into().or(self.notice.take());
    }

    pub fn show_hint(&mut self, turn: Turn) {
        // A player who has begun a move meanwhile has made up their mind.
        if !self.input.is_mid_move() {
            (self.hint, self.input) = (Some(turn), MoveInput::Idle);
            if self.is_at_present() {
                self.remark = Remark::Hint;
            }
        }
    }

    pub fn show_review(&mut self, review: Review) {
        let shown = self.review.shown();
        let is_news = !review.is_provisional && shown.is_none_or(|shown| shown.is_provisional);
        self.review.set(review);
        // Away from the present position, nothing else would say that the review is done.
        let is_elsewhere = !self.is_at_present() && self.shown_findings().is_empty();
        if is_news && (is_elsewhere || self.input != MoveInput::Idle) {
            self.notice = self.review.summary().map(Notice::Reviewed);
        }
    }

    /// Puts the piece in hand back, and shows the present.
    pub fn return_to_present(&mut self, commands: &mut Commands) {
        if self.input.is_mid_move() || !self.is_at_present() {
            commands.animate([Effect::Cut]);
        }
        self.input = MoveInput::Idle;
        self.cursor = Cursor::Present;
    }

    /// What the review says of the turn that ends at this node.
    pub fn findings_at(&self, id: NodeId) -> &[Finding] {
        match self.review.shown() {
            Some(review) if self.game().is_on_main_line(id) => {
                review.findings_after(self.game().tree()[id].depth())
            }
            _ => &[],
        }
    }

    pub fn shown_findings(&self) -> &[Finding] {
        match self.cursor {
            Cursor::At(id) if self.replayed != Some(id) => self.findings_at(id),
            _ => &[],
        }
    }

    /// The one to go into, of those about the turn that is shown.
    pub fn shown_finding(&self) -> Option<&Finding> {
        let findings = self.shown_findings().iter();
        findings.max_by_key(|finding| (finding.is_key, finding.chances_lost))
    }

    /// A mistake is shown on the position before it, where the better turn could be played.
    pub fn shown_node(&self) -> NodeId {
        match self.shown_findings().first() {
            Some(finding) => self.game().id_after(finding.begins),
            None => self.cursor.node(self.game()),
        }
    }

    pub fn shown_standing(&self) -> &Standing {
        self.game().tree()[self.shown_node()].standing()
    }

    pub fn shown_position(&self) -> Position {
        *self.shown_standing().position()
    }

    /// Makes one edit of the document.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        let (shown, position_version) = (
            self.cursor.node(self.game()),
            self.document.position_version(),
        );
        let result = self.document.edit(shown, change);
        self.follow_edit(position_version, shown);
        result
    }

    pub fn retrace_edit(&mut self, way: UndoDirection, commands: &mut Commands) {
        let (shown, position_version) = (
            self.cursor.node(self.game()),
            self.document.position_version(),
        );
        if let Some(shown) = self.document.retrace_edit(way, shown) {
            self.follow_edit(position_version, shown);
            self.remark = if way == UndoDirection::Back {
                Remark::Undone
            } else {
                Remark::None
            };
            commands.animate([Effect::Cut]);
        }
    }

    fn follow_edit(&mut self, before: PositionVersion, shown: NodeId) {
        if self.document.position_version() != before {
            self.begin_turn();
        }
        self.put_cursor(shown);
    }

    /// Shows a node with no animation, or the present if it has gone.
    pub fn put_cursor(&mut self, id: NodeId) {
        self.cursor = if self.game().is_kept(id) {
            self.cursor_at(id)
        } else {
            Cursor::Present
        };
    }

    /// The next mistake, going round to the first after the last.
    pub fn next_mistake(&self) -> Option<NodeId> {
        let game = self.game();
        let shown = game.tree()[self.cursor.node(game)].depth();
        let findings = &self.review.shown()?.findings;
        let later = findings.iter().find(|finding| finding.ends >= shown);
        let next = game.id_after(later.or(findings.first())?.ends + 1);
        (self.cursor != Cursor::At(next)).then_some(next)
    }

    /// Where an action that only moves the cursor would take it.
    fn destination(&self, action: NavigationAction) -> Option<Cursor> {
        let (game, cursor) = (self.game(), self.cursor);
        let to_present = (!self.is_at_present()).then_some(Cursor::Present);
        let id = match action {
            NavigationAction::FirstPosition => cursor.previous(game).map(|_| NodeId::ROOT),
            NavigationAction::PreviousPosition => cursor.previous(game),
            NavigationAction::NextPosition if cursor == Cursor::At(game.present()) => {
                return to_present;
            }
            NavigationAction::NextPosition => cursor.next(game),
            NavigationAction::PresentPosition => return to_present,
            NavigationAction::EnterVariation => cursor.inward(game),
            NavigationAction::LeaveVariation => cursor.outward(game),
            NavigationAction::PreviousVariation => cursor.sideways(game, -1),
            NavigationAction::NextVariation => cursor.sideways(game, 1),
        };
        id.map(|id| self.cursor_at(id))
    }

    /// The last turn has a view of its own only when the review has something to show there.
    fn cursor_at(&self, id: NodeId) -> Cursor {
        if id == self.game().present() && self.findings_at(id).is_empty() {
            Cursor::Present
        } else {
            Cursor::At(id)
        }
    }

    pub fn can_navigate(&self, action: NavigationAction) -> Availability {
        require(
            self.destination(action).is_some(),
            match action {
                NavigationAction::FirstPosition | NavigationAction::PreviousPosition => {
                    Remark::NothingEarlier
                }
                NavigationAction::NextPosition | NavigationAction::PresentPosition => {
                    Remark::NothingLater
                }
                NavigationAction::EnterVariation
                | NavigationAction::PreviousVariation
                | NavigationAction::NextVariation => Remark::NoOtherVariation,
                NavigationAction::LeaveVariation => Remark::NotInVariation,
            },
        )
    }

    pub fn navigate(&mut self, action: NavigationAction, commands: &mut Commands) {
        if let Some(cursor) = self.destination(action) {
            self.move_cursor(cursor, commands);
        }
    }

    /// A node that is not in this game, or that playing on would drop, is not shown.
    pub fn show(&mut self, id: NodeId, commands: &mut Commands) {
        if self.game().is_kept(id) {
            self.move_cursor(self.cursor_at(id), commands);
        }
    }

    fn move_cursor(&mut self, cursor: Cursor, commands: &mut Commands) {
        if cursor == self.cursor {
            return;
        }
        self.replayed = None;
        let before = std::mem::replace(&mut self.cursor, cursor).node(self.game());
        self.remark = Remark::None;
        commands.animate([Effect::Cut]);
        let shown = cursor.node(self.game());
        let is_one_on = self.game().tree()[shown].parent() == Some(before);
        if is_one_on && self.shown_findings().is_empty() && !self.is_mid_move() {
            self.replay(shown, commands);
        }
    }

    /// Animates the whole of a node's event.
    pub fn replay(&self, id: NodeId, commands: &mut Commands) {
        commands.animate(Effect::travel(self.game().tree(), id));
        commands.animate(Effect::aftermath(self.game().tree(), id));
    }
}
