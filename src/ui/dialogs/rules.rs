//! The rules page: the nine rules with diagrams, and the controls.

use adw::prelude::*;
use dama::{
    play::{Arrow, ArrowKind, Mark, Scene},
    rules::{Color, Piece, RULE_SETS, Rules, Square},
};
use glib::clone;

use super::parts::{paragraph, present, rule_set_names, two_lines};
use crate::ui::{
    board::{diagram, theme::Look},
    common::{builder, object, set_accessible_name},
    settings::Settings,
    text::rules_page,
};

pub fn show(parent: &impl IsA<gtk::Window>, settings: &Settings, current: Rules) {
    let builder = builder("rules");
    let (choice, settings): (gtk::DropDown, _) = (object(&builder, "choice"), settings.clone());
    let lists = ["rules", "controls"].map(|id| object::<gtk::ListBox>(&builder, id));
    choice.set_model(Some(&rule_set_names(&RULE_SETS)));
    choice.set_selected(
        RULE_SETS
            .iter()
            .position(|&set| set == current.set)
            .unwrap_or(0) as u32,
    );
    fill(&lists, &current, Look::from_settings(&settings));
    choice.connect_selected_notify(clone!(
        #[strong]
        settings,
        move |choice| {
            if let Some(&set) = RULE_SETS.get(choice.selected() as usize) {
                let rules = if set == current.set {
                    current
                } else {
                    settings.rules(set)
                };
                fill(&lists, &rules, Look::from_settings(&settings));
            }
        }
    ));
    present(&object::<adw::Window>(&builder, "window"), parent);
}

fn fill([rule_list, control_list]: &[gtk::ListBox; 2], rules: &Rules, look: Look) {
    for list in [rule_list, control_list] {
        while let Some(row) = list.row_at_index(0) {
            list.remove(&row);
        }
    }
    let add = |list: &gtk::ListBox, content: &gtk::Box, spoken: &str| {
        let row = gtk::ListBoxRow::builder()
            .child(content)
            .activatable(false)
            .build();
        set_accessible_name(&row, spoken);
        list.append(&row);
    };
    for (number, text) in (1..).zip(rules_page::rules(rules)) {
        let content = gtk::Box::builder().spacing(14).build();
        let badge = gtk::Label::builder()
            .label(number.to_string())
            .css_classes(["rule-number"]);
        content.append(&badge.valign(gtk::Align::Start).build());
        let words = paragraph(&text, &[]);
        words.set_yalign(0.0);
        content.append(&words);
        if number == 2 {
            content.append(&diagram::board(
                120,
                Scene::of(rules.set, &rules.start()),
                move || look,
            ));
        } else if let Some(scene) = example(number, rules) {
            content.append(&diagram::corner(120, 5, scene, move || look));
        }
        add(rule_list, &content, &format!("{number}. {text}"));
    }
    for (title, text) in rules_page::controls(rules) {
        let content = two_lines(&paragraph(&title, &["heading"]), &paragraph(&text, &[]));
        add(control_list, &content, &format!("{title}. {text}"));
    }
}

/// A position for the board's corner, with places given as rows and columns.
fn example(rule: usize, rules: &Rules) -> Option<Scene> {
    type Places = &'static [(u8, u8)];
    let (king, black, routes): (bool, Places, &[Places]) = match rule {
        4 => (
            false,
            &[(1, 3), (3, 3)],
            &[&[(0, 2), (1, 1)], &[(0, 2), (2, 4), (4, 2)]],
        ),
        6 if rules.set.kings_fly => (true, &[(2, 2)], &[&[(0, 0), (4, 4)]]),
        6 => (true, &[(1, 1)], &[&[(2, 2), (0, 0)], &[(2, 2), (3, 3)]]),
        7 => (false, &[(2, 2)], &[&[(1, 1), (3, 3)]]),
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
    scene.pieces.push((
        mover,
        Piece {
            color: Color::White,
            king,
        },
    ));
    scene.pieces.extend(squares(black).map(|square| {
        (
            square,
            Piece {
                color: Color::Black,
                king: false,
            },
        )
    }));
    let missed = rule == 7 && rules.huffing();
    let kind = if missed {
        ArrowKind::Missed
    } else {
        ArrowKind::Advised
    };
    scene.arrows.extend(routes.iter().map(|route| Arrow {
        kind,
        route: squares(route).collect(),
    }));
    if rule == 7 {
        scene.mark(
            [mover],
            if missed {
                Mark::Huffable
            } else {
                Mark::MustCapture
            },
        );
    }
    Some(scene)
}
