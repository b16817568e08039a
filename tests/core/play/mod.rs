//! The whole app, driven by messages: no window, and no sleep.

mod analysis;
mod clicks;
mod clocks;
mod collections;
mod computer;
mod encodings;
mod endings;
mod family;
mod files;
mod forgiving;
mod jobs;
mod learning;
mod live_analysis;
mod mistake_review;
mod random;
mod set_up;
mod shared_edits;
mod test_app;
mod typing;
mod variations;
