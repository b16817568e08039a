//! The whole app, driven by messages: no window, and no sleep.

mod clicks;
mod clocks;
mod collections;
mod evening;
mod files;
mod partner;
mod random;
mod set_up;
mod variations;
