//! The moves that the analysis board offers: the engine's lines, and what the collection played.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use dama::{
    formats::pdn::Tally,
    play::{ANALYSED_LINES, Evaluation, Msg, Step, Suggestion, View},
    rules::RuleSet,
};
use gtk::{pango::EllipsizeMode, prelude::*};

use super::state::PanelState;
use crate::ui::{
    common::{object, set_accessible_name},
    model::Model,
    text,
};

/// More of the collection's moves are scrolled to.
const MOVES_IN_SIGHT: usize = 3;

struct Row {
    button: gtk::Button,
    lead: gtk::Label,
    rest: gtk::Label,
    shares: gtk::DrawingArea,
    tally: Rc<Cell<Tally>>,
    /// What a click plays.
    line: Rc<RefCell<Vec<Step>>>,
}

impl Row {
    fn new(list: &gtk::Box, model: &Model) -> Self {
        let lead = gtk::Label::builder()
            .xalign(0.0)
            .width_chars(5)
            .css_classes(["lead", "numeric"])
            .ellipsize(EllipsizeMode::Middle)
            .max_width_chars(11);
        let shares = gtk::DrawingArea::builder()
            .hexpand(true)
            .overflow(gtk::Overflow::Hidden)
            .css_classes(["shares"])
            .accessible_role(gtk::AccessibleRole::Presentation);
        let row = Self {
            button: gtk::Button::builder()
                .css_classes(["flat"])
                .focus_on_click(false)
                .build(),
            lead: lead.build(),
            rest: gtk::Label::builder()
                .xalign(0.0)
                .ellipsize(EllipsizeMode::End)
                .build(),
            shares: shares.visible(false).build(),
            tally: Rc::default(),
            line: Rc::default(),
        };
        let content = gtk::Box::builder().spacing(6).build();
        content.append(&row.lead);
        content.append(&row.rest);
        content.append(&row.shares);
        row.button.set_child(Some(&content));
        let tally = row.tally.clone();
        row.shares.set_draw_func(move |_, cr, width, height| {
            paint_shares(cr, tally.get(), width, height)
        });
        let (model, line) = (model.downgrade(), row.line.clone());
        row.button.connect_clicked(move |_| {
            let events = line
                .borrow()
                .iter()
                .map(|step| step.event.clone())
                .collect();
            let Some(model) = model.upgrade() else { return };
            if let Some(node) = model
                .current()
                .and_then(|view| Some(view.study.as_ref()?.node))
            {
                model.send(Msg::PlayLine(node, events));
            }
        });
        list.append(&row.button);
        row
    }

    fn show(&self, steps: &[Step], [lead, rest, spoken]: [&str; 3]) {
        self.line.replace(steps.into());
        self.lead.set_label(lead);
        self.rest.set_label(rest);
        if self.button.tooltip_text().as_deref().unwrap_or_default() != spoken {
            self.button.set_tooltip_text(Some(spoken));
            set_accessible_name(&self.button, spoken);
        }
    }

    fn show_line(&self, line: Option<&Suggestion<Evaluation>>, set: &RuleSet) {
        let Some(Suggestion { steps, merit }) = line else {
            return self.show(&[], [""; 3]);
        };
        let moves = text::board::line(steps, false, set);
        let spoken = text::study::spoken_line(steps, *merit, set);
        self.show(steps, [&text::study::score(*merit), &moves, &spoken]);
    }

    fn show_played(&self, played: Option<&Suggestion<Tally>>, set: &RuleSet) {
        self.shares.set_visible(played.is_some());
        let Some(Suggestion { steps, merit }) = played else {
            return self.show(&[], [""; 3]);
        };
        let name: String = steps
            .iter()
            .map(|step| text::board::step(step, set))
            .collect();
        let spoken = format!("{name}: {}", text::study::tally(*merit));
        self.show(steps, [&name, &merit.games.to_string(), &spoken]);
        self.tally.set(*merit);
        self.shares.queue_draw();
    }
}

/// White's wins, the draws and Black's wins, from left to right. Games with no result leave a gap.
fn paint_shares(cr: &cairo::Context, tally: Tally, width: i32, height: i32) {
    let parts = [
        (tally.wins.white, (0.98, 0.95, 0.89)),
        (tally.draws, (0.66, 0.55, 0.44)),
        (tally.wins.black, (0.18, 0.14, 0.11)),
    ];
    let mut left = 0.0;
    for (games, (red, green, blue)) in parts {
        let length = f64::from(width) * games as f64 / tally.games.max(1) as f64;
        cr.set_source_rgb(red, green, blue);
        cr.rectangle(left, 0.0, length, height.into());
        let _ = cr.fill();
        left += length;
    }
}

/// `builder` has loaded `study.ui`.
pub fn attach(builder: &gtk::Builder, model: &Model, state: &PanelState) {
    let [lines, played] = ["lines", "played"].map(|id| object::<gtk::Box>(builder, id));
    let scroller: gtk::ScrolledWindow = object(builder, "played-scroller");
    // Their room stays while a search is under way, so that nothing jumps.
    let line_rows: Vec<_> = (0..ANALYSED_LINES)
        .map(|_| Row::new(&lines, model))
        .collect();
    for row in &line_rows {
        // A wide panel has room for a whole line, if need be on two.
        let lines = state.bind_property("is-wide", &row.rest, "lines");
        (lines.transform_to(|_, is_wide: bool| Some(if is_wide { 2 } else { -1 })))
            .sync_create()
            .build();
        row.rest.set_wrap(true);
    }
    let (played_rows, weak_model) = (RefCell::new(Vec::new()), model.downgrade());
    let counts = gtk::SizeGroup::new(gtk::SizeGroupMode::Horizontal);
    let names = gtk::SizeGroup::new(gtk::SizeGroupMode::Horizontal);
    let show = move |played: &gtk::Box, view: &View| {
        let (Some(study), Some(model)) = (&view.study, weak_model.upgrade()) else {
            return;
        };
        let set = view.rules.set;
        for (place, row) in line_rows.iter().enumerate() {
            let lines = study.analysis.as_deref().unwrap_or_default();
            row.show_line(lines.get(place), set);
            // A row that waits for the search keeps the keyboard.
            row.button
                .set_sensitive(lines.is_empty() || place < lines.len());
        }
        let Some(offered) = &study.collection else {
            return;
        };
        let mut rows = played_rows.borrow_mut();
        while rows.len() < offered.moves.len() {
            let row = Row::new(played, &model);
            row.rest.set_xalign(1.0);
            row.rest.set_ellipsize(EllipsizeMode::None);
            counts.add_widget(&row.rest);
            names.add_widget(&row.lead);
            rows.push(row);
        }
        for (place, row) in rows.iter().enumerate() {
            row.show_played(offered.moves.get(place), set);
            if offered.games.is_some() {
                row.button.set_visible(place < offered.moves.len());
            }
        }
        // Half of one more row shows that there are others.
        if let Some(row) = rows.first().filter(|_| offered.games.is_some()) {
            let height = row.button.measure(gtk::Orientation::Vertical, -1).0;
            let halves = (2 * offered.moves.len()).min(2 * MOVES_IN_SIGHT + 1);
            scroller.set_size_request(-1, height * halves as i32 / 2);
        }
    };
    model.on_view(&played, show);
}
