//! Gives back the memory that starting has used.

use std::time::Duration;

/// By then the board and the pieces have been painted.
const SETTLED: Duration = Duration::from_secs(1);

/// glibc keeps what was freed in the middle of its heap, which here is a tenth of the process.
pub fn trim_soon() {
    glib::timeout_add_local_once(SETTLED, || {
        #[cfg(target_env = "gnu")]
        // SAFETY: it only hands free memory back.
        unsafe {
            libc::malloc_trim(0);
        }
    });
}
