//! The rules page: the nine rules with diagrams, and the controls.

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    play::{Arrow, ArrowKind, Mark, Scene},
    rules::{Color, Piece, RULE_SETS, Rules, Square},
};
use glib::clone;

use super::{
    choices::{choice_at, position_of, rule_set_names},
    modal::present,
    widgets::{paragraph, title_and_subtitle},
};
use crate::ui::{
    board::{diagram, theme::Look},
    common::set_accessible_name,
    settings::Settings,
    template_widget::template_widget,
    text::rules_page::{self, DUTY_RULE, KING_RULE, MAN_RULE, START_RULE},
};

template_widget! {
    RulesDialog: adw::Window = "DamaRulesDialog",
    resource = "/io/github/damagame/Dama/ui/rules.ui",
    children {
        rule_set: gtk::DropDown,
        rules: gtk::ListBox,
        controls: gtk::ListBox,
    }
}

pub fn show(parent: &impl IsA<gtk::Window>, settings: &Settings, current: Rules) {
    let dialog: RulesDialog = glib::Object::new();
    let list = &dialog.imp().rule_set;
    list.set_model(Some(&rule_set_names(&RULE_SETS)));
    list.set_selected(position_of(&RULE_SETS, &current.set));
    dialog.show_rules(&current, Look::from_settings(settings));
    let settings = settings.clone();
    list.connect_selected_notify(clone!(
        #[weak]
        dialog,
        move |list| {
            let rules = match choice_at(&RULE_SETS, list.selected()) {
                set if set == current.set => current,
                set => settings.rules(set),
            };
            dialog.show_rules(&rules, Look::from_settings(&settings));
        }
    ));
    present(&dialog, parent);
}

#[gtk::template_callbacks]
impl RulesDialog {
    fn show_rules(&self, rules: &Rules, look: Look) {
        let (rule_list, control_list) = (&*self.imp().rules, &*self.imp().controls);
        for list in [rule_list, control_list] {
            while let Some(row) = list.row_at_index(0) {
                list.remove(&row);
            }
        }
        let add = |list: &gtk::ListBox, content: &gtk::Box, name: &str| {
            let row = gtk::ListBoxRow::builder()
                .child(content)
                .activatable(false)
                .build();
            set_accessible_name(&row, name);
            list.append(&row);
        };
        for (number, text) in (1..).zip(rules_page::rules(rules)) {
            let content = gtk::Box::builder().spacing(14).build();
            let badge = gtk::Label::builder()
                .label(number.to_string())
                .css_classes(["rule-number"]);
            content.append(&badge.valign(gtk::Align::Start).build());
            let label = paragraph(&text, &[]);
            label.set_yalign(0.0);
            content.append(&label);
            if number == START_RULE {
                let scene = Scene::of(rules.set, &rules.start());
                content.append(&diagram::board(120, scene, move || look));
            } else if let Some(scene) = example(number, rules) {
                content.append(&diagram::corner(120, 5, scene, move || look));
            }
            add(rule_list, &content, &format!("{number}. {text}"));
        }
        for (title, text) in rules_page::controls(rules) {
            let content =
                title_and_subtitle(&paragraph(&title, &["heading"]), &paragraph(&text, &[]));
            add(control_list, &content, &format!("{title}. {text}"));
        }
    }
}

/// The diagram for a rule, in the board's corner. Squares are given as (row, column).
fn example(rule: usize, rules: &Rules) -> Option<Scene> {
    type Places = &'static [(u8, u8)];
    let (king, black, routes): (bool, Places, &[Places]) = match rule {
        MAN_RULE => (
            false,
            &[(1, 3), (3, 3)],
            &[&[(0, 2), (1, 1)], &[(0, 2), (2, 4), (4, 2)]],
        ),
        KING_RULE if !rules.set.plays_with_kings() => return None,
        KING_RULE if rules.set.kings_fly => (true, &[(2, 2)], &[&[(0, 0), (4, 4)]]),
        KING_RULE => (true, &[(1, 1)], &[&[(2, 2), (0, 0)], &[(2, 2), (3, 3)]]),
        DUTY_RULE => (false, &[(2, 2)], &[&[(1, 1), (3, 3)]]),
        _ => return None,
    };
    let squares = |places: Places| {
        places
            .iter()
            .filter_map(|&(row, column)| Square::at(row, column))
    };
    let mover = squares(routes[0]).next()?;
    let mut scene = Scene {
        set: rules.set,
        ..Scene::default()
    };
    let piece = |color, king| Piece { color, king };
    scene.pieces.push((mover, piece(Color::White, king)));
    let black_men = squares(black).map(|square| (square, piece(Color::Black, false)));
    scene.pieces.extend(black_men);
    let (kind, mark) = match rule == DUTY_RULE && rules.huffing() {
        true => (ArrowKind::Missed, Mark::Huffable),
        false => (ArrowKind::Advised, Mark::MustCapture),
    };
    scene.arrows.extend(routes.iter().map(|route| Arrow {
        kind,
        route: squares(route).collect(),
    }));
    if rule == DUTY_RULE {
        scene.mark([mover], mark);
    }
    Some(scene)
}
