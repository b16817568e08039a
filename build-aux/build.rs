//! Compiles the resources, the settings schema and the translation that `dama` carries inside it.

fn main() {
    println!("cargo::rerun-if-changed=build-aux/build.rs");
    #[cfg(feature = "gui")]
    gui::build();
}

#[cfg(feature = "gui")]
mod gui {
    use std::process::Command;

    pub fn build() {
        let out = std::env::var("OUT_DIR").expect("Cargo sets OUT_DIR");
        glib_build_tools::compile_resources(&["data"], "data/resources.xml", "dama.gresource");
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
