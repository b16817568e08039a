//! One row of a list of games.

use std::cell::Cell;

use adw::{prelude::*, subclass::prelude::*};
use dama::play::Scene;
use gettextrs::gettext;

use crate::ui::{
    accessibility::named_row::NamedRow,
    board::{diagram, theme::Look},
    common::classes,
    template_widget::template_widget,
};

const BOARD_SIDE: i32 = 64;

/// A text that is empty takes no room.
#[derive(Default)]
pub struct RowContent {
    pub number: String,
    pub board: Option<(Scene, Look)>,
    pub title: String,
    pub details: String,
    pub status: String,
    pub mark: String,
    pub result: String,
    pub is_bookmarked: bool,
    pub is_deleted: bool,
    pub can_review: bool,
}

template_widget! {
    GameRow: adw::Bin = "DamaGameRow",
    resource = "/io/github/damagame/Dama/ui/game-row.ui",
    children {
        check: gtk::CheckButton,
        number: gtk::Label,
        board: adw::Bin,
        title: gtk::Label,
        details: gtk::Label,
        status: gtk::Label,
        mark: gtk::Label,
        result: gtk::Label,
        review: gtk::Button,
    }
    state {
        key: Cell<Option<usize>>,
    }
}

#[gtk::template_callbacks]
impl GameRow {
    /// The game that it shows, as its dialog counts them.
    pub fn key(&self) -> Option<usize> {
        self.imp().key.get()
    }

    /// `is_selected` is `None` unless games are being selected.
    pub fn show(&self, key: usize, content: RowContent, is_selected: Option<bool>) {
        let imp = self.imp();
        imp.key.set(Some(key));
        imp.check.set_visible(is_selected.is_some());
        imp.check.set_active(is_selected == Some(true));
        imp.review
            .set_visible(content.can_review && is_selected.is_none());
        imp.review
            .set_action_target_value(Some(&(key as u32).to_variant()));
        let labels = [
            (&imp.number, content.number),
            (&imp.title, content.title),
            (&imp.result, content.result),
            (&imp.details, content.details),
            (&imp.status, content.status),
            (&imp.mark, content.mark),
        ];
        let mut spoken = Vec::new();
        for (label, text) in labels {
            label.set_visible(!text.is_empty());
            label.set_label(&text);
            spoken.extend((!text.is_empty()).then_some(text));
        }
        spoken.extend((is_selected == Some(true)).then(|| gettext("selected")));
        if let Some(named) = self.parent().and_downcast::<NamedRow>() {
            named.set_label(spoken.join(", "));
        }
        let style = classes([
            ("game-row", true),
            ("with-board", content.board.is_some()),
            ("bookmarked", content.is_bookmarked),
            ("deleted", content.is_deleted),
        ]);
        self.set_property("css-classes", style);
        let board =
            (content.board).map(|(scene, look)| diagram::board(BOARD_SIDE, scene, move || look));
        imp.board.set_visible(board.is_some());
        imp.board.set_child(board.as_ref());
    }
}
