//! Without a GPU, GTK's default renderer emulates one, about four times slower than Cairo draws.

use std::{env, fs, path::Path};

/// Kernel drivers that may offer a render node, but never 3D hardware.
const EMULATED: [&str; 8] = [
    "vgem",
    "vkms",
    "faux_driver",
    "qxl",
    "bochs-drm",
    "cirrus",
    "vboxvideo",
    "hyperv_drm",
];

/// Whether the device that has this folder in sysfs draws in hardware.
fn is_accelerated(device: &Path) -> bool {
    let driver = fs::read_link(device.join("driver")).unwrap_or_default();
    let driver = driver.file_name().unwrap_or_default().to_string_lossy();
    if !driver.starts_with("virtio") {
        // vgem and vkms hang on devices that have no driver.
        let is_bare = device.exists() && driver.is_empty();
        return !is_bare && !EMULATED.contains(&&*driver);
    }
    // The first feature bit says that the host lends its 3D. On PCI the virtio device is a child.
    let children = fs::read_dir(device).into_iter().flatten().flatten();
    let children =
        children.filter(|child| child.file_name().to_string_lossy().starts_with("virtio"));
    (children.map(|child| child.path()).chain([device.into()]))
        .filter_map(|folder| fs::read(folder.join("features")).ok())
        .any(|features| features.starts_with(b"1"))
}

fn has_gpu() -> bool {
    let is_real = |node: fs::DirEntry| {
        let name = node.file_name();
        name.to_string_lossy().starts_with("renderD")
            && is_accelerated(&Path::new("/sys/class/drm").join(name).join("device"))
    };
    let mut nodes = fs::read_dir("/dev/dri").into_iter().flatten().flatten();
    // NVIDIA's own driver, and Windows' GPU under WSL.
    let is_there = |device| Path::new(device).exists();
    let has_other = is_there("/dev/nvidia0") || is_there("/dev/dxg");
    let forced_off =
        env::var("LIBGL_ALWAYS_SOFTWARE").is_ok_and(|value| value == "1" || value == "true");
    !forced_off && (has_other || nodes.any(is_real))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_virtio_gpu_is_real_exactly_if_the_host_lends_its_3d() {
        let devices = [
            ("virtio-pci", "virtio0/features", "1100", true),
            ("virtio-pci", "virtio0/features", "0100", false),
            ("virtio_gpu", "features", "1100", true),
            ("virtio-mmio", "virtio3/features", "0100", false),
            ("i915", "vendor", "0x8086", true),
            ("qxl", "vendor", "0x1b36", false),
            ("", "uevent", "", false),
        ];
        for (driver, file, text, is_real) in devices {
            let device = tempfile::tempdir().unwrap();
            let file = device.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
            if !driver.is_empty() {
                let link = device.path().join("driver");
                std::os::unix::fs::symlink(format!("../drivers/{driver}"), link).unwrap();
            }
            assert_eq!(is_accelerated(device.path()), is_real, "{driver} {text}");
        }
    }
}
