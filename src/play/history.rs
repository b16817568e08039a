//! Undo and Redo, looking at earlier positions, and the review.

use super::{Effect, Mode, Remark, Session};
use crate::engine::review::{Finding, Review};

impl Session {
    pub fn can_undo(&self) -> bool {
        let game = self.game();
        // Undoing the partner's opening move would only make it play again.
        let partner_opened = self
            .record
            .partner
            .is_some_and(|partner| partner.side == game.start().turn());
        let only_opening = partner_opened && game.log().len() == 1 && !game.is_over();
        self.can_view() && (self.is_mid_move() || game.can_undo() && !only_opening)
    }

    pub fn can_redo(&self) -> bool {
        self.can_view() && self.game().can_redo()
    }

    pub fn can_view(&self) -> bool {
        !self.is_paused() && self.editor().is_none()
    }

    /// Against the partner, goes back to the person's turn.
    pub(super) fn undo(&mut self) {
        if self.is_mid_move() {
            return self.take_back();
        }
        if self.can_undo() {
            // Redo must find the clocks as they are now, or the pair would win time back.
            self.record
                .game
                .stamp(self.record.clock.map(|clock| clock.left));
            self.record.game.undo();
            while self.is_partners_turn() && self.record.game.undo() {}
            self.rewound(Remark::Undone);
        }
    }

    pub(super) fn redo(&mut self) {
        if self.record.game.redo() {
            while self.is_partners_turn() && self.record.game.redo() {}
            self.rewound(Remark::None);
            self.replay(self.game().log().len() - 1);
        }
    }

    fn rewound(&mut self, remark: Remark) {
        let times = self.game().log().iter().rev().find_map(|entry| entry.times);
        if let Some(clock) = &mut self.record.clock {
            clock.left = times.unwrap_or(clock.reset().left);
        }
        self.charged_until = None;
        self.effects.push(Effect::Cut);
        self.log_changed(remark);
    }

    fn replay(&mut self, index: usize) {
        self.show_travel(&self.game().log()[index].event.clone(), index);
        self.show_outcome_of(index);
    }

    /// How many events lie behind the position that is being looked at.
    pub fn viewed(&self) -> usize {
        if let Mode::Viewing(events) = self.mode {
            events
        } else {
            self.game().log().len()
        }
    }

    pub(super) fn view(&mut self, events: Option<usize>) {
        let (before, all) = (self.viewed(), self.game().log().len());
        // The last turn has a view of its own only when the review has something to show there.
        let earlier =
            events.filter(|&events| events < all || self.findings_at(events).next().is_some());
        if earlier.is_none() && !matches!(self.mode, Mode::Viewing(_)) {
            return;
        }
        self.enter(
            earlier.map_or_else(Mode::default, Mode::Viewing),
            Remark::None,
        );
        self.effects.push(Effect::Cut);
        if self.viewed() == before + 1 && self.viewed_findings().next().is_none() {
            self.replay(before);
        }
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    pub fn set_review(&mut self, review: Option<Review>) {
        self.review = review;
    }

    /// What the review says of the turn that ends with so many events.
    pub fn findings_at(&self, events: usize) -> impl Iterator<Item = &Finding> {
        let findings = self
            .review
            .as_ref()
            .map_or(&[][..], |review| &review.findings);
        let first = findings.partition_point(|finding| finding.ends + 1 < events);
        findings[first..]
            .iter()
            .take_while(move |finding| finding.ends + 1 == events)
    }

    pub fn viewed_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings_at(if let Mode::Viewing(events) = self.mode {
            events
        } else {
            0
        })
    }

    /// How many turns the review marks.
    pub fn mistakes(&self) -> Option<usize> {
        Some(
            self.review
                .as_ref()?
                .findings
                .chunk_by(|a, b| a.ends == b.ends)
                .count(),
        )
    }

    /// The view of the next mistake, going round to the first after the last.
    pub fn next_mistake(&self) -> Option<usize> {
        let mut views = self
            .review
            .as_ref()?
            .findings
            .iter()
            .map(|finding| finding.ends + 1);
        views
            .clone()
            .find(|&events| events > self.viewed())
            .or_else(|| views.next())
    }
}
