//! The fields above the list of games, which together make a query.

use std::{rc::Rc, sync::Arc};

use dama::{
    formats::pdn::Hit,
    play::{Order, Query},
};
use gtk::prelude::*;

use super::parts::{RESULTS, chosen, place_of};
use crate::ui::common::{descendants, object, set_accessible_name};

/// As `game-list.ui` lists them.
const ORDERS: [Order; 7] = [
    Order::File,
    Order::FirstPlayer,
    Order::SecondPlayer,
    Order::Event,
    Order::Newest,
    Order::Oldest,
    Order::Result,
];

pub struct GameFilter {
    pub search: gtk::SearchEntry,
    /// The player, the event and the years.
    fields: [gtk::Entry; 3],
    result: gtk::DropDown,
    order: gtk::DropDown,
    position: gtk::CheckButton,
    hits: Option<Arc<[Hit]>>,
}

impl GameFilter {
    pub fn new(builder: &gtk::Builder, query: Query) -> Self {
        let filter = Self {
            search: object(builder, "search"),
            fields: ["player", "event", "years"].map(|id| object(builder, id)),
            result: object(builder, "result"),
            order: object(builder, "order"),
            position: object(builder, "position"),
            hits: query.position,
        };
        let texts = [query.player, query.event, query.years];
        filter.search.set_text(&query.words);
        filter
            .fields
            .iter()
            .zip(&texts)
            .for_each(|(field, text)| field.set_text(text));
        filter
            .result
            .set_selected(place_of(&RESULTS, &query.result));
        filter.order.set_selected(place_of(&ORDERS, &query.order));
        filter.position.set_visible(filter.hits.is_some());
        [&filter.result, &filter.order]
            .into_iter()
            .for_each(name_by_choice);
        let toggle: gtk::ToggleButton = object(builder, "filters");
        toggle.set_active(
            texts.iter().any(|text| !text.is_empty())
                || query.result.is_some()
                || query.order != Order::File,
        );
        toggle
            .bind_property("active", &object::<gtk::Widget>(builder, "more"), "visible")
            .sync_create()
            .build();
        filter
    }

    pub fn query(&self) -> Query {
        let [player, event, years] = self.fields.each_ref().map(|field| field.text().into());
        Query {
            words: self.search.text().into(),
            player,
            event,
            years,
            result: chosen(&RESULTS, self.result.selected()),
            position: self.hits.clone().filter(|_| self.position.is_active()),
            order: chosen(&ORDERS, self.order.selected()),
        }
    }

    pub fn on_change(&self, call: Rc<dyn Fn()>) {
        let watched = self
            .fields
            .iter()
            .map(|field| (field.upcast_ref::<glib::Object>(), "text"));
        let others = [
            (self.result.upcast_ref(), "selected"),
            (self.order.upcast_ref(), "selected"),
            (self.position.upcast_ref(), "active"),
        ];
        for (widget, property) in watched.chain(others) {
            let call = call.clone();
            widget.connect_notify_local(Some(property), move |_, _| call());
        }
        self.search.connect_search_changed(move |_| call());
    }

    /// Enter in any field.
    pub fn on_enter(&self, call: impl Fn() + Clone + 'static) {
        for field in &self.fields {
            let call = call.clone();
            field.connect_activate(move |_| call());
        }
        self.search.connect_activate(move |_| call());
    }
}

/// The focus goes to a button inside, which GTK 4.8 leaves without a name.
fn name_by_choice(list: &gtk::DropDown) {
    let name = |list: &gtk::DropDown| {
        let choice = list.selected_item().and_downcast::<gtk::StringObject>();
        let button = descendants(list.upcast_ref()).find(|widget| widget.is::<gtk::ToggleButton>());
        if let Some((button, choice)) = button.zip(choice) {
            set_accessible_name(&button, &choice.string());
        }
    };
    name(list);
    list.connect_selected_notify(name);
}
