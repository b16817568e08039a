//! The context menu of a move in the move list.

use dama::{
    game::NodeId,
    play::{AnalysisAction, Input},
};
use gtk::{gdk, gio, prelude::*};

use crate::ui::{model::Model, window::menu::name_the_items};

/// It opens by a right click, a long touch, or the menu key.
pub fn install(list: &gtk::Widget, menu: &gio::MenuModel, model: &Model) {
    let (menu, model) = (menu.clone(), model.clone());
    let open = move |list: gtk::Widget, button: gtk::Widget| {
        let node = button.downcast_ref::<gtk::ToggleButton>();
        let node = node.and_then(|button| button.action_target_value()?.get::<u32>());
        let (menu, model) = (menu.clone(), model.clone());
        let place = button.compute_bounds(&list);
        // Showing a node may add or remove rows, which GTK does not allow during a click on one.
        glib::idle_add_local_once(move || {
            node.inspect(|&node| model.send(Input::Show(NodeId::from(node))));
            let can_edit = model
                .current()
                .is_some_and(|view| view.is_on(AnalysisAction::EditNotes));
            if let Some(place) = place.filter(|_| can_edit) {
                pop_up(&list, &menu, &place);
            }
        });
    };
    let open_row = open.clone();
    let open_at = move |gesture: &gtk::Gesture, x, y| {
        let Some(list) = gesture.widget() else { return };
        let picked = list.pick(x, y, gtk::PickFlags::DEFAULT);
        if let Some(button) = picked.and_then(|own| own.ancestor(gtk::ToggleButton::static_type()))
        {
            gesture.set_state(gtk::EventSequenceState::Claimed);
            open(list, button);
        }
    };
    let (click, on_click) = (
        gtk::GestureClick::builder()
            .button(gdk::BUTTON_SECONDARY)
            .build(),
        open_at.clone(),
    );
    click.connect_pressed(move |click, _, x, y| on_click(click.upcast_ref(), x, y));
    let touch = gtk::GestureLongPress::builder().touch_only(true).build();
    touch.connect_pressed(move |touch, x, y| open_at(touch.upcast_ref(), x, y));
    let keys = gtk::ShortcutController::new();
    let on_key = gtk::CallbackAction::new(move |list, _| {
        let row = list.root().and_then(|root| root.focus());
        row.map(|row| open_row(list.clone(), row)).is_some().into()
    });
    let trigger = gtk::ShortcutTrigger::parse_string("Menu|<Shift>F10");
    keys.add_shortcut(gtk::Shortcut::new(trigger, Some(on_key)));
    for controller in [
        click.upcast::<gtk::EventController>(),
        touch.upcast(),
        keys.upcast(),
    ] {
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        list.add_controller(controller);
    }
}

fn pop_up(list: &gtk::Widget, menu: &gio::MenuModel, place: &gtk::graphene::Rect) {
    let popover = gtk::PopoverMenu::from_model(Some(menu));
    let [x, y, width, height] =
        [place.x(), place.y(), place.width(), place.height()].map(|length| length as i32);
    popover.set_parent(list);
    popover.set_pointing_to(Some(&gdk::Rectangle::new(x, y, width, height)));
    popover.connect_map(|popover| name_the_items(popover.upcast_ref()));
    // GTK 4.8 moves the focus from the window down, and loses its way before it reaches this menu.
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(|keys, key, _, _| {
        let direction = match key {
            gdk::Key::Down | gdk::Key::KP_Down | gdk::Key::Tab => gtk::DirectionType::Down,
            gdk::Key::Up | gdk::Key::KP_Up | gdk::Key::ISO_Left_Tab => gtk::DirectionType::Up,
            _ => return glib::Propagation::Proceed,
        };
        keys.widget()
            .inspect(|menu| _ = menu.child_focus(direction));
        glib::Propagation::Stop
    });
    popover.add_controller(keys);
    // An item's action is activated after the menu has closed, and is found through its parent.
    popover.connect_closed(|popover| {
        let popover = popover.clone();
        glib::idle_add_local_once(move || popover.unparent());
    });
    popover.popup();
}
