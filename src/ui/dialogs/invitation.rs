//! Inviting someone far away, or joining with their code. It closes when the game begins.

use std::{
    cell::{Cell, RefCell},
    io::{self, Write},
};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    engine::fresh_seed,
    play::{Code, CodeWords, ConnectionError, InvitationView, Name, RemoteMsg, View},
    rules::Color,
};
use gettextrs::{gettext, pgettext};
use gtk::accessible::Property;

use super::modal::{closed, present};
use crate::ui::{
    accessibility::names,
    model::Model,
    settings::Settings,
    template_widget::template_widget,
    text::{self, remote},
};

#[derive(Clone, Debug)]
pub enum Role {
    Inviter {
        prints_code: bool,
    },
    /// With the code, if that is known already.
    Guest(Option<String>),
}

template_widget! {
    InvitationDialog: adw::Window = "DamaInvitationDialog",
    resource = "/io/github/damagame/Dama/ui/invitation.ui",
    children {
        cancel: gtk::Button,
        go: gtk::Button,
        heading: gtk::Label,
        code: gtk::Label,
        entry: gtk::Entry,
        terms: gtk::Label,
        message: gtk::Label,
        spinner: gtk::Spinner,
        join_instead: gtk::Button,
    }
    state {
        model: glib::WeakRef<Model>,
        choices: RefCell<Option<(Settings, Role)>>,
        shown: RefCell<Page>,
        has_begun: Cell<bool>,
    }
}

/// What the dialog shows. An empty part is hidden.
#[derive(Clone, Default, PartialEq)]
struct Page {
    heading: String,
    code: String,
    asks_for_code: bool,
    terms: String,
    message: String,
    is_busy: bool,
    go: String,
}

pub async fn run(parent: &gtk::Window, model: &Model, choices: &Settings, role: Role) {
    let dialog: InvitationDialog = glib::Object::new();
    let imp = dialog.imp();
    imp.model.set(Some(model));
    imp.choices.replace(Some((choices.clone(), role.clone())));
    present(&dialog, parent);
    match role {
        Role::Guest(None) => dialog.join_instead(),
        Role::Guest(Some(code)) => {
            imp.entry.set_text(&text::shown(&code));
            dialog.go();
        }
        Role::Inviter { .. } => dialog.go(),
    }
    model.on_view(&dialog, InvitationDialog::show_view);
    closed(&dialog).await;
    imp.model.set(None);
    model.send(RemoteMsg::Leave);
}

#[gtk::template_callbacks]
impl InvitationDialog {
    #[template_callback]
    fn go(&self) {
        let imp = self.imp();
        let (Some(model), Some((choices, role))) =
            (imp.model.upgrade(), imp.choices.borrow().clone())
        else {
            return;
        };
        let shown = imp.shown.borrow().clone();
        let msg = match role {
            _ if shown.is_busy => return,
            Role::Inviter { .. } => RemoteMsg::Invite {
                name: choices.own_name(Color::White),
                game: choices.new_game().into(),
                allows_help: choices.boolean("far-away-help"),
                // Translators: the name of the list in data/words that codes are made from.
                words: CodeWords::random(&pgettext("words for codes", "en"), fresh_seed()),
            },
            Role::Guest(_)
                if model.current().is_some_and(|view| {
                    matches!(view.invitation, Some(InvitationView::Invited { .. }))
                }) =>
            {
                RemoteMsg::Accept
            }
            Role::Guest(_) => match imp.entry.text().parse::<Code>() {
                Ok(code) => RemoteMsg::Join {
                    name: choices.own_name(Color::Black),
                    code,
                },
                Err(error) => return self.ask_for_code(remote::code_error(&error)),
            },
        };
        model.send(msg);
    }

    /// On the telephone, both may have pressed Invite.
    #[template_callback]
    fn join_instead(&self) {
        if let Some((_, role)) = &mut *self.imp().choices.borrow_mut() {
            *role = Role::Guest(None);
        }
        self.ask_for_code(gettext(
            "The one who invites you has it: a number and three words.",
        ));
    }

    fn ask_for_code(&self, message: String) {
        self.imp().has_begun.set(false);
        (self.imp().model.upgrade()).inspect(|model| model.send(RemoteMsg::Leave));
        self.show_page(asking(message));
    }

