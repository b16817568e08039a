//! The whole app, driven by messages: no window, and no sleep.

mod analysis;
mod clicks;
mod clocks;
mod collection_changes;
mod collections;
mod computer;
mod corrections;
mod encodings;
mod endings;
mod family;
mod family_window;
mod files;
mod forgiving;
mod jobs;
mod learning;
mod live_analysis;
mod mistake_review;
mod my_games;
mod random;
mod random_editing;
mod set_up;
mod shared_edits;
mod test_app;
mod typing;
mod variations;
