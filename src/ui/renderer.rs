//! Without a GPU, GTK's default renderer emulates one, about four times slower than Cairo draws.

use std::{env, path::Path};

/// The kernel's usual place, then NVIDIA's and WSL's.
const GPU_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidia0", "/dev/dxg"];

/// The environment variables that make GTK draw with Cairo where there is no GPU. Those that the
/// user has set are left out.
pub fn variables() -> Vec<(&'static str, &'static str)> {
    let uses_cairo = match env::var_os("GSK_RENDERER") {
        Some(renderer) => renderer == "cairo",
        None => !GPU_DEVICES.iter().any(|path| Path::new(path).exists()),
    };
    // GTK would still load OpenGL, which costs start-up time and tens of megabytes.
    let no_opengl = match gtk::minor_version() {
        ..16 => ("GDK_DEBUG", "gl-disable"),
        _ => ("GDK_DISABLE", "gl"),
    };
    [("GSK_RENDERER", "cairo"), no_opengl]
        .into_iter()
        .filter(|(name, _)| uses_cairo && env::var_os(name).is_none())
        .collect()
}
