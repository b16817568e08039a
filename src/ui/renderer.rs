//! Without a GPU, GTK's default renderer emulates one, about four times slower than Cairo draws.

use std::{env, fs, path::Path};

/// Kernel drivers that offer a render node but usually no 3D hardware.
const EMULATED: [&str; 8] = [
    "vgem",
    "vkms",
    "qxl",
    "bochs-drm",
    "cirrus",
    "vboxvideo",
    "hyperv_drm",
    "virtio-pci",
];

fn has_gpu() -> bool {
    let is_real = |node: fs::DirEntry| {
        let driver = Path::new("/sys/class/drm")
            .join(node.file_name())
            .join("device/driver");
        let driver = fs::read_link(driver).unwrap_or_default();
        node.file_name().to_string_lossy().starts_with("renderD")
            && !EMULATED.iter().any(|name| driver.ends_with(name))
    };
    let forced_off =
        env::var("LIBGL_ALWAYS_SOFTWARE").is_ok_and(|value| value == "1" || value == "true");
    !forced_off
        && (fs::read_dir("/dev/dri")
            .into_iter()
            .flatten()
            .flatten()
            .any(is_real)
            || ["/dev/nvidia0", "/dev/dxg"]
                .iter()
                .any(|device| Path::new(device).exists()))
}

/// Picks Cairo where there is no GPU, unless the user has picked a renderer.
///
/// # Safety
/// It changes the environment, so no other thread may be running.
pub unsafe fn choose() {
    let chosen = env::var("GSK_RENDERER").ok();
    if !chosen.map_or_else(|| !has_gpu(), |renderer| renderer == "cairo") {
        return;
    }
    // GTK would still load OpenGL, which costs start-up time and tens of megabytes.
    // SAFETY: this only returns a constant, and needs no initialised GTK.
    let minor = unsafe { gtk::ffi::gtk_get_minor_version() };
    let (name, value) = if minor >= 16 {
        ("GDK_DISABLE", "gl")
    } else {
        ("GDK_DEBUG", "gl-disable")
    };
    // SAFETY: the caller promises that there is one thread.
    unsafe {
        env::set_var("GSK_RENDERER", "cairo");
        if env::var_os(name).is_none() {
            env::set_var(name, value);
        }
    }
}