    fn show_view(&self, view: &View) {
        let imp = self.imp();
        let (Some(_), Some((_, role))) = (imp.model.upgrade(), imp.choices.borrow().clone()) else {
            return;
        };
        let had_begun = imp.has_begun.replace(view.invitation.is_some());
        let Some(invitation) = &view.invitation else {
            return if had_begun {
                self.close()
            };
        };
        let page = page(invitation, &role, &view.server);
        let is_new_code = !page.code.is_empty() && page.code != imp.shown.borrow().code;
        if is_new_code && matches!(role, Role::Inviter { prints_code: true }) {
            // Nobody may be reading.
            let _ = writeln!(io::stdout(), "{}", page.code.replace(' ', "-"));
        }
        self.show_page(page);
    }

    fn show_page(&self, page: Page) {
        let imp = self.imp();
        if imp.shown.replace(page.clone()) == page {
            return;
        }
        let labels = [&imp.heading, &imp.code, &imp.terms, &imp.message];
        let texts = [&page.heading, &page.code, &page.terms, &page.message];
        for (label, text) in labels.into_iter().zip(texts) {
            label.set_label(text);
            label.set_visible(!text.is_empty());
        }
        imp.entry.set_visible(page.asks_for_code);
        imp.entry.set_editable(!page.is_busy);
        imp.spinner.set_visible(page.is_busy);
        imp.join_instead.set_visible(!page.code.is_empty());
        names::set_label(&imp.go, &page.go);
        imp.go.set_visible(!page.go.is_empty());
        names::set_label(
            &imp.cancel,
            &match page.terms.is_empty() {
                true => gettext("_Cancel"),
                false => gettext("_Decline"),
            },
        );
        // A screen reader reads what has the focus, so all the words go there.
        let focus: &gtk::Widget = match &page {
            Page {
                asks_for_code: true,
                ..
            } => imp.entry.upcast_ref(),
            _ if !page.go.is_empty() => imp.go.upcast_ref(),
            _ if !page.code.is_empty() => imp.code.upcast_ref(),
            _ => imp.heading.upcast_ref(),
        };
        let words =
            [&page.heading, &page.terms, &page.message].map(|text| text.replace('\n', ". "));
        focus.update_property(&[Property::Description(words.join(" ").trim())]);
        match page.asks_for_code {
            true => imp.entry.grab_focus_without_selecting(),
            false => focus.grab_focus(),
        };
        (labels.iter()).for_each(|label| label.select_region(0, 0));
    }
}

fn asking(message: String) -> Page {
    Page {
        heading: gettext("Type the code"),
        asks_for_code: true,
        message,
        go: gettext("_Join"),
        ..Page::default()
    }
}

fn page(invitation: &InvitationView, role: &Role, server: &str) -> Page {
    let busy = |heading, message| Page {
        heading,
        message,
        is_busy: true,
        ..Page::default()
    };
    match (invitation, role) {
        (InvitationView::Connecting, Role::Guest(_)) => Page {
            is_busy: true,
            go: String::new(),
            ..asking(gettext("Connecting…"))
        },
        (InvitationView::Connecting, _) => busy(gettext("Getting a code…"), String::new()),
        (InvitationView::Code(code), _) => Page {
            code: code.to_string(),
            ..busy(
                gettext("Read this code to the other player"),
                gettext(
                    "They press +, choose “Someone Far Away” and “I Have a Code”, and type it in.",
                ),
            )
        },
        (InvitationView::Considering, _) => busy(
            gettext("The code was right"),
            gettext("Waiting for the other player to accept…"),
        ),
        (InvitationView::Starting, _) => {
            busy(gettext("The game is about to begin…"), String::new())
        }
        (
            InvitationView::Invited {
                name,
                game,
                allows_help,
            },
            _,
        ) => Page {
            heading: match name.is_empty() {
                true => gettext("You are invited to play"),
                false => text::about(
                    &Name::Given(name.clone()),
                    gettext("{name} invites you to play"),
                ),
            },
            terms: remote::terms(game, *allows_help).join("\n"),
            go: gettext("_Accept"),
            ..Page::default()
        },
        (InvitationView::Failed(error), Role::Guest(_)) => asking(remote::error(error, server)),
        (InvitationView::Failed(error), _) => Page {
            heading: match error {
                ConnectionError::Left => gettext("The invitation was not accepted"),
                _ => gettext("That did not work"),
            },
            message: remote::error(error, server),
            go: match error {
                ConnectionError::Unreachable | ConnectionError::BadAddress => gettext("_Try Again"),
                _ => gettext("_New Code"),
            },
            ..Page::default()
        },
    }
}
