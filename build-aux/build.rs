//! Compiles the resources, the settings schema, the translation and the licences that `dama` carries inside it.

fn main() {
    println!("cargo::rerun-if-changed=build-aux/build.rs");
    #[cfg(feature = "gui")]
    gui::build();
}

#[cfg(feature = "gui")]
mod gui {
    use std::{fs, process::Command, time::UNIX_EPOCH};

    pub fn build() {
        let out = std::env::var("OUT_DIR").expect("Cargo sets OUT_DIR");
        combine_styles(&out);
        copy_licences(&out);
        glib_build_tools::compile_resources(
            &["data", &out],
            "data/resources.xml",
            "dama.gresource",
        );
        println!("cargo::rerun-if-changed=data/io.github.damagame.Dama.gschema.xml");
        run(
            "glib-compile-schemas",
            &["--strict", "--targetdir", &out, "data"],
        );
        println!("cargo::rerun-if-changed=po/sk.po");
        run(
            "msgfmt",
            &["--output-file", &format!("{out}/sk.mo"), "po/sk.po"],
        );
    }

    /// libadwaita 1.9 wants one style sheet with media queries, which older GTK cannot parse.
    fn combine_styles(out: &str) {
        let [base, dark, contrast] = ["style", "style-dark", "style-hc"].map(|name| {
            fs::read_to_string(format!("data/{name}.css")).expect("the style sheets are there")
        });
        let sheet = [
            base,
            format!("@media (prefers-color-scheme: dark) {{\n{dark}}}"),
            format!("@media (prefers-contrast: more) {{\n{contrast}}}"),
        ]
        .join("\n");
        write(&format!("{out}/combined.css"), &sheet);
    }

    /// The scripts that make packages set the variable to what `build-aux/licences` has written.
    fn copy_licences(out: &str) {
        println!("cargo::rerun-if-env-changed=DAMA_LICENCES");
        let text = std::env::var("DAMA_LICENCES").map(|path| {
            println!("cargo::rerun-if-changed={path}");
            fs::read_to_string(path).expect("DAMA_LICENCES names a text file")
        });
        write(&format!("{out}/licences.txt"), &text.unwrap_or_default());
    }

    fn write(path: &str, text: &str) {
        // Cargo watches this file too, and with today's date on it would build everything again.
        let written =
            fs::write(path, text).and_then(|()| fs::File::open(path)?.set_modified(UNIX_EPOCH));
        written.expect("OUT_DIR can be written");
    }

    fn run(program: &str, args: &[&str]) {
        let status = Command::new(program)
            .args(args)
            .status()
            .unwrap_or_else(|error| {
                panic!("cannot run {program}: {error}; building needs gettext and GLib's tools")
            });
        assert!(status.success(), "{program} failed");
    }
}
