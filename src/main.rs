//! `dama`: the window. It is the only part that links GTK.

mod ui;

fn main() -> glib::ExitCode {
    ui::run()
}
