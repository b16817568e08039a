//! Which position is shown, and moving the cursor to another.

use super::{Cursor, NavigationAction, Session};
use crate::{
    engine::review::Finding,
    game::{NodeId, Standing},
    play::protocol::{Availability, Remark, require},
    rules::Position,
};

impl Session {
    /// What the review says of the turn that ends at this node.
    fn findings_at(&self, id: NodeId) -> &[Finding] {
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

    /// Shows a node with no animation, or the present if it has gone.
    pub fn put_cursor(&mut self, id: NodeId) {
        self.cursor = if self.game().is_kept(id) {
            self.cursor_at(id)
        } else {
            Cursor::Present
        };
    }

    /// Shows the position after a move that has just been made, even if it is a marked mistake.
    pub fn show_after(&mut self, id: NodeId) {
        self.put_cursor(id);
        self.replayed = Some(id);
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
        let reason = match action {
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
        };
        require(self.destination(action).is_some(), reason)
    }

    pub fn navigate(&mut self, action: NavigationAction) {
        // A mistake is shown on the position before it, so the next position is the one after it.
        if let (NavigationAction::NextPosition, Cursor::At(id)) = (action, self.cursor)
            && !self.shown_findings().is_empty()
            && id != self.game().present()
        {
            self.show_after(id);
            self.cut();
            self.replay(id);
        } else if let Some(cursor) = self.destination(action) {
            self.move_cursor(cursor);
        }
    }

    /// A node that is not in this game, or that playing on would drop, is not shown.
    pub fn show(&mut self, id: NodeId) {
        if self.game().is_kept(id) {
            self.move_cursor(self.cursor_at(id));
        }
    }

    fn move_cursor(&mut self, cursor: Cursor) {
        if cursor == self.cursor {
            return;
        }
        self.replayed = None;
        let before = std::mem::replace(&mut self.cursor, cursor).node(self.game());
        self.remark = Remark::None;
        self.cut();
        let shown = cursor.node(self.game());
        let is_one_on = self.game().tree()[shown].parent() == Some(before);
        if is_one_on && self.shown_findings().is_empty() && !self.is_mid_move() {
            self.replay(shown);
        }
    }
}
