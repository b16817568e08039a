//! libpulse-simple, loaded only when it is wanted, so that Dáma starts as fast and runs without it.

use std::{
    ffi::{c_char, c_int, c_void},
    ptr::{null, null_mut},
};

use libloading::Library;

use super::synth::RATE;

const PLAYBACK: c_int = 1;
const FLOAT_32: c_int = if cfg!(target_endian = "little") { 5 } else { 6 };

#[repr(C)]
struct SampleSpec {
    format: c_int,
    rate: u32,
    channels: u8,
}

/// In bytes. `u32::MAX` leaves the choice to the server.
#[repr(C)]
struct BufferAttr {
    maxlength: u32,
    tlength: u32,
    prebuf: u32,
    minreq: u32,
    fragsize: u32,
}

type New = unsafe extern "C" fn(
    *const c_char,
    *const c_char,
    c_int,
    *const c_char,
    *const c_char,
    *const SampleSpec,
    *const c_void,
    *const BufferAttr,
    *mut c_int,
) -> *mut c_void;
type Write = unsafe extern "C" fn(*mut c_void, *const c_void, usize, *mut c_int) -> c_int;
type Free = unsafe extern "C" fn(*mut c_void);

pub struct Pulse {
    new: New,
    write: Write,
    free: Free,
    _library: Library,
}

pub struct Stream<'a> {
    pulse: &'a Pulse,
    handle: *mut c_void,
}

impl Pulse {
    pub fn load() -> Option<Self> {
        // SAFETY: these are the signatures in `pulse/simple.h`, and the library outlives the pointers.
        unsafe {
            let library = Library::new("libpulse-simple.so.0").ok()?;
            Some(Self {
                new: *library.get(b"pa_simple_new").ok()?,
                write: *library.get(b"pa_simple_write").ok()?,
                free: *library.get(b"pa_simple_free").ok()?,
                _library: library,
            })
        }
    }

    /// `None` if there is no sound server. The server holds so many samples ahead.
    pub fn open(&self, ahead: usize) -> Option<Stream<'_>> {
        let spec = SampleSpec {
            format: FLOAT_32,
            rate: RATE as u32,
            channels: 1,
        };
        let buffer = BufferAttr {
            maxlength: u32::MAX,
            tlength: (ahead * size_of::<f32>()) as u32,
            prebuf: u32::MAX,
            minreq: u32::MAX,
            fragsize: u32::MAX,
        };
        let name = c"Dáma".as_ptr();
        // SAFETY: each pointer is valid during the call, or null where that asks for the default.
        let handle = unsafe {
            (self.new)(
                null(),
                name,
                PLAYBACK,
                null(),
                name,
                &spec,
                null(),
                &buffer,
                null_mut(),
            )
        };
        (!handle.is_null()).then(|| Stream {
            pulse: self,
            handle,
        })
    }
}

impl Stream<'_> {
    /// Waits until the server has room. Returns whether it took the samples.
    pub fn write(&self, samples: &[f32]) -> bool {
        // SAFETY: the stream is open, and the length is that of the slice.
        unsafe {
            (self.pulse.write)(
                self.handle,
                samples.as_ptr().cast(),
                size_of_val(samples),
                null_mut(),
            ) >= 0
        }
    }
}

impl Drop for Stream<'_> {
    fn drop(&mut self) {
        // SAFETY: the stream is open, and is not used again.
        unsafe { (self.pulse.free)(self.handle) }
    }
}
