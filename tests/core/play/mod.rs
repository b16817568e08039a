//! The whole app, driven by messages: no window, and no sleep.

mod clicks;
mod clocks;
mod collections;
mod debrief;
mod endings;
mod family;
mod files;
mod forgiving;
mod jobs;
mod learning;
mod live_analysis;
mod partner;
mod random;
mod set_up;
mod study;
mod test_app;
mod typing;
mod variations;
